"""A folder, a zip or a lone file, seen alike: as files under relative names."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from scoring.core.problems import InputError, Problem

UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
LFS_POINTER_START = b"version https://git-lfs.github.com/spec/"


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str
    """Its key in the tree, with forward slashes."""
    open: Callable[[], IO[bytes]]

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    def read(self) -> bytes:
        try:
            with self.open() as stream:
                return stream.read()
        except UNREADABLE as error:
            raise InputError(Problem(f"It cannot be read ({_cause(error)}).", self.name)) from error

    def is_lfs_pointer(self) -> bool:
        """Whether it is the text that git, without LFS, leaves in place of a large file."""
        try:
            with self.open() as stream:
                return stream.read(len(LFS_POINTER_START)) == LFS_POINTER_START
        except UNREADABLE:  # `read` says why, if the file is ever needed
            return False


Tree: TypeAlias = dict[str, SourceFile]


def read_tree(path: Path) -> Tree:
    """Every file at or under a path, in name order. A zip counts as a folder; hidden files are left out.

    Names begin with the last part of `path`, because a folder's name can say what it holds.
    """
    if not path.exists():
        raise InputError(Problem("There is no such file or folder.", str(path)))
    path = Path(os.path.abspath(path))  # noqa: PTH100 - resolving a link would lose the name
    files = _walk(path) if path.is_dir() else _file_or_members(path, path.name)
    return {file.name: file for file in sorted(files, key=lambda file: file.name)}


def is_litter(name: str) -> bool:
    """Whether a file or folder is an operating system's or a tool's, rather than its owner's."""
    return name.startswith(".") or name in {"__MACOSX", "Thumbs.db", "desktop.ini"}


def _walk(root: Path) -> Iterator[SourceFile]:
    seen = set()
    for folder, subfolders, names in os.walk(root, onerror=_refuse, followlinks=True):
        status = Path(folder).stat()
        if (identity := (status.st_dev, status.st_ino)) in seen:  # a link has led back here
            subfolders.clear()
            continue
        seen.add(identity)
        subfolders[:] = sorted(name for name in subfolders if not is_litter(name))
        prefix = Path(folder).relative_to(root.parent).as_posix()
        for name in names:
            if not is_litter(name):
                yield from _file_or_members(Path(folder, name), f"{prefix}/{name}")


class _Archive(zipfile.ZipFile):
    def __reduce__(self) -> tuple[object, ...]:
        """Levels keep a way to their files, and must still reach other processes."""
        return _Archive, (self.filename,)


def _open_binary(path: Path) -> IO[bytes]:
    return path.open("rb")


def _file_or_members(path: Path, name: str) -> Iterator[SourceFile]:
    file = SourceFile(name, partial(_open_binary, path))
    if not name.lower().endswith(".zip") or file.is_lfs_pointer():
        yield file
        return
    try:
        archive = _Archive(path)
    except UNREADABLE as error:
        raise InputError(Problem(f"It cannot be opened as a zip ({_cause(error)}).", name)) from error
    for member in archive.infolist():
        inner = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
        if not member.filename.endswith(("/", "\\")) and not any(map(is_litter, inner.parts)):
            yield SourceFile(f"{name}/{inner}", partial(archive.open, member))


def _refuse(error: OSError) -> None:
    raise InputError(Problem(f"It cannot be read ({_cause(error)}).", error.filename))


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
