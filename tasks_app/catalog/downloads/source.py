"""Names of remote sources, such as `hf:OWNER/NAME@REV`."""

import re
from dataclasses import dataclass
from typing import Self

from tasks_app.catalog.downloads.errors import DownloadError

_NAME = r"(?!\.\.?(?:[/@]|$))[\w.-]{1,100}"
_SOURCE = re.compile(rf"(hf|github):({_NAME}/{_NAME})(?:@({_NAME}(?:/{_NAME})*))?", re.ASCII)
_DEFAULT_REVISIONS = {"hf": "main", "github": "HEAD"}


def is_remote(source: str) -> bool:
    """Whether this is meant as a remote source, well formed or not."""
    return source.startswith(("hf:", "github:"))


def is_commit(revision: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{40}", revision) is not None


def commit_id(answer: str) -> str:
    """A host's answer, checked because it goes on to name an address and a folder."""
    if not is_commit(commit := answer.strip()):
        raise ValueError("This is not a commit id.")
    return commit


@dataclass(frozen=True, slots=True)
class Source:
    host: str
    repository: str
    revision: str

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _SOURCE.fullmatch(text)):
            raise DownloadError(
                f"“{text}” is not a source; write hf:OWNER/NAME[@REVISION] or github:OWNER/NAME[@REVISION]."
            )
        host, repository, revision = match.groups()
        return cls(host, repository, revision or _DEFAULT_REVISIONS[host])

    @property
    def key(self) -> tuple[str, str]:
        """The same for every revision, and for every spelling: both hosts ignore letter case."""
        return self.host, self.repository.lower()

    def __str__(self) -> str:
        return f"{self.host}:{self.repository}@{self.revision}"
