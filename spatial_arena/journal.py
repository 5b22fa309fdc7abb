"""A run's output file, which is also all that it remembers."""

import fcntl
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from scoring.core.values import Record, quoted
from scoring.predictions import ReplyState
from spatial_arena.console import CommandError, say
from spatial_arena.settings import CHOSEN, Settings, differences

LINE_START = b'{"task": '
ELSEWHERE = "Choose another --out."


class Journal:
    def __init__(self, file: IO[bytes], run: Record, settings: Settings, digests: Mapping[str, str]) -> None:
        self._file, self._run, self._settings, self._digests = file, run, settings, digests
        self.unfinished: dict[tuple[str, str, int], list[Record]] = {}
        """The turns of each episode that a failed request cut short."""
        self.has_unrecorded = False
        """Whether some of its answers do not say how they were made."""
        self.done: set[tuple[str, str, int]] = set()
        """The task, id and repeat of each line that earlier runs finished. Failed requests are not done."""

    def settings_for(self, task: str) -> Record:
        known = self._settings.record(self._digests.get(task, ""))
        return known | ({"earlier_answers": "settings not recorded"} if self.has_unrecorded else {})

    def write(self, task: str, level_id: str, repeat: int, content: Record, observed: Record) -> None:
        line = {"task": task, "id": level_id, "repeat": repeat, **self._run, **content}
        line["settings"] = self.settings_for(task) | observed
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
                self._note((task, level_id, repeat), row, failed=state == ReplyState.ERROR)
                return True
        raise CommandError(f"{self._file.name} holds lines that `arena run` did not write. {ELSEWHERE}")

    def _note(self, key: tuple[str, str, int], row: Record, *, failed: bool) -> None:
        """A failed request binds nobody to its settings: they may be why it failed."""
        recorded = row["settings"] if isinstance(row.get("settings"), dict) else {}
        compared = (*CHOSEN, "data_digest") if key[0] in self._digests else CHOSEN
        earlier = {"reach": row["reach"]} | recorded if "reach" in row else recorded
        differing = differences(earlier, self.settings_for(key[0]), compared)
        if failed:
            can_go_on = recorded and not differing and "turns_before" not in row
            self.unfinished[key] = row.get("transcript", []) if can_go_on else []
        elif differing:
            raise CommandError(
                f"{self._file.name} was made with {differing}. Use the same settings, or another --out."
            )
        else:
            self.done.add(key)
            self.has_unrecorded |= not recorded

    def _check_run(self, row: Record) -> None:
        for name, wanted in self._run.items():
            if row.get(name) != wanted:
                found = f"the {name} {quoted(row.get(name))}, not {quoted(wanted)}"
                raise CommandError(f"{self._file.name} is a run with {found}. {ELSEWHERE}")


@contextmanager
def open_journal(
    path: Path, edition: str, settings: Settings, digests: Mapping[str, str]
) -> Iterator[Journal]:
    """The lines that are there must have these settings. `digests` has that of each task's levels."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"Another `arena run` is writing to {path}.") from None
        journal = Journal(file, {"model": settings.model, "edition": edition}, settings, digests)
        journal.resume()
        yield journal
