"""Telling how far a download has come."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from huggingface_hub.utils.tqdm import tqdm

from tasks_app.catalog.downloads.listing import RemoteFile

PLAIN_LINES = 5


def size_in_words(size: float) -> str:
    if size < 1000:
        return f"{size:.0f} bytes"
    for unit in ("kB", "MB"):
        size /= 1000
        if size < 999.95:
            return f"{size:.1f} {unit}"
    return f"{size / 1000:.1f} GB"


def total_size(files: Sequence[RemoteFile]) -> int:
    return sum(file.size for file in files)


def amount(files: Sequence[RemoteFile]) -> str:
    return f"{len(files):,} {'file' if len(files) == 1 else 'files'}, {size_in_words(total_size(files))}"


@contextmanager
def progress(total: int, say: Callable[[str], None]) -> Iterator[Callable[[int], None]]:
    """Gives a function that any thread calls with bytes gained, or lost: a bar on a terminal, else lines."""
    lock = threading.Lock()
    done = lines_said = 0
    on_terminal = sys.stderr.isatty()
    bar = tqdm(  # type: ignore[no-untyped-call]
        total=total, unit="B", unit_scale=True, leave=False, disable=not on_terminal
    )

    def advance(size: int) -> None:
        nonlocal done, lines_said
        with lock:
            done += size
            bar.update(size)
            if not on_terminal and done < total and done * PLAIN_LINES // total > lines_said:
                lines_said = done * PLAIN_LINES // total
                say(f"Fetched {size_in_words(done)} of {size_in_words(total)} ({done * 100 // total}%).")

    with bar:
        yield advance
