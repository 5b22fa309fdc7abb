"""Telling scene files from others, and reading them whether or not they are compressed."""

import gzip
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from functools import partial
from typing import IO

import msgspec

from scoring.core.problems import InputError, Problem
from scoring.datasets.tree import UNREADABLE, SourceFile

HEAD, LARGEST_FILE = 4096, 200 * 2**20


class Kind(Enum):
    """Each with the name under which it is published, and what its first bytes hold if it was renamed."""

    DUMP = (
        r"ai2thor-object-metadata\.json",
        rb'^\s*\{\s*"(kitchens|living_rooms|bedrooms|bathrooms)"\s*:\s*\[\s*\[',
    )
    LAYOUT = r"FloorPlan\d+-layout\.npy", None
    ASSETS = r"asset-database\.json", rb'^\s*\{\s*"[A-Z]\w+"\s*:\s*\[\s*\{\s*"assetId".*"boundingBox"'
    HOUSE = (
        r"house_\d+\.json",
        rb'"holePolygon"|"floorPolygon".*"floorMaterial"|"floorMaterial".*"floorPolygon"',
    )
    HOUSES = r"train\.jsonl", None
    GRAPH = r"TestScene1_graph\.json", rb'^\s*\{\s*"nodes".*"PRE_ROO_Bathroom_01".*"bounding_box"\s*:\s*\{'
    PROPERTIES = (
        r"properties_data_unity\.json",
        rb'^\s*\{\s*"[a-z]+"\s*:\s*\[\s*"(CAN_OPEN|GRABBABLE|HAS_SWITCH)"',
    )
    TOWN = r"Town0[1-5]\.xodr", None

    def __init__(self, name: str, head: bytes | None) -> None:
        self.published_name = re.compile(name)
        self.head = re.compile(head, re.DOTALL) if head else None


LFS_POINTER = b"version https://git-lfs"


def sort_files(files: Iterable[SourceFile]) -> dict[Kind, list[SourceFile]]:
    """The scene files of each kind. Those under their published name shut out the renamed ones."""
    named: dict[Kind, list[SourceFile]] = {}
    renamed: dict[Kind, list[SourceFile]] = {}
    for file in _with_wheels_opened(files):
        name = file.path.name.removesuffix(".gz")
        if kind := next((kind for kind in Kind if kind.published_name.fullmatch(name)), None):
            if kind is not Kind.HOUSES or _holds_houses(file):
                named.setdefault(kind, []).append(file)
        elif name.endswith(".json") and (kind := _kind_by_content(file)):
            renamed.setdefault(kind, []).append(file)
    return renamed | named


def number_in(file: SourceFile) -> int:
    """A scene's number is only in its file's name."""
    if not (digits := re.search(r"\d{1,9}", file.path.name)):
        raise ValueError("its name should hold the scene's number, as in house_12.json")
    return int(digits[0])


def content_of(file: SourceFile) -> bytes:
    with _opened(file) as stream:
        content = stream.read(LARGEST_FILE + 1)
    return _checked(content)


def lines_of(file: SourceFile) -> Iterator[bytes]:
    with _opened(file) as stream:
        yield from map(_checked, iter(partial(stream.readline, LARGEST_FILE + 1), b""))


@contextmanager
def blaming(file: SourceFile, line: int | None = None) -> Iterator[None]:
    """Turn whatever is wrong with a file into an `InputError` that names it."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, msgspec.DecodeError, MemoryError, ArithmeticError, *UNREADABLE) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise InputError(Problem(f"This scene file cannot be used: {cause}.", file.name, line)) from error


def _checked(content: bytes) -> bytes:
    if len(content) > LARGEST_FILE:
        raise ValueError(f"it holds more than {LARGEST_FILE // 2**20} MB")
    if content.startswith(LFS_POINTER):
        raise ValueError("it is only a Git LFS pointer, so run `git lfs pull` to get the file")
    return content


@contextmanager
def _opened(file: SourceFile) -> Iterator[IO[bytes] | gzip.GzipFile]:
    with file.open() as stream:
        compressed = stream.read(2) == b"\x1f\x8b"
        stream.seek(0)
        yield gzip.GzipFile(fileobj=stream) if compressed else stream


def _head(file: SourceFile) -> bytes:
    with suppress(*UNREADABLE), _opened(file) as stream:
        return stream.read(HEAD)
    return b""


def _kind_by_content(file: SourceFile) -> Kind | None:
    head = _head(file)
    return next((kind for kind in Kind if kind.head and kind.head.search(head)), None)


def _holds_houses(file: SourceFile) -> bool:
    """Many datasets have a file of that name."""
    return _kind_by_content(file) is Kind.HOUSE or (
        file.name.endswith(".gz") and _head(file).startswith(LFS_POINTER)
    )


def _with_wheels_opened(files: Iterable[SourceFile]) -> Iterator[SourceFile]:
    for file in files:
        if file.path.name.startswith("procthor") and file.name.endswith(".whl"):
            with blaming(file):
                wheel = zipfile.ZipFile(io.BytesIO(file.read()))
            yield from (
                SourceFile(f"{file.name}/{name}", partial(wheel.open, name)) for name in wheel.namelist()
            )
        else:
            yield file
