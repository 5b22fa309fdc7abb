"""What makes runs comparable: where they were played, and at what reach. Ranks never cross protocols."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from scoring.core.task import Task
from scoring.core.verdict import Evidence
from scoring.stats.tally import CLAIMS


class Venue(NamedTuple):
    order: int
    """The soundest comes first."""
    key: str
    title: str
    note: str


REPLAYED = Venue(0, "replayed", "Replayed here", "")
TURN_BY_TURN = Venue(
    1,
    "turn-by-turn",
    "Played turn by turn",
    "The model saw a picture before each action, as people do, and our engine ran every step.",
)
UPLOADED_ACTIONS = Venue(
    2,
    "uploaded-actions",
    "Uploaded actions",
    "We replayed the games’ actions, but cannot tell how they were chosen. With sight of a whole level, "
    "it is another and far easier task.",
)
SUBMITTER = Venue(
    3,
    "submitter",
    "Run by the submitter",
    "We judged the final states or counted the verdicts that the submitter sent. Both are claims.",
)
APPROXIMATE = Venue(
    4, "approximate", "Approximate", "Only actions were sent, so no simulator vouches for these."
)
SCHEMATIC = Venue(
    5,
    "schematic",
    "Schematic",
    "People and models get the same labelled pictures of our light world, on the levels where it can be "
    "trusted. Seeing is easier than in a simulator, so do not compare these figures with the paper’s.",
)
VENUES = {
    venue.key: venue
    for venue in (REPLAYED, TURN_BY_TURN, UPLOADED_ACTIONS, SUBMITTER, APPROXIMATE, SCHEMATIC)
}


def venue_of(task: Task, evidence: str, *, played: bool) -> Venue:
    """`played` says that the episodes were played step by step on our own pictures."""
    if evidence in CLAIMS:
        return SUBMITTER
    if played:
        return VENUES[task.played_protocol]
    if task.played_protocol == TURN_BY_TURN.key:
        return UPLOADED_ACTIONS
    return APPROXIMATE if evidence == Evidence.APPROXIMATE else REPLAYED


@dataclass(frozen=True, slots=True, order=True)
class Protocol:
    venue: Venue
    reach: float
    """0 where reach plays no part."""

    @property
    def title(self) -> str:
        return f"{self.venue.title}, reach {self.reach:g} m" if self.reach else self.venue.title


def weakest(protocols: Iterable[Protocol]) -> Protocol:
    """That of a row across tasks. A game that we ran is as exact as a puzzle."""
    venues, reaches = zip(*((each.venue, each.reach) for each in protocols), strict=True)
    return Protocol(REPLAYED if max(venues) == TURN_BY_TURN else max(venues), max(reaches))
