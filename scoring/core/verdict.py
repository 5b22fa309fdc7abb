"""What judging an answer gives."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from scoring.core import notebook

SCORER_FAULT = "scorer_fault"


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    INVALID_OUTPUT = "invalid_output"
    UNSCORABLE = "unscorable"


class Evidence(StrEnum):
    """What a verdict rests on, the soundest first."""

    REPLAYED = "replayed"
    STATE_CHECKED = "state-checked"
    REPORTED = "reported"
    APPROXIMATE = "approximate"


class ReplyState(StrEnum):
    """What the file says of how a reply ended. It explains a verdict and never decides one."""

    COMPLETE = "complete"
    TRUNCATED = "truncated"
    REFUSED = "refused"
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    score: float
    reason: str
    """One sentence that says why."""
    errors: list[str] = field(default_factory=list)
    detail: dict[str, Any] = field(default_factory=dict)
    """The task's own measurements, as plain JSON. An episode's include `steps` and `invalid_actions`."""
    evidence: Evidence = Evidence.REPLAYED
    efficiency: float | None = None
    """Golden steps over steps taken, for a passed episode."""

    @classmethod
    def success(cls, reason: str, **detail: Any) -> Self:
        return cls(Status.PASSED, 1.0, reason, detail=detail)

    @classmethod
    def failure(cls, error: str, reason: str, *, score: float = 0.0, **detail: Any) -> Self:
        return cls(Status.FAILED, score, reason, [error], detail)

    @classmethod
    def invalid(cls, error: str, reason: str, **detail: Any) -> Self:
        return cls(Status.INVALID_OUTPUT, 0.0, reason, [error], detail)

    @classmethod
    def unscorable(cls, error: str, reason: str, **detail: Any) -> Self:
        return cls(Status.UNSCORABLE, 0.0, reason, [error], detail)

    @property
    def passed(self) -> bool:
        return self.status is Status.PASSED

    @property
    def is_fault(self) -> bool:
        """Our own code broke. Such a verdict says nothing about the answer and is never published."""
        return SCORER_FAULT in self.errors

    def _repr_html_(self) -> str:
        facts = {"Score": f"{self.score:g}", "Errors": ", ".join(self.errors), "Evidence": self.evidence}
        return notebook.card(self.status.replace("_", " ").capitalize(), self.reason, facts)


class InvalidAnswerError(Exception):
    """Raised by a task's rules for an answer in the wrong form. `Level.judge` makes it a verdict."""

    def __init__(self, error: str, reason: str, **detail: Any) -> None:
        super().__init__(reason)
        self.verdict = Verdict.invalid(error, reason, **detail)
