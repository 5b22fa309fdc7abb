from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

import scoring
from scoring.core.benchmarks import GENERATED
from tasks_app.catalog.models import Edition
from tasks_app.catalog.sealing import export_edition
from tasks_app.catalog.selectors import find_version


class Command(BaseCommand):
    help = "Export a generated edition as a dataset, and unseal it for good."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--to", metavar="DIR", type=Path, help="default: exports/NAME in the data folder")

    def handle(self, *, name: str, to: Path | None, **options: Any) -> None:
        edition = Edition.objects.filter(slug=name, benchmark_slug=GENERATED.slug)
        if not edition.exists():
            raise CommandError(f"There is no generated edition '{name}'.", returncode=2)
        folder = (to or settings.DATA_DIR / "exports" / name).expanduser().absolute()
        try:
            export_edition(find_version(name), folder, self.stdout.write)
        except (scoring.InputError, OSError) as error:
            raise CommandError(f"{error} The edition is as it was.", returncode=2) from error
        edition.update(sealed=False)
        self.stdout.write(
            f"{name} is open: its solutions and verdicts are public. The dataset is in {folder}"
        )
