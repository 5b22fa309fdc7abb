"""An edition's ids, looked up as people spell them."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from hashlib import blake2b
from pathlib import PurePosixPath

from scoring.core.level import Level
from scoring.predictions.names import LONGEST_NAME, Role, folded, role_of

Levels = Mapping[str, Mapping[str, Level]]

_SAFE_ID = re.compile(r"(?!.*__)(?!r[0-9]+$)[A-Za-z0-9_-]{1,36}")  # never taken for a repeat's suffix
_ID_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9]{0,40}?(?:[-_][a-z]?)?[0-9]+(?![A-Za-z0-9])")
_REPEAT_SUFFIX = re.compile(r"(.+)__r([0-9]{1,6})")


def request_id(task: str, level_id: str, repeat: int = 1) -> str:
    """What a batch calls a request, as in `cube1__C001__r2`: at most 64 of `A-Z a-z 0-9 _ -`.

    Those are Anthropic's rules, the strictest. A digest stands in for an id that would break them.
    """
    name = (
        level_id if _SAFE_ID.fullmatch(level_id) else blake2b(level_id.encode(), digest_size=12).hexdigest()
    )
    return f"{task}__{name}" if repeat == 1 else f"{task}__{name}__r{repeat}"


def without_repeat(name: str) -> tuple[str, int | None]:
    """A name less the repeat that it ends in, if any, and that repeat."""
    suffixed = _REPEAT_SUFFIX.fullmatch(name[:LONGEST_NAME])
    return (suffixed[1], int(suffixed[2])) if suffixed else (name, None)


class LevelIndex:
    def __init__(self, data: Levels) -> None:
        self.data = data
        self._tasks = {folded(name): name for name in data}
        self._ids: dict[str, dict[str, str]] = {}
        self._requests: dict[str, dict[str, str]] = {}
        for task, levels in data.items():
            for level_id in levels:
                self._ids.setdefault(folded(level_id), {})[task] = level_id
                self._requests.setdefault(level_id, {})[task] = level_id
                self._requests[request_id(task, level_id)] = {task: level_id}

    def task(self, name: str) -> str | None:
        return self._tasks.get(folded(name))

    def tasks_named_in(self, text: str) -> set[str]:
        """The tasks whose names stand as words in a text, such as a file's name."""
        names = "|".join(map(re.escape, self._tasks))
        found = re.findall(rf"(?<![a-z0-9])(?:{names})(?![a-z0-9])", text.lower())
        return {self._tasks[name] for name in found if name}

    def levels(self, name: str) -> Mapping[str, str]:
        """Each task that has the level of this id or `request_id`, with its own spelling of the id."""
        return self._ids.get(folded(name)) or self._requests.get(without_repeat(name)[0], {})

    def knows(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= LONGEST_NAME and bool(self.levels(value))

    def fetch(self, name: str) -> list[Level]:
        """The levels themselves, which may be costly."""
        return [self.data[task][level_id] for task, level_id in self.levels(name).items()]

    def named_in(self, text: str) -> list[str]:
        """The ids that stand as words in a text, such as a prompt or a file's name."""
        return list(dict.fromkeys(filter(self.knows, [text, *_ID_WORD.findall(text)])))

    def level_in_name(self, file: str) -> str | None:
        """The level that a file is called after, or its folder if the file is called a reply."""
        path = PurePosixPath(file.replace("\\", "/"))
        is_reply = role_of(path.stem) in (Role.REPLY, Role.ANSWER)
        ids = self.named_in(path.stem) or (self.named_in(path.parent.name) if is_reply else [])
        return ids[0] if len(ids) == 1 else None

    def nearest(self, level_id: str, task: str) -> str | None:
        known = {key: ids[name] for key, ids in self._ids.items() for name in ids if name == (task or name)}
        return next((known[key] for key in get_close_matches(folded(level_id), known, 1, 0.7)), None)
