"""One repository's place on the disk.

HOST/OWNER/NAME/listings/REVISION.json    the commit that a revision resolved to, and its files
HOST/OWNER/NAME/partial/                  files on their way
HOST/OWNER/NAME/COMMIT/NAME/              plain files, each moved in once its checksum is right
"""

import fcntl
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import msgspec

from scoring.datasets.tree import is_litter
from tasks_app.catalog.downloads.listing import Listing, RemoteFile
from tasks_app.catalog.downloads.source import Source


class Cache:
    def __init__(self, root: Path, source: Source) -> None:
        self.home = root.joinpath(*source.key)

    @contextmanager
    def locked(self, say: Callable[[str], None]) -> Iterator[None]:
        """Keep other processes out. The system lets go of the lock when its holder dies."""
        for name in ("listings", "partial"):
            (self.home / name).mkdir(parents=True, exist_ok=True)
        with (self.home / "lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                say("Waiting for another download of the same repository to finish.")
                fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def recall(self, revision: str) -> Listing | None:
        try:
            return msgspec.json.decode(self._record(revision).read_bytes(), type=Listing)
        except (FileNotFoundError, msgspec.DecodeError):  # a record that was cut off is as good as none
            return None

    def remember(self, revision: str, listing: Listing) -> None:
        for name in {revision, listing.commit}:
            self._record(name).write_bytes(msgspec.json.encode(listing))

    def forget(self, revision: str, listing: Listing) -> None:
        for name in {revision, listing.commit}:
            self._record(name).unlink(missing_ok=True)

    def folder(self, commit: str) -> Path:
        return self.home / commit / self.home.name

    def partial(self, file: RemoteFile) -> Path:
        return self.home / "partial" / hashlib.sha256(f"{file.checksum} {file.path}".encode()).hexdigest()

    def strays(self, listing: Listing) -> list[str]:
        """Files that ingest would read although the repository does not hold them."""
        folder = self.folder(listing.commit)
        found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        visible = {path.as_posix() for path in found if not any(map(is_litter, path.parts))}
        return sorted(visible - {file.path for file in listing.files})

    def _record(self, revision: str) -> Path:
        return self.home / "listings" / f"{quote(revision, safe='')}.json"
