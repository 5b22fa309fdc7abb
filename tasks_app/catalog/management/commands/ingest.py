from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from tasks_app.catalog.loading import FAILURES, Loader, causes


class Command(BaseCommand):
    help = "Load SimVerse, SpatialWorld or its scenes into the database, then audit it."
    requires_system_checks = []  # they would import every view

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "source", metavar="SOURCE", nargs="?", help="a folder, a zip, a JSONL file or hf:OWNER/NAME[@REV]"
        )
        parser.add_argument("--edition", metavar="SLUG", help="by default, the benchmark's name")
        parser.add_argument("--fetch", action="store_true", help="the same as `arena fetch`")

    def handle(self, *, source: str | None, edition: str | None, fetch: bool, **options: Any) -> None:
        if fetch == bool(source) or (fetch and edition):
            raise CommandError("Give either a SOURCE, with an optional --edition, or --fetch.", returncode=2)
        if not source:
            call_command("fetch", stdout=self.stdout, stderr=self.stderr)
            return
        try:
            Loader(self.stdout.write).load(source, edition)
        except FAILURES as error:
            raise CommandError(f"{causes(error)}\nNothing was loaded from it.", returncode=2) from error
