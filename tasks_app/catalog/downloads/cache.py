"""What a repository holds, and its place on the disk.

HOST/OWNER/NAME/listings/REVISION.json    the commit that a revision resolved to, and its files
HOST/OWNER/NAME/partial/                  files on their way
HOST/OWNER/NAME/COMMIT/NAME/              plain files, each moved in once it is whole
"""

import fcntl
import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import quote

import msgspec

from scoring.datasets.tree import is_litter
from tasks_app.catalog.downloads.sources import DownloadError, Source


@dataclass(frozen=True, slots=True)
class RemoteFile:
    path: str
    size: int
    checksum: str = ""
    algorithm: Literal["git-sha1", "sha256"] = "git-sha1"
    """Only the files that are kept in Git LFS have a SHA-256."""

    def checksum_of(self, copy: Path) -> str:
        digest = hashlib.sha256() if self.algorithm == "sha256" else hashlib.sha1(b"blob %d\0" % self.size)
        with copy.open("rb") as stream:
            return hashlib.file_digest(stream, lambda: digest).hexdigest()

    def matches(self, copy: Path) -> bool:
        return copy.is_file() and self.checksum_of(copy) == self.checksum


@dataclass(frozen=True, slots=True)
class Listing:
    commit: str
    files: list[RemoteFile]


class Cache:
    def __init__(self, root: Path, source: Source) -> None:
        self.home = root.joinpath(*source.key)
        self.partial = self.home / "partial"

    @contextmanager
    def locked(self, say: Callable[[str], None]) -> Iterator[None]:
        """Keep other processes out, and turn any fault of the disk into a `DownloadError`."""
        try:
            (self.home / "listings").mkdir(parents=True, exist_ok=True)
            with (self.home / "lock").open("w") as lock:
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    say("Waiting for another download of the same repository to finish.")
                    fcntl.flock(lock, fcntl.LOCK_EX)
                self.partial.mkdir(exist_ok=True)
                try:
                    yield
                finally:
                    shutil.rmtree(self.partial)
        except OSError as error:
            raise DownloadError(
                f"The download cannot be stored ({error.strerror}).",
                f"Mend that in {self.home}, or set ARENA_DATA_DIR to another folder.",
            ) from error

    def recall(self, revision: str) -> Listing | None:
        try:
            return msgspec.json.decode(self._record(revision).read_bytes(), type=Listing)
        except (FileNotFoundError, msgspec.DecodeError):  # a record that was cut off is as good as none
            return None

    def remember(self, revision: str, listing: Listing) -> None:
        for name in {revision, listing.commit}:
            self._record(name).write_bytes(msgspec.json.encode(listing))

    def forget(self, revision: str, commit: str) -> None:
        for name in {revision, commit}:
            self._record(name).unlink(missing_ok=True)

    def folder(self, commit: str) -> Path:
        return self.home / commit / self.home.name

    def place(self, commit: str, path: str) -> Path:
        """Where a repository's file is kept. Raises `DownloadError` if that is outside its folder."""
        if "\0" in path or {"", ".", ".."} & set(path.split("/")):
            raise DownloadError(f"The path {path!r} would leave the cache.", "Use another source.")
        return self.folder(commit) / path

    def keep(self, arrived: Path, commit: str, path: str) -> Path:
        (target := self.place(commit, path)).parent.mkdir(parents=True, exist_ok=True)
        return arrived.replace(target)

    def strays(self, listing: Listing) -> list[str]:
        """Files that ingest would read although the repository does not hold them."""
        folder = self.folder(listing.commit)
        found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        visible = {path.as_posix() for path in found if not any(map(is_litter, path.parts))}
        return sorted(visible - {file.path for file in listing.files})

    def _record(self, revision: str) -> Path:
        return self.home / "listings" / f"{quote(revision, safe='')}.json"
