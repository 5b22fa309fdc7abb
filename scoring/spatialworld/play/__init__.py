"""Levels in their worlds: replaying an episode, and playing one step by step."""
