"""What there is to see in a world at one moment."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import Any, NamedTuple

from scoring.cutrope.draw import art, rare_art
from scoring.cutrope.engine import bouncers, bubbles, hats, lanterns, spikes, steam
from scoring.cutrope.engine.geometry import Box, Point, minus, plus, square, turned
from scoring.cutrope.engine.grabs import Grab
from scoring.cutrope.engine.paths import Prop
from scoring.cutrope.engine.pieces import Piece
from scoring.cutrope.engine.world import World
from scoring.drawing import Shape

PUFF_FRAMES = 8
ORIGIN = (0, 0)


class Layer(IntEnum):
    """From back to front."""

    GROUND = 0
    ROPES = 1
    PROPS = 2
    PIECES = 3
    BOXES = 4
    NUMBERS = 5


class Sprite(NamedTuple):
    """A piece of artwork by its recipe, so that equal ones are drawn and sent once."""

    paint: Callable[..., list[Shape]]
    arguments: tuple[Any, ...] = ()

    def shapes(self) -> list[Shape]:
        return self.paint(*self.arguments)


class Figure(NamedTuple):
    owner: Hashable
    """With the layer and the sprite's painter, it tells a figure from the rest from frame to frame."""
    layer: Layer
    sprite: Sprite
    at: Point = ORIGIN
    turn: float = 0


class Strand(NamedTuple):
    """A rope, or one of the parts of a severed one."""

    owner: Hashable
    points: list[Point]
    cut: bool


def strands(world: World) -> Iterator[Strand]:
    shown = [*world.pieces, *world.bulbs]
    for rope in world.ropes:
        parts = [[rope.anchor.at]]
        for upper, lower in pairwise(rope.masses):
            if not lower.link_to(upper):
                parts.append([])
            if lower is not rope.load or lower in shown:
                parts[-1].append(lower.at)
        for number, points in enumerate(parts if rope.load in shown else parts[:1]):
            if len(points) > 1:
                yield Strand((rope, number), points, rope.is_cut)


def figures(world: World) -> Iterator[Figure]:
    yield from _rare_things(world)
    yield from _goals(world)
    for number, grab in enumerate(world.grabs):
        yield from _grab(grab, f"R{number}")
    yield from _devices(world)
    yield from _pieces(world)
    for number, bubble in enumerate(world.bubbles):
        if not bubble.used:
            yield from _prop(bubble, Sprite(art.bubble), f"B{number}", (52, -52), square(bubbles.REACH))
        elif (piece := _carrier(world, bubble)) is not None:
            yield Figure(bubble, Layer.PIECES, Sprite(art.bubble), piece.at)
            yield _number(bubble, f"B{number}", plus(piece.at, (52, -52)))


def _carrier(world: World, bubble: bubbles.Bubble) -> Piece | None:
    return next((piece for piece in (*world.pieces, *world.bulbs) if piece.bubble is bubble), None)


def _number(owner: Hashable, label: str, at: Point) -> Figure:
    return Figure(owner, Layer.NUMBERS, Sprite(art.badge, (label,)), at)


def _box(owner: Hashable, box: Box, at: Point = ORIGIN, turn: float = 0) -> Figure:
    return Figure(owner, Layer.BOXES, Sprite(art.hit_box, (box,)), at, turn)


