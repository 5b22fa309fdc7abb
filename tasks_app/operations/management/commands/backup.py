from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.template.defaultfilters import filesizeformat

from tasks_app.operations import OperatorError
from tasks_app.operations.backups import back_up


class Command(BaseCommand):
    help = "Write the database and the stored files, as of one moment, to a tar file. The site may be up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="the file to make")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            if file.exists():
                raise OperatorError(f"{file} exists already: name a new file.")
            back_up(file)
        except OSError as error:
            raise OperatorError(f"Cannot make {file}: {error.strerror}.") from error
        self.stdout.write(f"Backed the site up to {file} ({filesizeformat(file.stat().st_size)}).")
