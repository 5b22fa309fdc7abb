"""The stages of a candy's journey. Each adds things and moves to a draft, and leaves the candy flying free.

An opening hangs the candy up. The other stages put something in the way that the candy is already going.
"""

import math
from collections.abc import Callable
from random import Random

from scoring.cutrope.engine.entries import Kind
from scoring.cutrope.engine.geometry import Point, distance, minus, plus, turned
from scoring.cutrope.engine.ropes import SEGMENT
from scoring.cutrope.practice.draft import BOTTOM, LEFT, RIGHT, TOP, Draft, level_units, require
from scoring.cutrope.practice.plans import puffs

Stage = Callable[[Draft, Random], Draft]
MIDDLE = (LEFT + RIGHT) / 2


def _towards(at: Point, degrees: float, length: float) -> Point:
    """Degrees run clockwise from the right, as in a level file."""
    return plus(at, turned((length, 0), math.radians(degrees)))


def _inwards(at: Point) -> int:
    return 1 if at[0] < MIDDLE else -1


def _tied(draft: Draft, piece: Point, lean: float, length: float, **attributes: object) -> Draft:
    """Add a taut rope that leans so many degrees to the right of straight up."""
    grab = _towards(piece, lean - 90, length)
    return draft.adding(Kind.GRAB, grab, length=level_units(length - SEGMENT), radius=-1, **attributes)


def _hung(draft: Draft, random: Random, *leans: float) -> tuple[Draft, Point]:
    candy = random.uniform(LEFT + 60, RIGHT - 60), random.uniform(220, 480)
    draft = draft.adding(Kind.CANDY, candy)
    for lean in leans:
        draft = _tied(draft, candy, lean, random.uniform(170, 330))
    return draft, candy


def _with_pump(draft: Draft, random: Random, candy: Point) -> Draft:
    side = _inwards(candy) if abs(candy[0] - MIDDLE) < 150 else random.choice((-1, 1))
    place = candy[0] - side * random.uniform(140, 240), candy[1] + random.uniform(-25, 25)
    return draft.adding(Kind.PUMP, place, angle=0 if side > 0 else 180)


# Openings


def drop(draft: Draft, random: Random) -> Draft:
    return _hung(draft, random, 0)[0].doing("cut_rope 0", after=30)


def swing(draft: Draft, random: Random) -> Draft:
    draft, _ = _hung(draft, random, random.choice((-1, 1)) * random.uniform(35, 70))
    return draft.doing("cut_rope 0", after=random.randint(35, 110))


def two_ropes(draft: Draft, random: Random) -> Draft:
    draft, _ = _hung(draft, random, -random.uniform(20, 70), random.uniform(20, 70))
    return _cut_in_turn(draft, random, 2)


def three_ropes(draft: Draft, random: Random) -> Draft:
    draft, _ = _hung(
        draft, random, -random.uniform(50, 100), random.uniform(-20, 20), random.uniform(50, 100)
    )
    return _cut_in_turn(draft, random, 3)


def _cut_in_turn(draft: Draft, random: Random, ropes: int) -> Draft:
    for rope in random.sample(range(ropes), ropes):
        draft = draft.doing(f"cut_rope {rope}", after=random.randint(35, 80))
    return draft


def pumped(draft: Draft, random: Random) -> Draft:
    draft, candy = _hung(draft, random, 0)
    draft = _with_pump(draft, random, candy).doing(puffs(0, random.randint(1, 3)), after=40)
    return draft.doing("cut_rope 0", after=random.randint(25, 90))


def railed(draft: Draft, random: Random) -> Draft:
    candy = random.uniform(LEFT + 40, RIGHT - 40), random.uniform(300, 440)
    side, length = _inwards(candy), level_units(random.uniform(130, 230))
    rail = {"moveLength": length, "moveOffset": 0 if side > 0 else length}
    draft = _tied(draft.adding(Kind.CANDY, candy), candy, 0, random.uniform(230, 330), **rail)
    end = candy[0] + side * 999
    return draft.doing(f"move_grab 0 {end:.0f}", after=30).doing("cut_rope 0", after=random.randint(40, 120))


