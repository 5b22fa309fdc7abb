"""Long texts wait on disk, so that a gigabyte of replies is read in little memory."""

import io
import tempfile
import weakref
from collections.abc import Callable
from typing import Any

from scoring.core.text import pack, unpack

LONG = 4_096  # characters
END = 500

_shelves: weakref.WeakValueDictionary[int, "Shelf"] = weakref.WeakValueDictionary()


class LongText(str):
    """The two ends of a text on a shelf. They will do for a glance: anything exact needs `whole`."""

    shelf: "Shelf"
    place: tuple[int, int]
    length: int

    def packed(self) -> bytes:
        start, size = self.place
        self.shelf.file.seek(start)
        return self.shelf.file.read(size)


class Shelf:
    """A temporary file of packed texts. `on_growth` hears how many characters it has taken so far."""

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - it lasts as long as any of its texts
        self.on_growth: Callable[[int], object] = lambda _: None
        self._characters, _shelves[id(self)] = 0, self
        weakref.finalize(self, self.file.close)

    def __reduce__(self) -> tuple[object, ...]:
        """A forked child shares the file, so it can send its texts back to its parent."""
        return _shelf_at, (id(self),)

    def shortened(self, value: Any) -> Any:
        """A text, or any JSON, with a `LongText` in place of each long text."""
        known: dict[str, LongText] = {}
        return _with_texts(value, lambda text: text if len(text) <= LONG else self._put(text, known))

    def _put(self, text: str, known: dict[str, LongText]) -> LongText:
        if text not in known:
            short = known[text] = LongText(f"{text[:END]}…{text[-END:]}")
            short.shelf, short.length = self, len(text)
            short.place = self.file.seek(0, io.SEEK_END), len(packed := pack(text))
            if self.file.write(packed) < len(packed):
                raise OSError("The disk for temporary files is full.")
            self._characters += len(text)
            self.on_growth(self._characters)
        return known[text]


def whole(value: Any) -> Any:
    """A text, or any JSON, as it was before it was shortened."""
    if isinstance(value, LongText):
        return unpack(value.packed())
    return _with_texts(value, whole) if isinstance(value, dict | list) else value


def length_of(text: str | None) -> int:
    return text.length if isinstance(text, LongText) else len(text or "")


def _shelf_at(address: int) -> Shelf:
    return _shelves[address]


def _with_texts(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _with_texts(member, change) for key, member in value.items()}
    if isinstance(value, list):
        return [_with_texts(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
