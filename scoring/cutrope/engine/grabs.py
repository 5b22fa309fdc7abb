"""Grabs, which hold ropes: fixed, automatic, on a rail or a path, guns and suction cups."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.geometry import Point, clamp, distance
from scoring.cutrope.engine.paths import Prop, read_path
from scoring.cutrope.engine.ropes import Rope

if TYPE_CHECKING:
    from scoring.cutrope.engine.pieces import Piece
    from scoring.cutrope.engine.world import World

CATCH_MARGIN = 31.5
GUN_ALLOWANCE = 81
LOOSE_CUP_LIGHTNESS = 10


@dataclass(frozen=True, slots=True)
class Rail:
    vertical: bool
    low: float
    high: float

    def stop(self, grab_at: Point, coordinate: float) -> Point:
        """Where a grab ends up when it is sent to a coordinate."""
        along = clamp(coordinate, self.low, self.high)
        return (grab_at[0], along) if self.vertical else (along, grab_at[1])


@dataclass(eq=False)
class Grab(Prop):
    rope: Rope | None = None
    reach: float | None = None
    """How near a piece must come to be caught. None once it has caught one, or if it never can."""
    rail: Rail | None = None
    is_wheel: bool = False
    is_gun: bool = False
    fired: bool = False
    is_cup: bool = False
    kicked: bool = False
    first_at: Point = (0, 0)
    """Its place in the first frame, where pumps look for a loose cup."""

    def move_to(self, at: Point) -> None:
        self.at = at
        if self.rope:
            self.rope.anchor.pin(at)


def read_reach(entry: Entry) -> float | None:
    return None if entry.number("radius", -1) == -1 else entry.length("radius") + CATCH_MARGIN


def add_grab(world: World, entry: Entry) -> None:
    grab = Grab(entry.at, path=read_path(entry), reach=read_reach(entry), rail=_read_rail(entry))
    grab.first_at = grab.at
    grab.is_gun = entry.flag("gun")
    grab.is_wheel = entry.flag("wheel") and not grab.is_gun
    grab.is_cup = entry.flag("kickable") and not grab.rail
    world.grabs.append(grab)
    if grab.reach is None and not grab.is_gun:
        _tie(world, grab, _first_load(world, entry), entry.length("length"))
        if entry.flag("kicked"):
            kick(world, grab)


def _read_rail(entry: Entry) -> Rail | None:
    length, offset = entry.length("moveLength", -1), entry.length("moveOffset", 0)
    if length <= 0:
        return None
    vertical = entry.flag("moveVertical")
    start = entry.at[vertical]
    return Rail(vertical, start - offset, start + (length - offset))


def _first_load(world: World, entry: Entry) -> Piece:
    if entry.flag("bindBulb") and world.bulbs:
        return world.bulbs[-1]
    if world.split:
        return world.left if entry.attributes.get("part") == "L" else world.right
    return world.candy


def _tie(world: World, grab: Grab, load: Piece, length: float) -> Rope:
    grab.rope = Rope(grab.at, load, length)
    if load not in world.bulbs:
        world.attachments += 1
    return grab.rope


def update_grabs(world: World) -> None:
    for grab in world.grabs:
        if grab.fading_for is not None:
            grab.fading_for += 1
        if grab.path:
            grab.follow(grab.path)
            grab.move_to(grab.at)
            if world.frame == 1:
                grab.first_at = grab.at
        if rope := grab.rope:
            if rope.cut_link is not None and rope.timer == 0:
                grab.rope = None
            else:
                rope.swing()
        elif grab.reach is not None:
            _try_to_catch(world, grab, grab.reach)


def _try_to_catch(world: World, grab: Grab, reach: float) -> None:
    candidates = world.pieces if world.split else [world.candy]
    for piece in candidates + world.free_bulbs if world.bulbs else candidates:
        if distance(grab.at, piece.at) <= reach:
            rope = _tie(world, grab, piece, reach)
            grab.reach = None
            if world.mouse.load and piece not in world.bulbs:
                rope.cut_at_load()
                world.attachments -= 2  # the game counts the cut, but not the catch
            return


def cut_rope(world: World, grab: Grab) -> bool:
    """Cut at the middle link. Gives whether there was a whole rope to cut."""
    if not grab.rope or grab.rope.is_cut:
        return False
    grab.rope.cut((len(grab.rope.masses) - 1) // 2)
    world.attachments -= 1
    return True


def slide(grab: Grab, x: float, y: float) -> None:
    """A rail takes the coordinate that it runs along, and the grab gets there in one jump."""
    if grab.rail:
        grab.move_to(grab.rail.stop(grab.at, y if grab.rail.vertical else x))


def fire_gun(world: World, grab: Grab) -> None:
    if grab.is_gun and not grab.fired:
        length = max(distance(grab.at, world.candy.at) - GUN_ALLOWANCE, GUN_ALLOWANCE)
        grab.rope, grab.fired, grab.reach = Rope(grab.at, world.candy, length), True, None


def kick(world: World, grab: Grab) -> None:
    if grab.is_cup and grab.rope and not grab.kicked:
        grab.kicked = True
        grab.rope.anchor.unpin()
        grab.rope.anchor.set_lightness(LOOSE_CUP_LIGHTNESS)