def halves(draft: Draft, random: Random) -> Draft:
    """Each half hangs between an outer and an inner rope. They meet once the outer ones are cut."""
    middle, height = MIDDLE + random.uniform(-50, 50), random.uniform(240, 380)
    spread, length = random.uniform(150, 200), random.uniform(200, 260)
    for side, kind, part in ((-1, Kind.LEFT_HALF, "L"), (1, Kind.RIGHT_HALF, "R")):
        half = middle + side * spread, height
        inner_lean = -side * math.degrees(math.asin((spread - random.uniform(38, 60)) / length))
        draft = _tied(draft.adding(kind, half), half, side * random.uniform(20, 45), 150, part=part)
        draft = _tied(draft, half, inner_lean, length, part=part)
    first, second = random.sample((0, 2), 2)
    draft = draft.doing(f"cut_rope {first}", after=30).doing(
        f"cut_rope {second}", after=random.randint(10, 70)
    )
    draft = draft.doing("cut_rope 1,3", after=random.randint(70, 120))
    require(draft.now < len(draft.path) and draft.play.world.candy in draft.play.places[draft.now])
    return draft


# Stages on the way


def catch(draft: Draft, random: Random) -> Draft:
    draft, candy = draft.ahead(random, 22, 55)
    radius, number = random.randrange(45, 70, 5), draft.count(Kind.GRAB)
    grab = candy[0] + _inwards(candy) * random.uniform(95, 125), candy[1]
    draft = draft.adding(Kind.GRAB, grab, radius=radius)
    return draft.doing(f"cut_rope {number}", after=random.randint(40, 110))


def bubble(draft: Draft, random: Random) -> Draft:
    draft, candy = draft.ahead(random, 25, 60)
    return draft.adding(Kind.BUBBLE, candy).doing("pop_bubble", after=random.randint(90, 150))


def blown_bubble(draft: Draft, random: Random) -> Draft:
    draft, candy = draft.ahead(random, 25, 60)
    draft, candy = draft.adding(Kind.BUBBLE, candy).ahead(random, 60, 110)
    number = draft.count(Kind.PUMP)
    draft = _with_pump(draft, random, candy).doing(puffs(number, random.randint(1, 3)), after=0)
    return draft.doing("pop_bubble", after=random.randint(40, 90))


def hats(draft: Draft, random: Random) -> Draft:
    moved, candy = draft.ahead(random, 25, 60)
    back_x, back_y = minus(draft.path[moved.now - 1], candy)
    facing = 45 * round(math.degrees(math.atan2(back_y, back_x)) / 45) % 360
    way_out = random.uniform(LEFT, RIGHT), random.uniform(TOP + 100, BOTTOM - 200)
    require(distance(way_out, candy) > 280)
    out_facing = random.choice((270, 315, 0, 90) if _inwards(way_out) > 0 else (270, 225, 180, 90))
    group = draft.count(Kind.HAT) // 2
    moved = moved.adding(Kind.HAT, candy, angle=facing, group=group)
    return moved.adding(Kind.HAT, way_out, angle=out_facing, group=group).ahead(random, 5, 6)[0]


def bounce(draft: Draft, random: Random) -> Draft:
    draft, candy = draft.ahead(random, 28, 65)
    return draft.adding(Kind.BOUNCER, candy, size=1, angle=_inwards(candy) * random.randrange(10, 40, 5))


def gravity(draft: Draft, random: Random) -> Draft:
    if not draft.count(Kind.GRAVITY_SWITCH):
        draft = draft.adding(Kind.GRAVITY_SWITCH, (random.choice((LEFT, RIGHT)), BOTTOM))
    return draft.doing("toggle_gravity", after=random.randint(15, 70))
