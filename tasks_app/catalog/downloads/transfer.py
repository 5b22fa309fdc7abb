"""Moving files from a host into the cache, a few at a time."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx2

from tasks_app.catalog.downloads.cache import Cache
from tasks_app.catalog.downloads.errors import CARRY_ON, DownloadError, StaleListingError
from tasks_app.catalog.downloads.listing import RemoteFile
from tasks_app.catalog.downloads.remote import Remote

THREADS = 8
TRIES = 3


@dataclass(frozen=True, slots=True)
class Transfer:
    remote: Remote
    cache: Cache
    commit: str
    advance: Callable[[int], None]

    def fetch_all(self, files: Sequence[RemoteFile]) -> None:
        """The first failure, or Ctrl-C, stops the rest. Whatever has arrived is kept."""
        pool = ThreadPoolExecutor(THREADS)
        try:
            for finished in as_completed([pool.submit(self._fetch, file) for file in files]):
                finished.result()
        finally:
            self.remote.client.cancel()
            pool.shutdown(cancel_futures=True)

    def _fetch(self, file: RemoteFile) -> None:
        partial = self.cache.partial(file)
        partial.touch()
        self.advance(_size(partial))
        for _ in range(TRIES):
            if _size(partial) < file.size:
                self._receive(file, partial)
            if file.matches(partial):
                target = self.cache.folder(self.commit) / file.path
                target.parent.mkdir(parents=True, exist_ok=True)
                partial.replace(target)
                return
            if _size(partial) < file.size:
                fault = f"was cut short ({_size(partial):,} of {file.size:,} bytes)"
            else:
                fault = "does not match its published checksum"
                self._discard(partial)
        raise DownloadError(
            f"After {TRIES} tries, {file.path} {fault}; check the network and any proxy, then {CARRY_ON}."
        )

    def _receive(self, file: RemoteFile, partial: Path) -> None:
        """Add to the partial file for as long as the connection lasts."""
        request = self.remote.file_request(self.commit, file)
        if _size(partial):
            request.headers.update({"Range": f"bytes={_size(partial)}-", "Accept-Encoding": "identity"})
        with closing(self.remote.client.send(request, stream=True)) as response:
            if response.status_code == 404:
                raise StaleListingError(
                    f"{self.remote.title} lists {file.path} but does not have it; "
                    "run the command again to get a new listing."
                )
            if response.status_code == 416:  # the host's copy ends before ours does
                self._discard(partial)
            elif response.is_success:
                self._write(response, file, partial)
            else:
                raise self.remote.refusal(response)

    def _write(self, response: httpx2.Response, file: RemoteFile, partial: Path) -> None:
        if response.status_code != 206:  # the host starts from the beginning
            self._discard(partial)
        # A broken connection leaves a short file, which the next try carries on from.
        with partial.open("ab") as stream, suppress(httpx2.RequestError):
            for chunk in response.iter_bytes():
                self.advance(stream.write(chunk))
                self.remote.client.pause()
                if stream.tell() > file.size:
                    break

    def _discard(self, partial: Path) -> None:
        self.advance(-_size(partial))
        partial.write_bytes(b"")


def _size(path: Path) -> int:
    return path.stat().st_size
