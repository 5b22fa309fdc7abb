"""Every document in an upload, however it is packed. Members' names are labels, never paths."""

import gzip
import importlib
import io
import re
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from scoring.core.problems import InputError
from scoring.core.text import HELD_WHOLE, parquet_records, text_stream
from scoring.core.values import printable
from scoring.datasets.tree import is_litter
from scoring.predictions import limits
from scoring.predictions.files.json_records import DECODER, Entry, is_json, json_documents
from scoring.predictions.files.tables import delimited_document, sheets
from scoring.predictions.reading import Skipped
from scoring.predictions.records import BadFileError, DamagedError, Document, Upload, over_limit

# Inspect packs its logs with Zstandard.
zipfile = importlib.import_module("zipfile" if sys.version_info >= (3, 14) else "backports.zstd.zipfile")

MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".mp4", ".avi", ".mov", ".webm", ".npy", ".npz")
NOT_DATA = (".log", ".md", ".py", ".sh", ".yaml", ".yml", ".toml", ".html", ".pdf")
INSPECT_HEADERS = ("header.json", "_journal/start.json")
INSPECT_COPIES = 11  # of each reply: in a log's messages, output, scores, events and reductions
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
    except UnicodeDecodeError as error:
        raise DamagedError("So large a file must be valid Unicode throughout. Save it as UTF-8.") from error
    except Exception as error:
        cause = getattr(error, "strerror", None) or str(error)[:100]
        raise DamagedError(f"It cannot be read ({cause}).") from error


def _checked(entries: Iterable[Entry]) -> Iterator[Entry]:
    with _unpacking():
        yield from entries


class Unpacker:
    def __init__(self, upload: Upload) -> None:
        self._upload, self._bytes = upload, 0

    def documents(self, name: str, open_file: Opener, *, bundled: bool, depth: int = 0) -> Iterator[Document]:
        reading, suffix = self._upload.reading, PurePosixPath(name).suffix.lower()
        if suffix in MEDIA:  # a folder dropped on a page arrives as loose files, frames and all
            reading.media_skipped += 1
        elif re.search(r"(^|/)(\.DS_Store|\._|~\$|Thumbs\.db|desktop\.ini)[^/]*$", name):
            reading.skipped.append(Skipped(name, "The operating system made this file."))
        elif bundled and suffix in NOT_DATA and not self._is_reply(name):
            reading.skipped.append(Skipped(name, "Files of this kind hold no answers."))
        else:
            try:
                with _unpacking(), open_file() or io.BytesIO() as stream:
                    for document in self._opened(name, stream, depth):
                        document.bundled |= bundled
                        if not isinstance(document.entries, list):
                            document.entries = _checked(document.entries)
                        yield document
            except BadFileError as error:
                yield Document(name, "", [(None, error)], bundled=bundled)

    def _is_reply(self, name: str) -> bool:
        """Whether it is a text file that is called after a level."""
        suffix = PurePosixPath(name.removesuffix(".gz")).suffix.lower()
        return suffix in (".txt", ".md", ".out", "") and bool(self._upload.index.level_in_name(name))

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
            with _spooled(partial(gzip.open, stream), partial(self._count, name)) as content:
                yield from self._opened(name, content, depth + 1)
        elif head.startswith(b"PAR1"):
            yield Document(name, "Parquet", ((None, record) for record in parquet_records(stream)))
        elif head[257:262] == b"ustar":
            with tarfile.open(fileobj=stream, mode="r:") as archive:
                files = {file.name: partial(archive.extractfile, file) for file in archive if file.isreg()}
                yield from self._members(name, files, depth + 1)
        else:
            yield from self._text(name, stream)

    def _text(self, name: str, content: IO[bytes]) -> Iterator[Document]:
        try:
            stream = text_stream(content, name)
        except InputError as error:
            raise BadFileError(error.problems[0].message) from None
        start, upload = stream.read(HELD_WHOLE).removeprefix("\ufeff"), self._upload
        if self._is_reply(name):
            yield Document(name, "text", [(None, {"reply": start + stream.read()})])
        elif is_json(start):
            yield from json_documents(name, start, stream, upload)
        else:
            yield delimited_document(name, start, stream, upload)

    def _zip(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Document]:
        archive = zipfile.ZipFile(stream)
        # Where a name occurs twice, the last one counts.
        members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
        if any(member.flag_bits & 1 for member in members.values()):
            raise DamagedError("It is locked with a password. Zip it again without one.")
        has_samples = any(key.startswith(("samples/", "_journal/")) for key in members)
        log_header = next((key for key in INSPECT_HEADERS if key in members and has_samples), None)
        sizes = (member.file_size for key, member in members.items() if not key.lower().endswith(MEDIA))
        self._count(name, sum(sizes) // (INSPECT_COPIES if log_header else 1))
        if log_header:
            names = [log_header, *(key for key in members if re.fullmatch(r"samples/.*\.json", key))]
            values = ((None, DECODER.decode(archive.read(members[key]).decode())) for key in names)
            yield Document(name, ".eval", values, dict(next(values)[1]))
        elif "xl/workbook.xml" in members:
            yield from sheets(name, stream, self._upload)
        else:
            files = {key: partial(_spooled, partial(archive.open, member)) for key, member in members.items()}
            yield from self._members(name, files, depth)

    def _members(self, archive: str, files: dict[str, Any], depth: int) -> Iterator[Document]:
        for name in sorted(files):
            parts = [part for part in name.split("/") if part not in ("", ".", "..")]
            if parts and not name.endswith("/") and not any(map(is_litter, parts)):
                label = printable("/".join([archive, *parts]))
                yield from self.documents(label, files[name], bundled=True, depth=depth)

    def _count(self, name: str, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.MAX_UNPACKED_BYTES:
            limit = f"{limits.MAX_UNPACKED_BYTES:,} bytes once unpacked, pictures and videos aside"
            raise over_limit(limit, name)


def _spooled(open_packed: Callable[[], Any], count: Callable[[int], object] = int) -> IO[bytes]:
    """A copy that is quick to seek in, and lies on disk if it is large. `count` hears each piece's size."""
    content = tempfile.SpooledTemporaryFile(HELD_WHOLE)  # noqa: SIM115 - the caller closes it
    with open_packed() as packed:
        while piece := packed.read(2**20):
            count(content.write(piece))
    content.seek(0)
    return content
