"""Running the site: health, logs, metrics, housekeeping and backups."""

from django.core.management import CommandError


class OperatorError(CommandError):
    """Something that whoever runs the site can put right. It ends a command with exit code 2."""

    def __init__(self, message: str) -> None:
        super().__init__(message, returncode=2)
