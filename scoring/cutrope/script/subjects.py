"""What a condition can look at. A subject gives a point, or None while its object is missing."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from scoring.core.values import quoted
from scoring.cutrope.engine.bubbles import Bubble, holder
from scoring.cutrope.engine.geometry import Point
from scoring.cutrope.engine.grabs import Grab
from scoring.cutrope.engine.pieces import Piece
from scoring.cutrope.engine.world import World
from scoring.cutrope.script.words import BadLineError, numbered, object_number

Subject = Callable[[World], Point | None]


def piece_named(prefix: str | None) -> Callable[[World], Piece]:
    """The prefix is `left`, `right` or, for the whole candy, None."""
    return attrgetter(prefix or "candy")


def piece_position(prefix: str | None) -> Subject:
    piece_of = piece_named(prefix)
    return lambda world: piece.at if (piece := piece_of(world)) in world.pieces else None


def piece_velocity(prefix: str | None) -> Subject:
    piece_of = piece_named(prefix)
    return lambda world: piece.velocity if (piece := piece_of(world)) in world.pieces else None


def grab_position(digits: str) -> Subject:
    return _one_of(attrgetter("grabs"), _own_position, digits)


def object_position(kind: str, digits: str) -> Subject:
    for names, (list_of, locate) in _KINDS.items():
        if kind.lower() in names.split():
            return _one_of(list_of, locate, digits)
    raise BadLineError(f"{quoted(kind)} is not a kind of object that a condition can test")


def _one_of(list_of: Callable[[World], Any], locate: Callable[[World, Any], Any], digits: str) -> Subject:
    number = object_number(digits)
    return lambda world: locate(world, thing) if (thing := numbered(list_of(world), number)) else None


def _own_position(world: World, thing: Any) -> Any:
    return thing.at


def _anchor(world: World, grab: Grab) -> Point:
    return grab.rope.anchor.at if grab.rope else grab.at


def _bubble(world: World, bubble: Bubble) -> Point | None:
    if piece := holder(world, bubble):
        return piece.at
    return None if bubble.used else bubble.at


_KINDS: dict[str, tuple[Callable[[World], Any], Callable[[World, Any], Any]]] = {
    "rope grab bungee": (attrgetter("grabs"), _anchor),
    "bubble": (attrgetter("bubbles"), _bubble),
    "valve steam_valve steam_tube tube": (attrgetter("pipes"), lambda _, pipe: pipe.valve),
    "conveyor belt": (attrgetter("belts"), _own_position),
    "lightbulb bulb": (attrgetter("bulbs"), lambda _, bulb: bulb.spot),
    "gravity gravity_button": (lambda world: [world.gravity_switch], _own_position),
    "pump": (attrgetter("pumps"), _own_position),
    "ghost": (attrgetter("ghosts"), _own_position),
    "lantern": (attrgetter("lanterns.all"), _own_position),
    "spike spikes": (attrgetter("spikes"), _own_position),
    "hat sock magic_hat": (attrgetter("hats"), _own_position),
    "bouncer jump_pad jumper": (attrgetter("bouncers"), _own_position),
    "circle turntable rotated_circle": (attrgetter("discs"), _own_position),
    "mouse mice": (attrgetter("mouse.holes"), _own_position),
}
