"""Streams that count what is read from them, and zips opened within the limits."""

import copy
import importlib
import io
import struct
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from scoring.predictions import limits
from scoring.predictions.files.document import DamagedError
from scoring.predictions.limits import Budget, LimitError

ZSTD_MODULE = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
HEAD_BYTES = 1 << 17
ZIP_ZSTANDARD = 93
ZIP_INDEX_ENTRY = b"PK\x01\x02"
ZIP_ENCRYPTED = 1

_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, OverflowError, struct.error)
_ARCHIVE_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error)


@contextmanager
def unpacking(*also: type[Exception]) -> Iterator[None]:
    """Gives one name to the many ways in which libraries report a broken file."""
    damage: tuple[type[Exception], ...] = (*_DAMAGE, *_ARCHIVE_DAMAGE, *also)
    try:
        yield
    except damage as error:
        cause = getattr(error, "strerror", None) or str(error)[:100]
        raise DamagedError(f"It cannot be read ({cause}).") from error


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], budget: Budget, errors: tuple[type[Exception], ...]) -> None:
        self._stream, self._budget, self._errors = stream, budget, errors

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with unpacking(*self._errors):
            content = self._stream.read(len(buffer))
        self._budget.unpacked.add(len(content))
        buffer[: len(content)] = content
        return len(content)


def metered(stream: IO[bytes], budget: Budget, *errors: type[Exception]) -> io.BufferedReader:
    """A stream that charges the budget, and whose `peek` shows the file's head."""
    return io.BufferedReader(_Metered(stream, budget, errors), HEAD_BYTES)


class _IndexGuard:
    """`zipfile` takes in a zip's whole index with one read, which is measured here before it is parsed."""

    def __init__(self, stream: IO[bytes], budget: Budget) -> None:
        self._stream = stream
        self.budget: Budget | None = budget

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def read(self, size: int = -1) -> bytes:
        if self.budget is None:
            return self._stream.read(size)
        if size > limits.MAX_ZIP_INDEX_BYTES:
            raise LimitError(f"A zip’s list of files may take at most {limits.MAX_ZIP_INDEX_BYTES:,} bytes.")
        content = self._stream.read(size)
        self.budget.members.foresee(content.count(ZIP_INDEX_ENTRY))
        return content


def open_zip(stream: IO[bytes], budget: Budget) -> zipfile.ZipFile:
    guard: Any = _IndexGuard(stream, budget)
    with unpacking():
        archive = zipfile.ZipFile(guard)
    guard.budget = None
    budget.members.add(len(archive.infolist()))
    return archive


def check_member(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & ZIP_ENCRYPTED:
        raise DamagedError("It is locked with a password. Zip it again without one.")
    # `zipfile` unpacks the other methods with no bound on memory.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, ZIP_ZSTANDARD):
        raise DamagedError("It is packed by an unusual method. Zip it again with the usual one, deflate.")


@contextmanager
def open_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, budget: Budget
) -> Iterator[io.BufferedReader]:
    check_member(member)
    budget.unpacked.foresee(member.file_size)
    is_zstandard = member.compress_type == ZIP_ZSTANDARD
    with unpacking():
        stream = archive.open(_as_stored(member) if is_zstandard else member)
    with stream:
        if is_zstandard:
            zstd = importlib.import_module(ZSTD_MODULE)
            yield metered(zstd.ZstdFile(stream), budget, zstd.ZstdError)
        else:
            yield metered(stream, budget)


def _as_stored(member: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """The member's packed bytes, for a decompressor that streams and reads several frames."""
    stored = copy.copy(member)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, member.compress_size
    del stored.CRC  # it is of the unpacked bytes
    return stored
