"""Everything that there is in a running level. Commands number objects by their place in these lists."""

from collections.abc import Callable
from dataclasses import dataclass, field

from scoring.cutrope.engine.belts import Belt
from scoring.cutrope.engine.bouncers import Bouncer
from scoring.cutrope.engine.bubbles import Bubble
from scoring.cutrope.engine.bulbs import Bulb
from scoring.cutrope.engine.camera import Pan
from scoring.cutrope.engine.discs import Disc
from scoring.cutrope.engine.ghosts import Ghost
from scoring.cutrope.engine.grabs import Grab
from scoring.cutrope.engine.hats import Hat
from scoring.cutrope.engine.lanterns import Lanterns
from scoring.cutrope.engine.masses import Space
from scoring.cutrope.engine.mice import Mouse
from scoring.cutrope.engine.outcome import Ending, Mishap, Target
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.pieces import Piece
from scoring.cutrope.engine.pumps import Pump
from scoring.cutrope.engine.ropes import Rope
from scoring.cutrope.engine.spikes import Spikes
from scoring.cutrope.engine.stars import Star
from scoring.cutrope.engine.steam import Pipe
from scoring.cutrope.engine.timers import Timer


@dataclass(slots=True, eq=False, kw_only=True)
class World:
    width: float
    height: float
    night: bool
    space: Space
    target: Target

    candy: Piece
    left: Piece
    right: Piece
    pieces: list[Piece]
    """Those of the candy and its halves that are in play."""
    split: bool
    """The candy is in halves that have not merged."""
    gap: float | None = None
    """What is left between the halves, while they are joining."""
    attachments: int = 0
    """The game's running count of the candy's ropes and bubbles. It can go below 0."""

    grabs: list[Grab] = field(default_factory=list)
    stars: list[Star] = field(default_factory=list)
    bubbles: list[Bubble] = field(default_factory=list)
    pumps: list[Pump] = field(default_factory=list)
    hats: list[Hat] = field(default_factory=list)
    bouncers: list[Bouncer] = field(default_factory=list)
    spikes: list[Spikes] = field(default_factory=list)
    pipes: list[Pipe] = field(default_factory=list)
    ghosts: list[Ghost] = field(default_factory=list)
    discs: list[Disc] = field(default_factory=list)
    bulbs: list[Bulb] = field(default_factory=list)
    belts: list[Belt] = field(default_factory=list)
    lanterns: Lanterns = field(default_factory=Lanterns)
    mouse: Mouse = field(default_factory=Mouse)
    gravity_switch: Prop | None = None

    frame: int = 0
    clock: float = 0
    pan: Pan | None = None
    timers: list[Timer] = field(default_factory=list)

    eaten_in: int | None = None
    """The frame in which the candy reached the target."""
    mishap: Mishap | None = None
    ending: Ending | None = None
    """Set when the game reports its result, which is some frames after it is decided."""
    game_score: int = 0

    @property
    def slots(self) -> tuple[Piece, Piece, Piece]:
        """The candy and its halves, in play or not."""
        return self.candy, self.left, self.right

    @property
    def ropes(self) -> list[Rope]:
        return [grab.rope for grab in self.grabs if grab.rope]

    @property
    def free_bulbs(self) -> list[Piece]:
        return [bulb for bulb in self.bulbs if not bulb.in_hat]

    @property
    def stars_collected(self) -> int:
        return sum(star.collected for star in self.stars)

    @property
    def upside_down(self) -> bool:
        """Bubbles and steam follow inverted gravity only in a level that has a switch."""
        return self.space.gravity < 0 and self.gravity_switch is not None

    @property
    def followed_y(self) -> float:
        """The height of the piece that the camera follows."""
        return (self.left if self.split else self.candy).at[1]

    def toggle_gravity(self) -> None:
        self.space.gravity = -self.space.gravity

    def after(self, seconds: float, event: Callable[[], object]) -> None:
        self.timers.append(Timer(seconds, event))

    def take_off_belts(self, prop: Prop) -> None:
        for belt in self.belts:
            belt.seats.pop(prop, None)
