"""Repositories on GitHub: listed by the git trees API, fetched from raw addresses."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import quote

import httpx2

from tasks_app.catalog.downloads.errors import DownloadError
from tasks_app.catalog.downloads.listing import Listing, RemoteFile
from tasks_app.catalog.downloads.remote import Remote, endpoint
from tasks_app.catalog.downloads.source import Source, commit_id

SYMBOLIC_LINK = "120000"
LARGEST_POINTER = 1024
POINTER = re.compile(r"version \S+\noid sha256:(?P<checksum>[0-9a-f]{64})\nsize (?P<size>[0-9]+)\n?")


class GitHub(Remote):
    title = "GitHub"
    token_variable = "GITHUB_TOKEN"

    def __init__(self, source: Source, say: Callable[[str], None]) -> None:
        self._api = endpoint("ARENA_GITHUB_API", "https://api.github.com")
        self._raw = endpoint("ARENA_GITHUB_RAW", "https://raw.githubusercontent.com")
        self._media = endpoint("ARENA_GITHUB_MEDIA", "https://media.githubusercontent.com/media")
        token = os.environ.get(self.token_variable, "").strip()
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(source, say)

    def _listing(self) -> Listing:
        revision = quote(self.source.revision)
        commit = commit_id(self._get(f"commits/{revision}", accept="application/vnd.github.sha").text)
        return Listing(commit, list(self._files(commit)))

    def _files(self, tree: str, prefix: str = "") -> Iterator[RemoteFile]:
        """GitHub cuts a long listing short. Then each folder is listed by itself."""
        listed = self._tree(tree, "?recursive=1")
        if in_parts := listed["truncated"]:
            listed = self._tree(tree)
        if listed["truncated"]:
            raise DownloadError(
                f"The folder /{prefix} of {self.source.repository} is too large for GitHub to list; "
                "clone the repository and ingest that folder instead."
            )
        for entry in listed["tree"]:
            path = prefix + entry["path"]
            if entry["type"] == "blob" and entry["mode"] != SYMBOLIC_LINK:
                yield RemoteFile(path, entry["size"], entry["sha"])
            elif entry["type"] == "tree" and in_parts:
                yield from self._files(entry["sha"], f"{path}/")

    def _tree(self, tree: str, query: str = "") -> Any:
        return self._get(f"git/trees/{tree}{query}").json()

    def _get(self, route: str, accept: str = "application/vnd.github+json") -> httpx2.Response:
        address = f"{self._api}/repos/{self.source.repository}/{route}"
        response = self.client.get(address, headers={**self._headers, "Accept": accept})
        if not response.is_success:
            raise self.refusal(response)
        return response

    def behind_pointer(self, commit: str, pointer: RemoteFile) -> RemoteFile:
        """The large file that Git LFS keeps in this one's place."""
        if pointer.size <= LARGEST_POINTER:
            response = self.client.send(self.file_request(commit, pointer))
            if not response.is_success:
                raise self.refusal(response)
            if found := POINTER.fullmatch(response.text):
                return RemoteFile(pointer.path, int(found["size"]), found["checksum"], "sha256")
        raise DownloadError(
            f"{pointer.path} of {self.source.repository} should be a Git LFS pointer but is not; "
            "check for a proxy or a wrong endpoint setting."
        )

    def file_request(self, commit: str, file: RemoteFile) -> httpx2.Request:
        host = self._media if file.algorithm == "sha256" else self._raw  # only LFS uses SHA-256
        address = f"{host}/{self.source.repository}/{commit}/{quote(file.path)}"
        return self.client.build_request("GET", address, headers=self._headers)

    def refusal(self, response: httpx2.Response) -> DownloadError:
        if response.status_code == 404:
            return self.no_such_repository()
        if response.status_code in {409, 422}:  # an empty repository, or an unknown name
            return self.no_such_revision()
        return super().refusal(response)
