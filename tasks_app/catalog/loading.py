"""Loading a source from start to end: download it, store it, report on it, and note what is missing."""

from collections.abc import Callable, Iterable
from pathlib import Path

from django.conf import settings
from django.db import transaction

import scoring
from scoring.core.benchmarks import BENCHMARKS
from scoring.core.values import counted
from scoring.datasets.dataset import MAX_PROBLEMS_SHOWN
from scoring.datasets.load import NoLevelsError, read_levels
from scoring.spatialworld.scenes.record import FORMAT
from scoring.spatialworld.scenes.sources import SceneSource
from tasks_app.catalog import audit, gaps
from tasks_app.catalog.downloads import (
    PUBLISHED_SOURCES,
    DownloadError,
    download,
    download_scene_source,
    is_remote,
)
from tasks_app.catalog.ingest import Ingested, Origin, add_media, ingest
from tasks_app.catalog.models import Edition, Gap, Scene
from tasks_app.catalog.scenes import ingest_scenes

FAILURES = (scoring.InputError, DownloadError, OSError)
WITHOUT_MEDIA = "Scoring works without them. Until they are here, pages and prompts use our own drawings."
WITHOUT_SCENES = "Their levels can be browsed, but not played or replayed."


class Loader:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._cache = Path(settings.DATA_DIR, "downloads")
        self._scene_files: dict[SceneSource, Path | DownloadError] = {}

    def load(self, source: str, edition: str | None = None, *, with_media: bool = True) -> list[Ingested]:
        """Store the levels and scenes of a path or an address, or raise one of `FAILURES` and store none."""
        if is_remote(source):
            fetched = download(source, self._cache, self._say, with_media=with_media)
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
            for ingested in editions:
                _update_gaps(ingested, data)
                self._say_all(audit.warnings(ingested))
        self._say_all(f"Warning: {warning}" for warning in data.warnings())
        self._say_all(f"Note: {note}" for note in data.notes)
        for ingested in editions:
            self._say_all(audit.report(ingested))
        if scenes:
            self._say_all(audit.scene_report(len(scenes), len(changed_scenes)))
        return editions

    def fetch_levels(self) -> list[str]:
        """Load each published benchmark without its media. Gives the titles of those that failed."""
        failed = []
        for slug, source in PUBLISHED_SOURCES.items():
            title = BENCHMARKS[slug].title
            try:
                editions = self.load(source, with_media=False)
            except FAILURES as error:
                failed.append(title)
                self._warn(f"{title} could not be fetched.", error)
                if not Edition.objects.filter(slug=slug).exists():
                    gaps.note(slug, gaps.LEVELS, f"{title} could not be fetched. {_public_cause(error)}")
            else:
                if any(any(ingested.missing_media.values()) for ingested in editions):
                    gaps.note(slug, gaps.MEDIA, f"Pictures and videos are still to come. {WITHOUT_MEDIA}")
        return failed

    def fetch_media(self) -> None:
        """Add the pictures and videos that `fetch_levels` left out, or as many as can be had."""
        for gap in Gap.objects.filter(part=gaps.MEDIA, edition_slug__in=PUBLISHED_SOURCES):
            slug, source = gap.edition_slug, PUBLISHED_SOURCES[gap.edition_slug]
            try:
                folder = download(source, self._cache, lambda _: None, with_media=False).path
                try:
                    download(source, self._cache, self._say)
                except DownloadError:
                    add_media(slug, read_levels(folder))  # those that did arrive
                    raise
                add_media(slug, read_levels(folder))
            except FAILURES as error:
                lack = f"Some of {BENCHMARKS[slug].title}’s pictures and videos are missing."
                self._warn(lack, error)
                gaps.note(slug, gaps.MEDIA, f"{lack} {_public_cause(error)} {WITHOUT_MEDIA}")
            else:
                gap.delete()
                self._say(f"{BENCHMARKS[slug].title}’s pictures and videos are loaded.")

    def fetch_scenes(self) -> None:
        """A platform that fails is named, and the rest go on."""
        changed = 0
        for platform, sources in scoring.SCENE_SOURCES.items():
            origin = " and ".join(source.address for source in sources)
            # The sources are pinned, so to read them again would take seconds and give the same scenes.
            if (scene := Scene.objects.filter(source=origin).first()) and scene.record["format"] == FORMAT:
                self._say(f"The {platform} scenes are loaded already.")
                continue
            try:
                if not (scenes := scoring.load_scenes(*map(self._scene_path, sources))):
                    raise DownloadError("Their sources hold no scene.", "Check any mirror.")
            except FAILURES as error:
                lack = f"The {platform} scenes could not be fetched."
                self._warn(lack, error)
                if not Scene.objects.filter(key__startswith=f"{platform}/").exists():
                    message = f"{lack} {_public_cause(error)} {WITHOUT_SCENES}"
                    gaps.note(gaps.SCENES_EDITION, gaps.scenes_of(platform), message)
            else:
                with transaction.atomic():
                    changed += len(ingest_scenes(scenes, origin))
        if found := Scene.objects.count():
            self._say_all(audit.scene_report(found, changed))

    def _scene_path(self, source: SceneSource) -> Path:
        """Platforms share sources, so each source is tried once, whether it arrives or fails."""
        if source not in self._scene_files:
            try:
                self._scene_files[source] = download_scene_source(source, self._cache, self._say)
            except DownloadError as error:
                self._scene_files[source] = error
        if isinstance(outcome := self._scene_files[source], DownloadError):
            raise outcome
        return outcome

    def _warn(self, lack: str, error: Exception) -> None:
        self._say(f"Warning: {lack} {causes(error)}")

    def _say_all(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._say(line)


def causes(error: Exception) -> str:
    """All that is known of a failure, for whoever runs the site."""
    if not isinstance(error, scoring.InputError):
        return str(error)
    lines = [str(problem) for problem in error.problems[:MAX_PROBLEMS_SHOWN]]
    if rest := error.problems[MAX_PROBLEMS_SHOWN:]:
        lines.append(f"There are {len(rest):,} more problems.")
    return "\n".join(lines)


def _public_cause(error: Exception) -> str:
    return error.cause if isinstance(error, DownloadError) else "The files could not be read or stored."


def _update_gaps(ingested: Ingested, data: scoring.Dataset) -> None:
    slug, lacks_media = ingested.version.edition.slug, any(ingested.missing_media.values())
    gaps.close(slug, [gaps.LEVELS, gaps.RECORDS] if lacks_media else [gaps.LEVELS, gaps.RECORDS, gaps.MEDIA])
    if data.problems:
        first = data.problems[0]
        lack = f"Left out, and not ranked: {counted(len(data.problems), 'record')} that could not be read."
        gaps.note(slug, gaps.RECORDS, f"{lack} The first is {first}")
    if lacks_media and data.lfs_pointers:
        lack = "Some pictures and videos are missing: the copy had only Git LFS pointers in their place."
        gaps.note(slug, gaps.MEDIA, f"{lack} {WITHOUT_MEDIA}")
