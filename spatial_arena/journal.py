"""A run's output file, which is also all that it remembers."""

import fcntl
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from scoring.core.values import Record, quoted
from scoring.predictions import ReplyState
from spatial_arena.console import CommandError, say

LINE_START = b'{"task": '
ELSEWHERE = "Choose another --out."


class Journal:
    def __init__(self, file: IO[bytes], run: Record) -> None:
        self._file, self._run = file, run
        self.done: set[tuple[str, str, int]] = set()
        """The task, id and repeat of each line that earlier runs finished. Failed requests are not done."""

    def write(self, task: str, level_id: str, repeat: int, content: Record) -> None:
        line = {"task": task, "id": level_id, "repeat": repeat, **self._run, **content}
        self._file.write(json.dumps(line).encode() + b"\n")
        self._file.flush()

    def resume(self) -> None:
        """Nothing is changed until the whole file has proved to be this run's."""
        self._file.seek(0)
        line = b"\n"
        for number, line in enumerate(self._file, 1):
            if line.strip() and not self._recall(line):
                if line.endswith(b"\n") or not LINE_START.startswith(line[: len(LINE_START)]):
                    raise CommandError(
                        f"{self._file.name}, line {number}: `arena run` did not write it. {ELSEWHERE}"
                    )
                self._file.truncate(self._file.tell() - len(line))
                say("The last line was cut short, so its level will be asked again.")
                return
        if not line.endswith(b"\n"):
            self._file.write(b"\n")

    def _recall(self, line: bytes) -> bool:
        try:
            row = json.loads(line)
        except ValueError:
            return False
        match row:
            case {"task": str(task), "id": str(level_id), "repeat": int(repeat), "state": str(state)}:
                self._check_run(row)
                if state != ReplyState.ERROR:
                    self.done.add((task, level_id, repeat))
                return True
        raise CommandError(f"{self._file.name} holds lines that `arena run` did not write. {ELSEWHERE}")

    def _check_run(self, row: Record) -> None:
        for name, wanted in self._run.items():
            if row.get(name) != wanted:
                found = f"the {name} {quoted(row.get(name))}, not {quoted(wanted)}"
                raise CommandError(f"{self._file.name} is a run with {found}. {ELSEWHERE}")


@contextmanager
def open_journal(path: Path, **run: str) -> Iterator[Journal]:
    """`run` is written on every line, and must be that of the lines that are there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"Another `arena run` is writing to {path}.") from None
        journal = Journal(file, run)
        journal.resume()
        yield journal
