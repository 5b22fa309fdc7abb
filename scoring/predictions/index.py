"""An edition's ids, looked up as people spell them. No level is fetched."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cached_property
from hashlib import blake2b

from scoring.core.level import Level

Levels = Mapping[str, Mapping[str, Level]]

LONGEST_NAME = 200
_SAFE_ID = re.compile(r"(?!.*__)(?!r[0-9]+$)[A-Za-z0-9_-]{1,36}")  # never taken for a repeat's suffix


def request_id(task: str, level_id: str, repeat: int = 1) -> str:
    """What a batch calls a request, as in `cube1__C001__r2`: at most 64 of `A-Z a-z 0-9 _ -`.

    Those are Anthropic's rules, the strictest. A digest stands in for an id that would break them.
    """
    name = (
        level_id if _SAFE_ID.fullmatch(level_id) else blake2b(level_id.encode(), digest_size=12).hexdigest()
    )
    return f"{task}__{name}" if repeat == 1 else f"{task}__{name}__r{repeat}"


def folded(name: str) -> str:
    """A name whatever its letter case, its width and the spaces around it."""
    return unicodedata.normalize("NFKC", name[:LONGEST_NAME]).strip().strip("\ufeff\u200b").lower()


class LevelIndex:
    def __init__(self, data: Levels) -> None:
        self.data = data
        self._tasks = {folded(name): name for name in data}
        self._ids: dict[str, dict[str, str]] = {}
        for task, levels in data.items():
            for level_id in levels:
                self._ids.setdefault(folded(level_id), {})[task] = level_id

    def task(self, name: str) -> str | None:
        return self._tasks.get(folded(name))

    def tasks_named_in(self, text: str) -> set[str]:
        """The tasks whose names stand as words in a text, such as a file's name."""
        names = "|".join(map(re.escape, self._tasks))
        found = re.findall(rf"(?<![a-z0-9])(?:{names})(?![a-z0-9])", text.lower())
        return {self._tasks[name] for name in found if name}

    def levels(self, level_id: str) -> Mapping[str, str]:
        """Each task that has the id, with its own spelling of it."""
        return self._ids.get(folded(level_id), {})

    @cached_property
    def requests(self) -> Mapping[str, tuple[str, str]]:
        """The task and the id behind each `request_id` of a first repeat."""
        return {request_id(task, name): (task, name) for task, levels in self.data.items() for name in levels}

    def knows(self, value: object) -> bool:
        return isinstance(value, str) and folded(value) in self._ids

    def nearest(self, level_id: str, task: str) -> str | None:
        known = {key: ids[name] for key, ids in self._ids.items() for name in ids if name == (task or name)}
        return next((known[key] for key in get_close_matches(folded(level_id), known, 1, 0.7)), None)
