from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from scoring.core.values import listed
from tasks_app.catalog.loading import Loader


class Command(BaseCommand):
    help = "Download both benchmarks and the scenes, and load them. One that fails does not stop the others."
    requires_system_checks = []  # they would import every view

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--only",
            choices=["levels", "media"],
            help="levels and scenes, which are all that scoring needs, or the pictures and videos they lack",
        )

    def handle(self, *, only: str | None, **options: Any) -> None:
        loader, failed = Loader(self.stdout.write), []
        if only != "media":
            failed = loader.fetch_levels()
            loader.fetch_scenes()
        if only != "levels":
            loader.fetch_media()
        if failed:
            advice = "Run `arena fetch` again later, or `arena ingest FOLDER` on a copy of your own."
            raise CommandError(f"{listed(failed)} could not be fetched. {advice}", returncode=2)
