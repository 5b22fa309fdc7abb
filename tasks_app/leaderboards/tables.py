"""Which entries may be compared: those that rest on like evidence and had the same reach."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring import Evidence


class Group(NamedTuple):
    order: int
    key: str
    title: str
    note: str


REPLAYED = Group(0, "replayed", "Replayed here", "Our engine ran every answer.")
SUBMITTER = Group(
    1,
    "submitter",
    "Run by the submitter",
    "We judged the final states or counted the verdicts that the submitter sent. Both are claims.",
)
APPROXIMATE = Group(
    2, "approximate", "Approximate", "Only actions were sent, so no simulator vouches for these."
)

GROUPS: dict[str, Group] = {
    Evidence.REPLAYED: REPLAYED,
    Evidence.STATE_CHECKED: SUBMITTER,
    Evidence.REPORTED: SUBMITTER,
    Evidence.APPROXIMATE: APPROXIMATE,
}


@dataclass(frozen=True, slots=True, order=True)
class TableKey:
    group: Group
    reach: float
    """0 where reach plays no part."""

    @property
    def title(self) -> str:
        return f"{self.group.title}, reach {self.reach:g} m" if self.reach else self.group.title
