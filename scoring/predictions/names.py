"""Names as people spell them: what a column's says of its values, and which level or task one stands for."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache
from hashlib import blake2b
from pathlib import PurePosixPath

from scoring.core.level import Level

LONGEST_NAME = 200
ID_NAME = re.compile(r"(?:^|_)(?:id|idx|index|key|level)_*$")
TEXT_NAMES = {"text", "content", "value", "parts", "message", "raw", "body", "data", "kwargs"}

_OWN = "(model|llm|my|pred|predicted|generated|extracted|parsed|final|raw)_(answer|solution|label|json)"
_REPLY = "reply|replies|response|resp|predict(ion)?|pred|output|completion|generation|generated|assistant"
_GOLD = "gold|golden|gt|truth|true|target|label|reference|ref|solution|expected|correct|ideal|oracle|legacy"
_GRADING = "judge|grader|grading|critique|feedback|score|metric|error|traceback|example|fewshot|shot"
_QUESTION = "prompt|question|input|query|instruction|system|user|request|problem|doc|test|config|setting"
_MEASURE = r"_(id|at|time|ms|token|file|path|format|type|length|status|reason|model|metadata|schema)s?$"
Levels = Mapping[str, Mapping[str, Level]]

_SAFE_ID = re.compile(r"(?!.*__)(?!r[0-9]+$)[A-Za-z0-9_-]{1,36}")  # never taken for a repeat's suffix
_ID_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9]{0,40}?(?:[-_][a-z]?)?[0-9]+(?![A-Za-z0-9])")
_REPEAT_SUFFIX = re.compile(r"(.+)__r([0-9]{1,6})")


class Role(Enum):
    GOLD = "the right answer"
    ASIDE = "part of the question, or of what a script made of the reply"
    REASONING = "what the model thought before it replied"
    REPLY = "what the model said"
    ANSWER = "called 'answer': the gold beside a reply, and the model's own without one"
    UNKNOWN = "anything else"


def folded(name: str) -> str:
    """A name whatever its letter case, its width and the spaces around it."""
    return unicodedata.normalize("NFKC", name[:LONGEST_NAME]).strip().strip("\ufeff\u200b").lower()


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """'Task ID', 'task-id' and 'taskId' are one name."""
    return re.sub(r"[\s-]+", "_", folded(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", "_", name[:LONGEST_NAME])))


@lru_cache(maxsize=4096)
def steps_of(path: str) -> tuple[str, ...]:
    """The names along a path such as `response.outputs[].text`, in one spelling. There is at least one."""
    return tuple(column_key(step) for step in re.split(r"\[[0-9*]*\]|[.\[\]{}]", path) if step) or ("",)


def _role_of_name(name: str) -> Role:
    def has(words: str) -> bool:
        return bool(re.search(rf"(^|_)({words})(s|[0-9]+)?(_|$)", name))

    if has(_GRADING) and name != "prompt_feedback":
        return Role.ASIDE
    if has(f"{_GOLD}|answer_key") and not has(_OWN):
        return Role.GOLD
    if has("reasoning|thinking|think|thought|scratchpad") and not has("response|reply|answer"):
        return Role.REASONING
    if has(f"{_REPLY}|{_OWN}") and not re.search(_MEASURE, name):
        return Role.REPLY
    if has(_QUESTION) and name != "prompt_feedback":
        return Role.ASIDE
    return Role.ANSWER if name in ("answer", "answers") else Role.UNKNOWN


@lru_cache(maxsize=4096)
def role_of(path: str) -> Role:
    """Any name on the way can rule a path out. Otherwise its last telling name decides."""
    roles = {step: _role_of_name(step) for step in steps_of(path)}
    if ruled_out := [role for role in (Role.GOLD, Role.ASIDE, Role.REASONING) if role in roles.values()]:
        return ruled_out[0]
    step = next((step for step in reversed(steps_of(path)) if step not in TEXT_NAMES), "")
    is_choice = step in ("choices", "candidates") and step != steps_of(path)[-1]
    is_inner_answer = roles.get(step) is Role.ANSWER and Role.REPLY in roles.values()
    return Role.REPLY if is_choice or is_inner_answer else roles.get(step, Role.UNKNOWN)


def request_id(task: str, level_id: str, repeat: int = 1) -> str:
    """What a batch calls a request, as in `cube1__C001__r2`: at most 64 of `A-Z a-z 0-9 _ -`.

    Those are Anthropic's rules, the strictest. A digest stands in for an id that would break them.
    """
    is_safe = _SAFE_ID.fullmatch(level_id)
    name = level_id if is_safe else blake2b(level_id.encode(), digest_size=12).hexdigest()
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
        return self._tasks.get(name and folded(name))

    def tasks_named_in(self, text: str) -> set[str]:
        """The tasks whose names stand as words in a text, such as a file's name."""
        names = "|".join(map(re.escape, self._tasks))
        found = re.findall(rf"(?<![a-z0-9])(?:{names})(?![a-z0-9])", text.lower())
        return {self._tasks[name] for name in found if name}

    def levels(self, name: str) -> Mapping[str, str]:
        """Each task that has the level of this id or `request_id`, with its own spelling of the id."""
        found = self._ids.get(name) or self._ids.get(folded(name))
        return found or self._requests.get(without_repeat(name)[0], {})

    def knows(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= LONGEST_NAME and bool(self.levels(value))

    def fetch(self, name: str) -> list[Level]:
        """The levels themselves, which may be costly."""
        return [self.data[task][level_id] for task, level_id in self.levels(name).items()]

    def is_stepwise(self, name: str) -> bool:
        return any(level.stepwise for level in self.fetch(name))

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
