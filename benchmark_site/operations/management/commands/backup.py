from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import filesizeformat

from benchmark_site.operations.backups import back_up


class Command(BaseCommand):
    help = "Write the database and the stored files, as of one moment, to a tar file. The site may be up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="the file to make")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            if file.exists():
                raise CommandError(f"{file} exists already: name a new file.", returncode=2)
            back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot make {file}: {error.strerror}.", returncode=2) from error
        self.stdout.write(f"Backed the site up to {file} ({filesizeformat(file.stat().st_size)}).")
