"""The scenes' original files, from their pinned sources."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import scoring
from scoring.core.values import Record
from scoring.spatialworld.scenes.sources import SceneSource
from tasks_app.catalog.downloads.errors import DownloadError
from tasks_app.catalog.downloads.fetch import Job
from tasks_app.catalog.downloads.github import GitHub
from tasks_app.catalog.downloads.listing import Listing, RemoteFile
from tasks_app.catalog.downloads.progress import amount
from tasks_app.catalog.downloads.source import Source
from tasks_app.catalog.downloads.wheel import download_wheel, is_wheel


class SceneFiles:
    """Platforms share sources, so each source is tried once, whether it arrives or fails."""

    def __init__(self, cache: Path, say: Callable[[str], None]) -> None:
        self._cache, self._say = cache, say
        self._outcomes: dict[SceneSource, Path | DownloadError] = {}

    def read(self, sources: Sequence[SceneSource]) -> dict[str, Record]:
        """One platform's scenes. Raises `DownloadError` or `scoring.InputError`."""
        paths = [self._path(source) for source in sources]
        if not (scenes := scoring.load_scenes(*paths)):
            raise DownloadError(f"No scene was found in {' or '.join(map(str, paths))}.")
        return scenes

    def _path(self, source: SceneSource) -> Path:
        if source not in self._outcomes:
            try:
                self._outcomes[source] = download_scene_source(source, self._cache, self._say)
            except DownloadError as error:
                self._outcomes[source] = DownloadError(f"Missing: {source.title}. {error}")
        if isinstance(outcome := self._outcomes[source], DownloadError):
            raise outcome
        return outcome


def download_scene_source(source: SceneSource, cache: Path, say: Callable[[str], None]) -> Path:
    if is_wheel(source):
        return download_wheel(source, cache, say)
    return _SceneJob(source, cache, say).run().path


class _SceneJob(Job):
    def __init__(self, pin: SceneSource, root: Path, say: Callable[[str], None]) -> None:
        super().__init__(
            Source.parse(pin.address), root, say, lambda path: bool(re.fullmatch(pin.files, path))
        )
        self.pin = pin

    def _describe(self, pinned: Source, files: list[RemoteFile]) -> str:
        return f"{self.pin.title} ({pinned}): {amount(files)}. Licence: {self.pin.licence}."

    def _listing(self) -> Listing:
        """With the large file in place of its pointer, so that the cache remembers that too."""
        listing = super()._listing()
        if not self.pin.git_lfs:
            return listing
        files = [self._large(listing, file) if self.wanted(file.path) else file for file in listing.files]
        return Listing(listing.commit, files)

    def _large(self, listing: Listing, file: RemoteFile) -> RemoteFile:
        if file.algorithm != "sha256":
            with closing(GitHub(self.source, self.say)) as github:
                file = github.behind_pointer(listing.commit, file)
        if self.pin.sha256 and file.checksum != self.pin.sha256:
            raise DownloadError(
                f"{file.path} of {self.source.repository} is not the file whose checksum is pinned here; "
                "check for a proxy or a wrong endpoint setting."
            )
        return file
