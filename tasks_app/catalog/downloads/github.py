"""Repositories on GitHub: listed by the git trees API, fetched from raw addresses."""

import os
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import quote

import httpx2

from tasks_app.catalog.downloads.errors import DownloadError
from tasks_app.catalog.downloads.listing import Listing, RemoteFile
from tasks_app.catalog.downloads.remote import Remote, endpoint
from tasks_app.catalog.downloads.source import Source, commit_id

SYMBOLIC_LINK = "120000"


class GitHub(Remote):
    title = "GitHub"
    token_variable = "GITHUB_TOKEN"

    def __init__(self, source: Source, say: Callable[[str], None]) -> None:
        self._api = endpoint("ARENA_GITHUB_API", "https://api.github.com")
        self._raw = endpoint("ARENA_GITHUB_RAW", "https://raw.githubusercontent.com")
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

    def file_request(self, commit: str, path: str) -> httpx2.Request:
        address = f"{self._raw}/{self.source.repository}/{commit}/{quote(path)}"
        return self.client.build_request("GET", address, headers=self._headers)

    def refusal(self, response: httpx2.Response) -> DownloadError:
        if response.status_code == 404:
            return self.no_such_repository()
        if response.status_code in {409, 422}:  # an empty repository, or an unknown name
            return self.no_such_revision()
        return super().refusal(response)
