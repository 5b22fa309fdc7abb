"""Levels of our own, the solver that proves them, and the baselines."""
