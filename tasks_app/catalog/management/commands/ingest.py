from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

import scoring
from scoring.sources.load import NoLevelsError
from tasks_app.catalog import audit
from tasks_app.catalog.downloads import PUBLISHED_SOURCES, DownloadError, download, is_remote
from tasks_app.catalog.ingest import Origin, ingest
from tasks_app.catalog.scenes import ingest_scenes

PROBLEMS_SHOWN = 20


class Command(BaseCommand):
    help = "Load SimVerse, SpatialWorld or its scenes into the database, then audit it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "source", metavar="SOURCE", nargs="?", help="a folder, a zip, a JSONL file or hf:OWNER/NAME[@REV]"
        )
        parser.add_argument("--edition", metavar="SLUG", help="by default, the benchmark's name")
        parser.add_argument("--fetch", action="store_true", help="download both benchmarks and load them")

    def handle(self, *, source: str | None, edition: str | None, fetch: bool, **options: Any) -> None:
        if fetch == bool(source) or (fetch and edition):
            raise CommandError("Give either a SOURCE, with an optional --edition, or --fetch.", returncode=2)
        try:
            for each in [source] if source else PUBLISHED_SOURCES.values():
                self.load(each, edition)
        except scoring.InputError as error:
            lines = [str(problem) for problem in error.problems[:PROBLEMS_SHOWN]]
            if rest := error.problems[PROBLEMS_SHOWN:]:
                lines.append(f"There are {len(rest):,} more problems.")
            raise CommandError("\n".join([*lines, "Nothing was loaded from it."]), returncode=2) from error
        except (DownloadError, OSError) as error:
            raise CommandError(str(error), returncode=2) from error

    def load(self, source: str, edition: str | None) -> None:
        if is_remote(source):
            fetched = download(source, settings.DATA_DIR / "downloads", self.stdout.write)
            path, origin = fetched.path, Origin(fetched.source, fetched.verified)
        else:
            path = Path(source).expanduser().absolute()
            origin = Origin(path.resolve().name)  # the rest of the path is nobody's business
        scenes = scoring.load_scenes(path)
        try:
            data = scoring.load(path)
        except NoLevelsError:
            if not scenes:
                raise
            data = scoring.Dataset()
        with transaction.atomic():
            changed_scenes = ingest_scenes(scenes, origin.source)
            editions = ingest(data, origin, edition) if data else []
            for warning in (warning for ingested in editions for warning in audit.warnings(ingested)):
                self.stdout.write(warning, self.style.WARNING)
        for note in data.notes:
            self.stdout.write(f"Note: {note}")
        for ingested in editions:
            self.stdout.write("\n".join(audit.report(ingested)))
        if scenes:
            self.stdout.write("\n".join(audit.scene_report(len(scenes), len(changed_scenes))))
