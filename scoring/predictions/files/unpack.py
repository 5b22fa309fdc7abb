"""Every document in an upload, however it is packed. Members' names are labels, never paths."""

import gzip
import importlib
import io
import re
import sys
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from scoring.core.problems import InputError, Problem
from scoring.core.text import decode, parquet_records
from scoring.core.values import printable
from scoring.datasets.tree import is_litter
from scoring.predictions import limits
from scoring.predictions.files.json_records import DECODER, is_json, json_documents
from scoring.predictions.files.tables import delimited_document, sheets
from scoring.predictions.reading import Skipped
from scoring.predictions.records import BadFileError, DamagedError, Document, Item, Upload

# Inspect packs its logs with Zstandard.
zipfile = importlib.import_module("zipfile" if sys.version_info >= (3, 14) else "backports.zstd.zipfile")

MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".mp4", ".avi", ".mov", ".webm", ".npy", ".npz")
NOT_DATA = (".log", ".md", ".py", ".sh", ".yaml", ".yml", ".toml", ".html", ".pdf")
INSPECT_HEADERS = ("header.json", "_journal/start.json")
OTHER_KINDS = {
    rb"\x80[\x02-\x05]": "This is a pickle, which runs code when loaded. Upload the table or JSON beside it.",
    rb"ARROW1|\xff{4}": "This is an Arrow file. Save it as Parquet or JSON Lines.",
    rb"\xd0\xcf\x11\xe0": "This is an old or locked Excel file. Save it as .xlsx or CSV, with no password.",
    rb"7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "This is an unusual archive. Use zip or gzip.",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|%PDF": "This is a picture or a PDF, whose answers cannot be read.",
    rb"version https://git-lfs": "This is a Git LFS pointer. Run `git lfs pull` to get the file itself.",
}

Opener = Callable[[], IO[bytes] | None]


@contextmanager
def _unpacking() -> Iterator[None]:
    """Gives one name to the many ways in which libraries report a broken file."""
    try:
        yield
    except (BadFileError, InputError, MemoryError):
        raise
    except Exception as error:
        cause = getattr(error, "strerror", None) or str(error)[:100]
        raise DamagedError(f"It cannot be read ({cause}).") from error


class Unpacker:
    def __init__(self, upload: Upload, is_known: Callable[[Item], object]) -> None:
        """`is_known` tells the records of the tools that have a format of their own."""
        self._upload, self._is_known, self._unpacked = upload, is_known, 0

    def documents(self, name: str, open_file: Opener, *, bundled: bool, depth: int = 0) -> Iterator[Document]:
        reading, suffix = self._upload.reading, PurePosixPath(name).suffix.lower()
        if suffix in MEDIA:  # a folder dropped on a page arrives as loose files, frames and all
            reading.media_skipped += 1
        elif re.search(r"(^|/)(\.DS_Store|\._|~\$|Thumbs\.db|desktop\.ini)[^/]*$", name):
            reading.skipped.append(Skipped(name, "The operating system made this file."))
        elif (
            bundled
            and suffix in NOT_DATA
            and not (suffix == ".md" and self._upload.index.level_in_name(name))
        ):
            reading.skipped.append(Skipped(name, "Files of this kind hold no answers."))
        else:
            try:
                with _unpacking(), open_file() or io.BytesIO() as stream:
                    for document in self._opened(name, stream, depth):
                        document.bundled |= bundled
                        yield document
            except BadFileError as error:
                yield Document(name, "", [(None, error)], bundled=bundled)

    def _opened(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Document]:
        if depth > limits.MAX_ARCHIVE_DEPTH:
            raise DamagedError(f"Archives may lie within each other at most {limits.MAX_ARCHIVE_DEPTH} deep.")
        head = stream.read(512)
        stream.seek(0)
        if reasons := [reason for magic, reason in OTHER_KINDS.items() if re.match(magic, head)]:
            raise BadFileError(reasons[0])
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from self._zip(name, stream, depth + 1)
        elif head.startswith(b"\x1f\x8b"):
            yield from self._opened(name, self._whole(name, gzip.GzipFile(fileobj=stream)), depth + 1)
        elif head.startswith(b"PAR1"):
            yield Document(name, "Parquet", [(None, record) for record in parquet_records(stream)])
        elif head[257:262] == b"ustar":
            with tarfile.open(fileobj=stream, mode="r:") as archive:
                files = {file.name: partial(archive.extractfile, file) for file in archive if file.isreg()}
                yield from self._members(name, files, depth + 1)
        else:
            yield from self._text(name, stream)

    def _text(self, name: str, stream: IO[bytes]) -> list[Document]:
        try:
            text = decode(stream.read(), name)
        except InputError as error:
            raise BadFileError(error.problems[0].message) from None
        suffix = PurePosixPath(name.removesuffix(".gz")).suffix.lower()
        if suffix in (".txt", ".md", ".out", "") and self._upload.index.level_in_name(name):
            return [Document(name, "text", [(None, {"reply": text})])]
        if not is_json(text):
            return [delimited_document(name, text, self._upload)]
        whole = Document(name, "JSON", [])
        return json_documents(
            name, text, self._upload, lambda raw: self._is_known(Item(raw, None, whole, self._upload))
        )

    def _zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Document]:
        archive = zipfile.ZipFile(stream)
        # Where a name occurs twice, the last one counts.
        members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
        if any(member.flag_bits & 1 for member in members.values()):
            raise DamagedError("It is locked with a password. Zip it again without one.")
        self._count(
            name, sum(each.file_size for key, each in members.items() if not key.lower().endswith(MEDIA))
        )
        header = next((key for key in INSPECT_HEADERS if key in members), None)
        if "xl/workbook.xml" in members:
            yield from sheets(name, stream, self._upload)
        elif header and any(key.startswith(("samples/", "_journal/")) for key in members):
            names = [header, *(key for key in members if re.fullmatch(r"samples/.*\.json", key))]
            values = ((None, _json_member(archive, members[key])) for key in names)
            yield Document(name, ".eval", values, dict(next(values)[1]))
        else:
            files = {key: lambda key=key: io.BytesIO(archive.read(members[key])) for key in members}
            yield from self._members(name, files, depth)

    def _members(self, archive: str, files: dict[str, Any], depth: int) -> Iterator[Document]:
        for name in sorted(files):
            parts = [part for part in name.split("/") if part not in ("", ".", "..")]
            if parts and not name.endswith("/") and not any(map(is_litter, parts)):
                label = printable("/".join([archive, *parts]))
                yield from self.documents(label, files[name], bundled=True, depth=depth)

    def _whole(self, name: str, stream: io.BufferedIOBase) -> IO[bytes]:
        content = io.BytesIO()
        while chunk := stream.read(1 << 24):
            self._count(name, content.write(chunk))
        content.seek(0)
        return content

    def _count(self, name: str, size: int) -> None:
        self._unpacked += size
        if self._unpacked > limits.MAX_UNPACKED_BYTES:
            limit = f"{limits.MAX_UNPACKED_BYTES:,} bytes once unpacked, pictures and videos aside"
            raise InputError(Problem(f"An upload may hold at most {limit}.", name))


def _json_member(archive: Any, member: object) -> Any:
    with _unpacking():
        return DECODER.decode(archive.read(member).decode())
