"""What a script holds on to between its commands."""

from dataclasses import dataclass, field

from scoring.cutrope.engine import discs, wheels
from scoring.cutrope.engine.discs import Disc
from scoring.cutrope.engine.grabs import Grab
from scoring.cutrope.engine.world import World

DEGREES_A_FRAME = 3


@dataclass(slots=True, eq=False)
class Controls:
    world: World
    ropes_cut: set[int] = field(default_factory=set)
    """The numbers of the ropes that the script itself has cut."""
    spinning_discs: dict[Disc, int] = field(default_factory=dict)
    spinning_wheels: dict[Grab, int] = field(default_factory=dict)
    """Like the discs: each with its direction, in the order in which they were started."""

    def spin(self) -> None:
        for disc, direction in self.spinning_discs.items():
            discs.turn(self.world, disc, direction * DEGREES_A_FRAME)
        for grab, direction in list(self.spinning_wheels.items()):
            if grab.rope:
                wheels.wind(grab.rope, grab.at, direction * DEGREES_A_FRAME)
            else:
                del self.spinning_wheels[grab]
