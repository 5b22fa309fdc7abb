"""Runs the whole site on one machine: a private PostgreSQL, the workers and the web server."""


class LaunchError(Exception):
    """Something that the user can put right, told in a sentence."""
