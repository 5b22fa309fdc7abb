"""The one interface of household goals and outdoor ones."""

from dataclasses import dataclass
from typing import Protocol

from scoring.core.values import Record


@dataclass(frozen=True, slots=True)
class Outcome:
    met: bool | None
    """None when the state lacks what it takes to tell."""
    clause: str
    """Why, as the end of a sentence."""
    detail: Record


class Goal(Protocol):
    def check(self, state: Record) -> Outcome:
        """Judge a terminal state. Raises `ValueError` for a malformed one."""

    def describe(self) -> str:
        """The goal as a clause, without coordinates."""

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        """Each part as a clause, and whether it was met. Empty when no state was judged."""
