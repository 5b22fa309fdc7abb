"""Hugging Face, which gives a dataset file by file, and GitHub, which gives a repository as one archive."""

import gzip
import os
import re
import tarfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import ClassVar
from urllib.parse import quote
from uuid import uuid4

import httpx2
from huggingface_hub import HfApi, RepoFile, constants, errors, hf_hub_url, set_client_factory
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]
from tqdm import tqdm

from spatial_arena.connection import Connection
from spatial_arena.console import CommandError
from tasks_app.catalog.downloads.cache import Cache, Listing, RemoteFile
from tasks_app.catalog.downloads.sources import CHECK_THE_NETWORK, DownloadError, Source

THREADS = 8
TRIES = 3
TIMEOUT_SECONDS = 30
COMMIT = re.compile(r"[0-9a-f]{40}")
LFS_POINTER = re.compile(rb"version \S+\noid sha256:(?P<checksum>[0-9a-f]{64})\nsize (?P<size>[0-9]+)\n?")


class Host(ABC):
    """One repository on one host. Its methods raise `DownloadError`, or the client's `CommandError`."""

    title: ClassVar[str]
    token_variable: ClassVar[str]
    serves_only_lfs_files: ClassVar[bool] = False
    """Whether the other files come with the listing, and in no other way."""

    def __init__(self, source: Source, cache: Cache, address: str, token: str = "") -> None:
        self.source, self.cache = source, cache
        self.client = Connection(address, token, retries=TRIES, timeout=TIMEOUT_SECONDS)
        self.client.follow_redirects = True  # httpx sends the token to no other origin

    @abstractmethod
    def listing(self, revision: str, needs: Callable[[str], bool]) -> Listing:
        """The commit that a revision names, and every file in it."""

    @abstractmethod
    def address(self, commit: str, file: RemoteFile) -> str: ...

    def fetch(self, commit: str, files: Sequence[RemoteFile]) -> None:
        """The first failure, or Ctrl-C, stops the rest. Whatever has arrived is kept."""

        def fetch_one(file: RemoteFile) -> None:
            arrived = self.receive(self.address(commit, file), file.path, file.matches)
            if arrived is None:  # the listing is stale, so it must not be used again
                self.cache.forget(self.source.revision, commit)
                raise DownloadError(f"{self.title} lists {file.path} but does not have it.", "Try again.")
            self.cache.keep(arrived, commit, file.path)

        pool = ThreadPoolExecutor(THREADS)
        try:
            done = as_completed([pool.submit(fetch_one, file) for file in files])
            for finished in tqdm(done, total=len(files), unit="file", leave=False, disable=None):
                finished.result()
        finally:
            self.client.stop()
            pool.shutdown(cancel_futures=True)

    def receive(self, address: str, name: str, is_right: Callable[[Path], bool]) -> Path | None:
        """Download to a temporary file, again if it breaks off or is wrong. None if there is no such file."""
        partial = self.cache.partial / uuid4().hex
        for _ in range(TRIES):
            with suppress(httpx2.RequestError), self.client.stream("GET", address) as response:
                if response.status_code == 404:
                    return None
                if not response.is_success:
                    raise self.refusal(response)
                with partial.open("wb") as stream:
                    for chunk in response.iter_bytes():
                        stream.write(chunk)
                        self.client.pause()
                if is_right(partial):
                    return partial
        raise DownloadError(f"{name} arrived cut short or altered, {TRIES} times.", CHECK_THE_NETWORK)

    def refusal(self, response: httpx2.Response) -> DownloadError:
        status = response.status_code
        if status == 429 or response.headers.get("X-RateLimit-Remaining") == "0":
            advice = f"Try again later, or set {self.token_variable}."
            return DownloadError(f"{self.title} is limiting requests.", advice)
        if status in {401, 403}:
            advice = f"Check that {self.token_variable} is unset or holds a valid token with access."
            return DownloadError(f"{self.title} refused {self.source} (HTTP {status}).", advice)
        return DownloadError(f"{self.title} is failing (HTTP {status}).", "Try again later.")

    def not_found(self) -> DownloadError:
        advice = f"Check the name and the revision, or set {self.token_variable} if it is private."
        return DownloadError(f"{self.title} does not have {self.source}.", advice)

    def not_understood(self) -> DownloadError:
        return DownloadError(f"The answer about {self.source} is not {self.title}’s.", CHECK_THE_NETWORK)