def _prop(
    prop: Prop, sprite: Sprite, label: str = "", beside: Point = (68, 44), box: Box | None = None
) -> Iterator[Figure]:
    yield Figure(prop, Layer.PROPS, sprite, prop.at, prop.angle)
    if prop.path:
        corners = prop.path.points
        yield Figure(prop, Layer.GROUND, Sprite(art.route, tuple(corners[:: len(corners) // 30 + 1])))
    if label:
        yield _number(prop, label, plus(prop.at, turned(beside, math.radians(prop.angle))))
    if box:
        yield _box(prop, box, prop.at, prop.angle)


def _bar(width: float, edges: Sequence[float]) -> Box:
    return -width / 2, edges[0], width / 2, edges[1]


def _goals(world: World) -> Iterator[Figure]:
    target = world.target
    mood = "fed" if world.eaten_in else "hungry" if target.awake else "asleep"
    yield from _prop(target, Sprite(art.target, (mood,)))
    yield _box(target, target.box)
    for star in world.stars:
        if star.collected:
            yield Figure(star, Layer.GROUND, Sprite(art.missing_star), star.at)
        else:
            yield from _prop(star, Sprite(art.star, (star.lit,)))
            yield _box(star, star.box)


def _grab(grab: Grab, label: str) -> Iterator[Figure]:
    if rail := grab.rail:
        ends = rail.stop(grab.at, rail.low), rail.stop(grab.at, rail.high)
        yield Figure(grab, Layer.GROUND, Sprite(art.rail, ends))
    if grab.reach is not None:
        yield Figure(grab, Layer.GROUND, Sprite(art.reach, (grab.reach,)), grab.at)
    if grab.is_wheel:
        yield Figure(grab, Layer.GROUND, Sprite(rare_art.wheel), grab.at)
    colour = "teal" if grab.reach is not None else "violet" if grab.is_gun or grab.is_cup else "brown"
    yield from _prop(grab, Sprite(art.peg, (colour,)))
    yield _number(grab, label, plus(grab.at, (42, -28)))


def _devices(world: World) -> Iterator[Figure]:
    for number, pump in enumerate(world.pumps):
        puffing = pump.last_puff is not None and world.frame - pump.last_puff < PUFF_FRAMES
        yield from _prop(pump, Sprite(art.pump, (puffing,)), f"P{number}", (0, 72))
    for number, hat in enumerate(world.hats):
        mouth = _bar(hats.MOUTH_WIDTH, hats.MOUTH_EDGES)
        yield from _prop(hat, Sprite(art.hat, (int(hat.group),)), f"H{number}", (0, 104), mouth)
    for number, bouncer in enumerate(world.bouncers):
        width = bouncer.shape[0]
        bar = _bar(width, bouncers.EDGES)
        yield from _prop(bouncer, Sprite(art.bouncer, (width,)), f"BN{number}", (0, 50), bar)
    if switch := world.gravity_switch:
        yield Figure(switch, Layer.PROPS, Sprite(art.gravity_switch), switch.at, 180 * world.upside_down)
        yield _number(switch, "G0", plus(switch.at, (48, -38)))


def _pieces(world: World) -> Iterator[Figure]:
    for piece in world.pieces:
        side = -1 if piece is world.left else 1
        sprite = Sprite(art.candy) if piece is world.candy else Sprite(art.lone_half, (side,))
        yield Figure(piece, Layer.PIECES, sprite, piece.at)
        yield _box(piece, piece.outline, minus(piece.box[:2], piece.outline[:2]))
        if world.hats or world.bouncers:  # which test a smaller square
            yield _box((piece, "touch"), square(hats.TOUCH), piece.at)
    for number, bulb in enumerate(world.bulbs):
        yield Figure(bulb, Layer.GROUND, Sprite(rare_art.light, (bulb.light_radius,)), bulb.at)
        yield Figure(bulb, Layer.PIECES, Sprite(rare_art.bulb), bulb.at)
        yield _number(bulb, f"LB{number}", plus(bulb.at, (-58, -36)))


def _rare_things(world: World) -> Iterator[Figure]:
    for number, belt in enumerate(world.belts):
        sprite = Sprite(rare_art.belt, (belt.length, belt.width, belt.manual))
        yield Figure(belt, Layer.GROUND, sprite, belt.at, belt.angle)
        yield _number(belt, f"CV{number}", belt.start)
    for number, disc in enumerate(world.discs):
        yield Figure(disc, Layer.GROUND, Sprite(rare_art.disc, (disc.radius,)), disc.at, disc.angle)
        yield _number(disc, f"RC{number}", plus(disc.at, (0, 36)))
    for number, row in enumerate(world.spikes):
        bar = _bar(row.width, spikes.EDGES)
        yield from _prop(row, Sprite(rare_art.spikes, (row.width,)), f"S{number}", (0, 50), bar)
    for number, pipe in enumerate(world.pipes):
        height = steam.HEIGHTS[pipe.setting] * pipe.scale
        yield from _prop(pipe, Sprite(rare_art.pipe, (pipe.scale, height)), f"V{number}")
    for number, ghost in enumerate(world.ghosts):
        yield Figure(ghost, Layer.GROUND, Sprite(rare_art.ghost, (ghost.form is None,)), ghost.at)
        yield _number(ghost, f"GH{number}", plus(ghost.at, (-62, -44)))
    for number, lantern in enumerate(world.lanterns.all):
        yield from _prop(lantern, Sprite(rare_art.lantern, (world.lanterns.holding,)), f"L{number}")
        yield Figure(lantern, Layer.BOXES, Sprite(art.hit_circle, (lanterns.REACH,)), lantern.at)
    for number, hole in enumerate(world.mouse.holes):
        yield from _prop(hole, Sprite(rare_art.hole, (hole is world.mouse.hole,)), f"M{number}", (70, 24))
        yield Figure(hole, Layer.BOXES, Sprite(art.hit_circle, (hole.reach,)), hole.at)
