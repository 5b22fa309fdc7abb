"""What a name says of the values under it. Names rule paths out; they never rank those that remain."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache

LONGEST_NAME = 200
ID_NAME = re.compile(r"(?:^|_)(?:id|idx|index|key|level)_*$")
TEXT_NAMES = {"text", "content", "value", "parts", "message", "raw", "body", "data", "kwargs"}

_OWN = "(model|llm|my|pred|predicted|generated|extracted|parsed|final|raw)_(answer|solution|label|json)"
_REPLY = "reply|replies|response|resp|predict(ion)?|pred|output|completion|generation|generated|assistant"
_GOLD = "gold|golden|gt|truth|true|target|label|reference|ref|solution|expected|correct|ideal|oracle|legacy"
_GRADING = "judge|grader|grading|critique|feedback|score|metric|error|traceback|example|fewshot|shot"
_QUESTION = "prompt|question|input|query|instruction|system|user|request|problem|doc|test|config|setting"
_MEASURE = r"_(id|at|time|ms|token|file|path|format|type|length|status|reason|model|metadata|schema)s?$"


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