class Hub(Host):
    """The library resolves, lists and signs in. Its own downloads are not used: they accept wrong bytes of
    the right length, pass off a partial folder as whole when the Hub fails, and cost two requests a file."""

    title = "Hugging Face"
    token_variable = "HF_TOKEN"

    def __init__(self, source: Source, cache: Cache) -> None:
        if constants.is_offline_mode():
            raise DownloadError(f"{source} is not in the cache.", "HF_HUB_OFFLINE is set: unset it to fetch.")
        # Telemetry costs a request of its own, to whatever HF_ENDPOINT was when the library was imported.
        constants.HF_HUB_DISABLE_TELEMETRY = True
        self._endpoint = _endpoint("HF_ENDPOINT", "https://huggingface.co")
        super().__init__(source, cache, self._endpoint)
        self.client.headers.update(build_hf_headers())

    def listing(self, revision: str, needs: Callable[[str], bool]) -> Listing:
        set_client_factory(lambda: self.client)  # the library's own has no timeout, and retries for 23 s
        api, repository = HfApi(endpoint=self._endpoint), self.source.repository
        try:
            if not COMMIT.fullmatch(commit := api.dataset_info(repository, revision=revision).sha or ""):
                raise self.not_understood()
            entries = api.list_repo_tree(repository, repo_type="dataset", revision=commit, recursive=True)
            return Listing(commit, [self._file(entry) for entry in entries if isinstance(entry, RepoFile)])
        except errors.HFValidationError as error:
            raise self.not_found() from error
        except errors.HfHubHTTPError as error:
            raise self.refusal(error.response) from error
        except CommandError:  # which is a ValueError too
            raise
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise self.not_understood() from error

    def _file(self, entry: RepoFile) -> RemoteFile:
        if entry.lfs:
            return RemoteFile(entry.path, entry.lfs.size, entry.lfs.sha256, "sha256")
        return RemoteFile(entry.path, entry.size, entry.blob_id)

    def address(self, commit: str, file: RemoteFile) -> str:
        return hf_hub_url(
            self.source.repository, file.path, repo_type="dataset", revision=commit, endpoint=self._endpoint
        )

    def refusal(self, response: httpx2.Response) -> DownloadError:
        if response.headers.get("X-Error-Code") == "GatedRepo":
            advice = "Accept its terms on Hugging Face, then set HF_TOKEN."
            return DownloadError(f"{self.source.repository} is gated.", advice)
        # To someone who is not signed in, the Hub does not admit whether a repository exists.
        if response.status_code in ({404} if "Authorization" in self.client.headers else {401, 404}):
            return self.not_found()
        return super().refusal(response)


class GitHub(Host):
    """It locks a script out for half an hour if that asks for many single files."""

    title = "GitHub"
    token_variable = "GITHUB_TOKEN"
    serves_only_lfs_files = True

    def __init__(self, source: Source, cache: Cache) -> None:
        self._media = _endpoint("ARENA_GITHUB_MEDIA", "https://media.githubusercontent.com/media")
        api = _endpoint("ARENA_GITHUB_API", "https://api.github.com")
        super().__init__(source, cache, api, os.environ.get(self.token_variable, "").strip())

    def listing(self, revision: str, needs: Callable[[str], bool]) -> Listing:
        """Listing the archive also unpacks the files that are needed."""
        address = f"repos/{self.source.repository}/tarball/{quote(revision)}"
        if not (arrived := self.receive(address, f"The archive of {self.source}", _is_whole_archive)):
            raise self.not_found()
        with tarfile.open(arrived, "r|gz") as archive:
            # `git archive` writes the commit's id there.
            commit = archive.pax_headers.get("comment", "")
            if not COMMIT.fullmatch(commit):
                raise self.not_understood()
            return Listing(
                commit, [self._unpack(archive, each, commit, needs) for each in archive if each.isfile()]
            )

    def _unpack(
        self, archive: tarfile.TarFile, member: tarfile.TarInfo, commit: str, needs: Callable[[str], bool]
    ) -> RemoteFile:
        file = RemoteFile(member.name.partition("/")[2], member.size)
        if not (needs(file.path) and (stream := archive.extractfile(member))):
            return file
        if pointer := LFS_POINTER.fullmatch(content := stream.read()):
            return RemoteFile(file.path, int(pointer["size"]), pointer["checksum"].decode(), "sha256")
        (partial := self.cache.partial / "member").write_bytes(content)
        return replace(file, checksum=file.checksum_of(self.cache.keep(partial, commit, file.path)))

    def address(self, commit: str, file: RemoteFile) -> str:
        return f"{self._media}/{self.source.repository}/{commit}/{quote(file.path)}"


HOSTS: dict[str, type[Hub | GitHub]] = {"hf": Hub, "github": GitHub}


def _is_whole_archive(path: Path) -> bool:
    """No checksum of an archive is published, but gzip checks its own on reaching the end."""
    try:
        with gzip.open(path) as stream:
            stream.seek(0, os.SEEK_END)
        return tarfile.is_tarfile(path)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def _endpoint(variable: str, default: str) -> str:
    """A host's address, which an environment variable may override."""
    address = os.environ.get(variable) or default
    if not re.match(r"https?://[^/]", address):
        advice = f"{variable} is “{address}”: unset it, or give an http:// or https:// address."
        raise DownloadError("The address of a mirror is wrong.", advice)
    return address.rstrip("/")
