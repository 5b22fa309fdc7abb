"""From rolls and the prints that they left back to the cube's faces."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from scoring.cube.die import BLANK, DIRECTIONS, LABELLED, ROTATIONS, SLOTS, Cube, Face, in_net_frame, states


@dataclass(frozen=True, slots=True)
class Trail:
    rolls: Sequence[str]
    prints: Sequence[Face]
    """After each roll, the face that is down."""

    def cells(self) -> list[tuple[int, int]]:
        """Where the cube stands at the start and after each roll, on a map whose y runs down."""
        steps = (DIRECTIONS[roll] for roll in self.rolls)
        return list(accumulate(steps, lambda at, step: (at[0] + step[0], at[1] + step[1]), initial=(0, 0)))

    def patterns(self) -> list[str]:
        """The ids that an answer may use."""
        return list(dict.fromkeys(face.pattern for face in (*self.prints, BLANK)))

    def sources(self) -> list[tuple[str, int, Face]]:
        """For each print: the face that made it, how far that face had turned, and the print."""
        down = [cube["BOTTOM"] for cube in states(LABELLED, self.rolls)[1:]]
        return [(slot, gained, mark) for (slot, gained), mark in zip(down, self.prints, strict=True)]


def reconstruct(trail: Trail) -> Cube:
    """The answer, in the net frame."""
    seen = {slot: mark.turned(-gained) for slot, gained, mark in trail.sources()}
    return in_net_frame(dict.fromkeys(SLOTS, BLANK) | seen)


def is_consistent(trail: Trail) -> bool:
    """Whether one cube could have left all the prints."""
    faces = {(slot, mark.turned(-gained)) for slot, gained, mark in trail.sources()}
    return len(faces) == len(dict(faces))


def copy_prints(trail: Trail) -> Cube:
    """Each face as its first print shows it, with no thought for how it had turned."""
    return dict.fromkeys(SLOTS, BLANK) | {slot: mark for slot, _, mark in reversed(trail.sources())}


def random_faces(trail: Trail, random: Random) -> Cube:
    return {slot: Face(random.choice(trail.patterns()), random.choice(ROTATIONS)) for slot in SLOTS}
