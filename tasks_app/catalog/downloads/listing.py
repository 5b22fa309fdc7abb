"""What a repository says that it holds."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, slots=True)
class RemoteFile:
    path: str
    size: int
    checksum: str
    algorithm: Literal["git-sha1", "sha256"] = "git-sha1"

    @property
    def stays_inside(self) -> bool:
        """Whether the path, joined to a folder, names something within it."""
        return "\0" not in self.path and not {"", ".", ".."} & set(self.path.split("/"))

    def matches(self, copy: Path) -> bool:
        if not copy.is_file() or copy.stat().st_size != self.size:
            return False
        digest = hashlib.sha256() if self.algorithm == "sha256" else hashlib.sha1(b"blob %d\0" % self.size)
        with copy.open("rb") as stream:
            return hashlib.file_digest(stream, lambda: digest).hexdigest() == self.checksum


@dataclass(frozen=True, slots=True)
class Listing:
    commit: str
    files: list[RemoteFile]
