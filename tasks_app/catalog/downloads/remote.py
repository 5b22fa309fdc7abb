"""What every host of repositories offers."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

import httpx2

from tasks_app.catalog.downloads.client import Client
from tasks_app.catalog.downloads.errors import DownloadError
from tasks_app.catalog.downloads.listing import Listing, RemoteFile
from tasks_app.catalog.downloads.source import Source


class Remote(ABC):
    """One repository on one host."""

    title: ClassVar[str]
    token_variable: ClassVar[str]

    def __init__(self, source: Source, say: Callable[[str], None]) -> None:
        self.source = source
        self.client = Client(self.token_variable, say)

    def close(self) -> None:
        self.client.close()

    def listing(self) -> Listing:
        """The commit that the source's revision names, and every file in it."""
        try:
            return self._listing()
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise DownloadError(
                f"The answer about {self.source} is not a listing from {self.title}; "
                "check for a proxy, a network's sign-in page or a wrong endpoint setting."
            ) from error

    @abstractmethod
    def _listing(self) -> Listing: ...

    @abstractmethod
    def file_request(self, commit: str, file: RemoteFile) -> httpx2.Request: ...

    def refusal(self, response: httpx2.Response) -> DownloadError:
        """Why the host turned a request down."""
        if response.status_code in {401, 403}:
            way_out = f"check that {self.token_variable} is unset or holds a valid token with access"
        else:
            way_out = "try again later"
        return DownloadError(f"{self.title} refused {self.source} (HTTP {response.status_code}); {way_out}.")

    def no_such_repository(self) -> DownloadError:
        return DownloadError(
            f"{self.title} has no repository {self.source.repository}; "
            f"check the name, or set {self.token_variable} if it is private."
        )

    def no_such_revision(self) -> DownloadError:
        return DownloadError(
            f"{self.source.repository} has no revision “{self.source.revision}”; "
            "give a branch, a tag or a commit after the @."
        )


def endpoint(variable: str, default: str) -> str:
    """A host's address, which an environment variable may override."""
    address = os.environ.get(variable) or default
    try:
        url = httpx2.URL(address)
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in {"http", "https"} or not url.host:
        raise DownloadError(f"{variable} is “{address}”; unset it, or give an http:// or https:// address.")
    return address.rstrip("/")
