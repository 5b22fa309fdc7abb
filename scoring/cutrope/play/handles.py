"""What a player can work in a level: each thing's gesture, action and keys, and where it is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from string import ascii_uppercase, digits

from scoring.core.values import Record
from scoring.cutrope.engine.geometry import Point, plus
from scoring.cutrope.engine.grabs import Grab
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.pieces import Piece
from scoring.cutrope.engine.world import World
from scoring.cutrope.script.words import numbered

ROPE_KEYS = "1234567890"
PUMP_KEYS = "QWERTY"
RAIL_KEYS = "ASDFJKZXCHUI"
SPARE_KEYS = "POLM" + ascii_uppercase + digits + "-=[];,."
DISC_DEGREES = 15

Place = Callable[[], Sequence[Point]]
"""Where a thing is now: a point, or a rope's points. Empty while it cannot be worked."""


@dataclass(frozen=True, slots=True)
class Handle:
    gesture: str
    """`swipe`, `tap` or `drag`."""
    action: str
    """For a drag, the browser adds the position."""
    place: Place
    wishes: str = ""
    """The keys that would suit it."""
    rail: Record = field(default_factory=dict)


def handles_of(world: World) -> list[Handle]:
    """Call it at frame 0. The handles then follow that world."""
    return [*_ropes(world), *_bubbles(world), *_devices(world), *_rails(world), *_rare_things(world)]


def describe(handles: Sequence[Handle]) -> list[Record]:
    """No two handles share a key. A rail has two, one for each way."""
    taken: set[str] = set()

    def take(wishes: str) -> str:
        key = next((key for key in chain(wishes, SPARE_KEYS) if key not in taken), "")
        taken.add(key)
        return key

    return [
        {
            "gesture": handle.gesture,
            "action": handle.action,
            "keys": [take(handle.wishes) for _ in range(2 if handle.rail else 1)],
            **handle.rail,
        }
        for handle in handles
    ]


def _ropes(world: World) -> Iterator[Handle]:
    def points(number: int) -> list[Point]:
        grab = numbered(world.grabs, number)
        return [mass.at for mass in grab.rope.masses] if grab and grab.rope and not grab.rope.is_cut else []

    for number in range(len(world.grabs) + len(world.ghosts)):  # a ghost can turn into a grab
        yield Handle("swipe", f"cut_rope {number}", partial(points, number), ROPE_KEYS)


def _bubbles(world: World) -> Iterator[Handle]:
    def pop(action: str, piece: Piece, key: str = "") -> Handle:
        def place() -> list[Point]:
            return [piece.at] if piece.bubble and (piece in world.pieces or piece in world.bulbs) else []

        return Handle("tap", action, place, key)

    yield pop("pop_bubble", world.candy, "B")
    if world.split:
        yield pop("pop_bubble_left", world.left, "V")
        yield pop("pop_bubble_right", world.right, "N")
    for number, bulb in enumerate(world.bulbs):
        yield pop(f"pop_lightbulb_bubble {number}", bulb)


def _at(prop: Prop, usable: Callable[[], object] = lambda: True, offset: Point = (0, 0)) -> Place:
    return lambda: [plus(prop.at, offset)] if usable() else []


def _devices(world: World) -> Iterator[Handle]:
    if world.gravity_switch:
        yield Handle("tap", "toggle_gravity", _at(world.gravity_switch), "G")
    for number, pump in enumerate(world.pumps):
        yield Handle("tap", f"activate_pump {number}", _at(pump), PUMP_KEYS)


def _rails(world: World) -> Iterator[Handle]:
    for number, grab in enumerate(world.grabs):
        if rail := grab.rail:
            span = {"axis": int(rail.vertical), "low": rail.low, "high": rail.high}
            yield Handle("drag", f"move_grab {number}", _at(grab), RAIL_KEYS, span)


def _gun_or_cup(number: int, grab: Grab) -> Iterator[Handle]:
    if grab.is_gun:
        yield Handle("tap", f"fire_gun {number}", _at(grab, lambda: not grab.fired))
    if grab.is_cup:
        yield Handle("tap", f"kick_rope {number}", _at(grab, lambda: grab.rope and not grab.kicked))


def _rare_things(world: World) -> Iterator[Handle]:
    for number, grab in enumerate(world.grabs):
        yield from _gun_or_cup(number, grab)
    for number, ghost in enumerate(world.ghosts):
        yield Handle("tap", f"tap_ghost {number}", _at(ghost))
    for number, pipe in enumerate(world.pipes):
        yield Handle("tap", f"toggle_steam_tube {number}", _at(pipe))
    for number, lantern in enumerate(world.lanterns.all):
        yield Handle("tap", f"release_lantern {number}", _at(lantern, lambda: world.lanterns.holding))
    for number, disc in enumerate(world.discs):
        for way, side in (("ccw", -1), ("cw", 1)):
            rim = _at(disc, offset=(side * disc.radius, 0))
            yield Handle("tap", f"rotate_circle {number} {way} {DISC_DEGREES}", rim)
    if world.mouse.holes:
        yield Handle("tap", "tap_mouse", lambda: [world.mouse.load.at] if world.mouse.load else [])
