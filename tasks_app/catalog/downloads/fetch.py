"""From the name of a source to a folder of checked files."""

import shutil
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from tasks_app.catalog.downloads.cache import Cache
from tasks_app.catalog.downloads.errors import DownloadError, StaleListingError, explaining_disk_faults
from tasks_app.catalog.downloads.github import GitHub
from tasks_app.catalog.downloads.hub import Hub
from tasks_app.catalog.downloads.listing import Listing, RemoteFile
from tasks_app.catalog.downloads.progress import amount, progress, size_in_words, total_size
from tasks_app.catalog.downloads.published import in_any_benchmark, publication_at
from tasks_app.catalog.downloads.remote import Remote
from tasks_app.catalog.downloads.source import Source
from tasks_app.catalog.downloads.transfer import Transfer

REMOTES: dict[str, type[Remote]] = {"hf": Hub, "github": GitHub}


@dataclass(frozen=True)
class Download:
    path: Path
    source: str
    """With the commit that its revision resolved to."""
    verified: bool
    """Whether the folder holds a benchmark's own published files, and nothing else."""


def download(
    source: str, cache: Path, say: Callable[[str], None], *, wanted: Callable[[str], bool] | None = None
) -> Download:
    """Fetch whatever the cache lacks of `hf:OWNER/NAME[@REV]` or `github:OWNER/NAME[@REV]`.

    `wanted` chooses files by their path in the repository; by default, those that ingest needs. A revision
    is resolved once and then remembered, so a complete copy costs no request. `say` may be called from
    another thread.
    """
    return Job(Source.parse(source), cache, say, wanted).run()


class Job:
    def __init__(
        self, source: Source, root: Path, say: Callable[[str], None], wanted: Callable[[str], bool] | None
    ) -> None:
        self.source = source
        self.root = root
        self.cache = Cache(root, source)
        self.say = say
        self.publication = publication_at(source)
        self.wanted = wanted or (self.publication.needs if self.publication else in_any_benchmark)

    def run(self) -> Download:
        with explaining_disk_faults(self.root), self.cache.locked(self.say):
            return self._complete(self._listing())

    def _complete(self, listing: Listing) -> Download:
        files = self._choose(listing)
        self.cache.remember(self.source.revision, listing)
        folder = self.cache.folder(listing.commit)
        pinned = replace(self.source, revision=listing.commit)
        if lacking := [file for file in files if not file.matches(folder / file.path)]:
            self.say(f"Downloading {self._describe(pinned, files)}")
            if len(lacking) < len(files):
                self.say(f"Some of it is here already. Still to fetch: {amount(lacking)}.")
            self._require_space(lacking)
            self._fetch(listing, lacking)
            self.say(f"Every checksum is right. The files are in {folder}.")
        else:
            self.say(f"Using the cached copy of {self._describe(pinned, files)}")
        if strays := self.cache.strays(listing):
            self.say(f"This copy counts as unverified: {folder / strays[0]} is not from the repository.")
        return Download(folder, str(pinned), verified=self.publication is not None and not strays)

    def _remote(self) -> Remote:
        return REMOTES[self.source.host](self.source, self.say)

    def _listing(self) -> Listing:
        if remembered := self.cache.recall(self.source.revision):
            return remembered
        with closing(self._remote()) as remote:
            return remote.listing()

    def _choose(self, listing: Listing) -> list[RemoteFile]:
        files = [file for file in listing.files if self.wanted(file.path)]
        if not files:
            raise DownloadError(f"{self.source} holds none of the files needed; check the name and revision.")
        if outside := [file.path for file in files if not file.stays_inside]:
            raise DownloadError(
                f"{self.source} lists {outside[0]!r}, a path that would leave the cache; use another source."
            )
        return files

    def _describe(self, pinned: Source, files: list[RemoteFile]) -> str:
        if not self.publication:
            return f"{pinned}: {amount(files)}. Licence: not known here, so see the repository."
        benchmark = self.publication.benchmark
        return f"{benchmark.title} ({pinned}): {amount(files)}. Licence: {benchmark.licence}."

    def _require_space(self, files: list[RemoteFile]) -> None:
        begun = sum(path.stat().st_size for path in map(self.cache.partial, files) if path.exists())
        needed, free = total_size(files) - begun, shutil.disk_usage(self.cache.home).free
        if needed > free:
            raise DownloadError(
                f"The download needs {size_in_words(needed)} but {self.cache.home} has "
                f"{size_in_words(free)} free; free some space, or set ARENA_DATA_DIR to another disk."
            )

    def _fetch(self, listing: Listing, files: list[RemoteFile]) -> None:
        try:
            with closing(self._remote()) as remote, progress(total_size(files), self.say) as advance:
                Transfer(remote, self.cache, listing.commit, advance).fetch_all(files)
        except StaleListingError:
            self.cache.forget(self.source.revision, listing)
            raise
