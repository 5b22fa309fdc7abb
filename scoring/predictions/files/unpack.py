"""Every document in an upload, however it is packed. Members' names are labels, never paths."""

import gzip
import io
import posixpath
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import IO, cast

from scoring.core.values import printable
from scoring.datasets.tree import SourceFile, is_litter
from scoring.predictions import limits
from scoring.predictions.files.document import (
    BadFileError,
    Document,
    Entries,
    Entry,
    NotPredictionsError,
    Upload,
    refused,
)
from scoring.predictions.files.json_values import whole_value
from scoring.predictions.files.spreadsheet import sheets
from scoring.predictions.files.streams import metered, open_member, open_zip, unpacking
from scoring.predictions.files.text_file import text_document
from scoring.predictions.limits import LimitError
from scoring.predictions.reading import Skipped

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
GZIP = b"\x1f\x8b"
TAR = re.compile(rb".{257}ustar(\x00|  \x00)", re.DOTALL)
TAR_HEADER_BYTES = 4096
INSPECT_HEADERS = ("header.json", "_journal/start.json")

MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".mp4", ".avi", ".mov", ".webm", ".npy", ".npz")
NOT_DATA = (".log", ".md", ".py", ".sh", ".yaml", ".yml", ".toml", ".html", ".pdf")
OTHER_KINDS = {
    rb"\x80[\x02-\x05]": (
        "This is a pickle, which runs code when loaded. Upload the .xlsx, .tsv or .json file beside it."
    ),
    rb"PAR1": "This is a Parquet file. Save it as JSON Lines or CSV.",
    rb"\xd0\xcf\x11\xe0": "This is an old or locked Excel file. Save it as .xlsx or CSV, with no password.",
    rb"7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "This is an unusual archive. Use zip or gzip.",
    rb"\x89PNG|\xff\xd8\xff|%PDF": "This is a picture or a PDF, which holds no answers that can be read.",
}


class Unpacker:
    def __init__(self, upload: Upload) -> None:
        self._upload = upload
        self._budget = upload.budget

    def documents(self, file: SourceFile, *, bundled: bool) -> Generator[Document, None, None]:
        self._budget.members.add()
        # A folder dropped on a page arrives as loose files, frames and all.
        if self._passes_over(file.name, by_suffix=bundled or file.name.lower().endswith(MEDIA)):
            return
        try:
            with unpacking():
                stream = file.open()
            with stream:
                with unpacking():
                    is_zip = stream.read(4) in ZIP
                    stream.seek(0)
                if is_zip:
                    yield from self._zip(file.name, stream, 1, bundled)
                else:
                    yield from self._any(file.name, metered(stream, self._budget), 0, bundled)
        except BadFileError as error:
            yield refused(file.name, error, bundled=bundled)

    def _passes_over(self, name: str, *, by_suffix: bool = True) -> bool:
        """Whether a name alone shows that the file need not be opened."""
        reading = self._upload.reading
        if by_suffix and name.lower().endswith(MEDIA):
            reading.media_skipped += 1
        elif by_suffix and name.lower().endswith(NOT_DATA):
            reading.skipped.append(Skipped(name, "Files of this kind hold no answers."))
        elif posixpath.basename(name).startswith((".DS_Store", "._", "Thumbs.db", "desktop.ini")):
            reading.skipped.append(Skipped(name, "The operating system made this file."))
        else:
            return False
        return True

    def _any(self, name: str, stream: io.BufferedReader, depth: int, bundled: bool) -> Iterator[Document]:
        head = stream.peek()
        if head.startswith(ZIP):
            with _seekable(stream) as copy:
                yield from self._zip(name, copy, _deeper(depth), bundled)
        elif head.startswith(GZIP):
            unpacked = cast(IO[bytes], gzip.GzipFile(fileobj=stream))
            yield from self._any(name, metered(unpacked, self._budget), _deeper(depth), bundled)
        elif TAR.match(head):
            yield from self._tar(name, stream, _deeper(depth))
        else:
            for magic, message in OTHER_KINDS.items():
                if re.match(magic, head):
                    raise BadFileError(message)
            yield text_document(name, stream, self._upload, bundled=bundled)

    def _zip(self, name: str, stream: IO[bytes], depth: int, bundled: bool) -> Iterator[Document]:
        archive = open_zip(stream, self._budget)
        # Where a name occurs twice, the last one counts.
        members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
        if "xl/workbook.xml" in members:
            yield from sheets(name, stream, archive, self._upload, bundled=bundled)
        elif any(header in members for header in INSPECT_HEADERS) and _has_samples(members):
            yield Document(name, ".eval", self._inspect_samples(archive, members), bundled)
        else:
            for inner in sorted(members):
                if label := self._label(name, inner):
                    try:
                        with open_member(archive, members[inner], self._budget) as content:
                            yield from self._any(label, content, depth, True)
                    except BadFileError as error:
                        yield refused(label, error, bundled=True)

    def _tar(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Document]:
        with unpacking():
            archive = tarfile.open(fileobj=stream, mode="r|", tarinfo=_BoundedTarInfo)  # noqa: SIM115
        while True:
            with unpacking():
                member = archive.next()
            if member is None:
                return
            self._budget.members.add()
            label = member.isfile() and self._label(name, member.name)
            if label and (content := archive.extractfile(member)):
                try:
                    yield from self._any(label, metered(content, self._budget), depth, True)
                except BadFileError as error:
                    yield refused(label, error, bundled=True)

    def _label(self, archive: str, member: str) -> str | None:
        """What to call a member, or None if it is not to be opened."""
        parts = [part for part in member.split("/") if part not in ("", ".", "..")]
        if not parts or member.endswith("/") or any(map(_is_litter, parts)):
            return None
        label = printable("/".join([archive, *parts]))
        return None if self._passes_over(label) else label

    def _inspect_samples(self, archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo]) -> Entries:
        def read(name: str) -> object:
            with open_member(archive, members[name], self._budget) as stream:
                return whole_value(stream)

        header = read(next(name for name in INSPECT_HEADERS if name in members))
        samples = [name for name in members if name.startswith("samples/") and name.endswith(".json")]
        if not samples:
            raise NotPredictionsError("This Inspect log has no samples. Run it with sample logging on.")
        for name in samples:
            yield Entry(None, read(name), header if isinstance(header, dict) else {})


class _BoundedTarInfo(tarfile.TarInfo):
    """`tarfile` reads a long name or an extended header whole, whatever size it declares."""

    def _proc_member(self, archive: tarfile.TarFile) -> object:  # its hook for subclasses
        if self.size < 0 or (not self.isfile() and self.size > TAR_HEADER_BYTES):
            raise tarfile.ReadError("a header has an impossible size")
        return super()._proc_member(archive)  # type: ignore[misc]


def _has_samples(members: dict[str, zipfile.ZipInfo]) -> bool:
    """A bundle may happen to hold a header.json."""
    return any(name.startswith(("samples/", "_journal/")) for name in members)


def _is_litter(name: str) -> bool:
    return is_litter(name) or name.startswith("~$")  # Excel's lock on an open workbook


def _deeper(depth: int) -> int:
    if depth >= limits.MAX_ARCHIVE_DEPTH:
        raise LimitError(f"Archives may lie within each other at most {limits.MAX_ARCHIVE_DEPTH} deep.")
    return depth + 1


@contextmanager
def _seekable(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A zip is read out of order, and each step back in a packed stream would unpack it from its start."""
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        yield copy
