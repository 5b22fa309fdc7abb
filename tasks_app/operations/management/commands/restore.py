from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from tasks_app.operations import OperatorError
from tasks_app.operations.backups import holds_data, restore
from tasks_app.operations.models import Heartbeat


class Command(BaseCommand):
    help = "Put back the database and the stored files from a backup. The site must be stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a file made by `arena backup`")
        parser.add_argument("--replace", action="store_true", help="delete the data that the site holds now")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        if running := Heartbeat.objects.recent().first():
            raise OperatorError(f"The site is running ({running}): stop it first.")
        if holds_data() and not replace:
            raise OperatorError(
                "This site holds data, which the backup would replace. Add --replace if you mean that."
            )
        try:
            restore(file)
        except OSError as error:
            raise OperatorError(f"Cannot restore {file}: {error.strerror}.") from error
        self.stdout.write(f"Restored the site from {file}.")
