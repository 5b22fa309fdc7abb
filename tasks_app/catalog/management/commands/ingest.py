from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

import scoring
from scoring.datasets.load import NoLevelsError, read_levels
from scoring.spatialworld.scenes.record import FORMAT
from tasks_app.catalog import audit
from tasks_app.catalog.downloads import PUBLISHED_SOURCES, DownloadError, SceneFiles, download, is_remote
from tasks_app.catalog.ingest import Origin, ingest
from tasks_app.catalog.models import Scene
from tasks_app.catalog.scenes import ingest_scenes

PROBLEMS_SHOWN = 20
WITHOUT_SCENES = (
    "Everything else is loaded. A level without its scene can be browsed, but not played or replayed. "
    "To add the rest, run `arena fetch` again, or `arena ingest FOLDER` on your own copy of the files."
)


class Command(BaseCommand):
    help = "Load SimVerse, SpatialWorld or its scenes into the database, then audit it."
    requires_system_checks = []  # they would import every view

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "source", metavar="SOURCE", nargs="?", help="a folder, a zip, a JSONL file or hf:OWNER/NAME[@REV]"
        )
        parser.add_argument("--edition", metavar="SLUG", help="by default, the benchmark's name")
        parser.add_argument(
            "--fetch", action="store_true", help="download and load both benchmarks and the scenes"
        )

    def handle(self, *, source: str | None, edition: str | None, fetch: bool, **options: Any) -> None:
        if fetch == bool(source) or (fetch and edition):
            raise CommandError("Give either a SOURCE, with an optional --edition, or --fetch.", returncode=2)
        try:
            for each in [source] if source else PUBLISHED_SOURCES.values():
                self.load(each, edition)
        except scoring.InputError as error:
            raise CommandError(f"{_causes(error)}\nNothing was loaded from it.", returncode=2) from error
        except (DownloadError, OSError) as error:
            raise CommandError(str(error), returncode=2) from error
        if fetch:
            self.fetch_scenes()

    def load(self, source: str, edition: str | None) -> None:
        if is_remote(source):
            fetched = download(source, _cache(), self.stdout.write)
            path, origin = fetched.path, Origin(fetched.source, fetched.verified)
        else:
            path = Path(source).expanduser().absolute()
            origin = Origin(path.resolve().name)  # the rest of the path is nobody's business
        scenes = scoring.load_scenes(path)
        try:
            data = read_levels(path)
        except NoLevelsError:
            if not scenes:
                raise
            data = scoring.Dataset()
        with transaction.atomic():
            changed_scenes = ingest_scenes(scenes, origin.source)
            editions = ingest(data, origin, edition) if data else []
            for warning in (warning for ingested in editions for warning in audit.warnings(ingested)):
                self.stdout.write(warning, self.style.WARNING)
        for warning in data.warnings():
            self.stdout.write(f"Warning: {warning}", self.style.WARNING)
        for note in data.notes:
            self.stdout.write(f"Note: {note}")
        for ingested in editions:
            self.stdout.write("\n".join(audit.report(ingested)))
        if scenes:
            self.stdout.write("\n".join(audit.scene_report(len(scenes), len(changed_scenes))))

    def fetch_scenes(self) -> None:
        """The site works without scenes, so a platform that fails is named and the rest go on."""
        files = SceneFiles(_cache(), self.stdout.write)
        changed = 0
        failures = {}
        for platform, sources in scoring.SCENE_SOURCES.items():
            origin = " and ".join(source.address for source in sources)
            if _is_loaded(origin):
                self.stdout.write(f"The {platform} scenes are loaded already.")
                continue
            try:
                scenes = files.read(sources)
            except (scoring.InputError, DownloadError, OSError) as error:
                failures[platform] = _causes(error)
                continue
            with transaction.atomic():
                changed += len(ingest_scenes(scenes, origin))
        if found := Scene.objects.count():
            self.stdout.write("\n".join(audit.scene_report(found, changed)))
        for platform, causes in failures.items():
            warning = f"Warning: the {platform} scenes were not fetched. {causes}"
            self.stdout.write(warning, self.style.WARNING)
        if failures:
            self.stdout.write(WITHOUT_SCENES)


def _cache() -> Path:
    return Path(settings.DATA_DIR, "downloads")


def _is_loaded(origin: str) -> bool:
    """The sources are pinned, so to read them again would take seconds and give the same scenes."""
    scene = Scene.objects.filter(source=origin).first()
    return scene is not None and scene.record["format"] == FORMAT


def _causes(error: Exception) -> str:
    if not isinstance(error, scoring.InputError):
        return str(error)
    lines = [str(problem) for problem in error.problems[:PROBLEMS_SHOWN]]
    if rest := error.problems[PROBLEMS_SHOWN:]:
        lines.append(f"There are {len(rest):,} more problems.")
    return "\n".join(lines)
