"""The holes in large furniture. Its box also holds drawers, sinks and, round a corner, open floor."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from scoring.spatialworld.view.mesh import Array, axes
from scoring.spatialworld.view.shapes.appliances import SINK_DEPTH
from scoring.spatialworld.view.shapes.build import Hole
from scoring.spatialworld.view.shapes.furniture import SEAT_DEPTH
from scoring.spatialworld.view.stance import Stance, kind_of
from scoring.spatialworld.world.plan import Bounds, Segment, ahead
from scoring.spatialworld.world.things import Thing, at_height, in_plan

SINKS = frozenset({"sink", "sinkbasin"})
BUILT_IN = SINKS | {"drawer", "closetdrawer", "cabinet", "shelf", "dishwasher", "stove", "fridge", "safe"}
TUCKED_IN = frozenset({"garbagecan", "laundryhamper", "stool", "footstool", "chair"})
CORNERED = frozenset({"countertop", "sofa", "desk", "bathtub"})
"""These may run round a corner."""
GUESTS = {
    **dict.fromkeys(("countertop", "kitchencounter", "bathroomcounter"), BUILT_IN | TUCKED_IN),
    **dict.fromkeys(("dresser", "tvstand", "nightstand", "shelvingunit", "closet", "stoveburner"), BUILT_IN),
    **dict.fromkeys(("desk", "sidetable", "coffeetable", "diningtable", "bed", "sofa", "bathtub"), BUILT_IN),
    **dict.fromkeys(("cabinet", "drawer"), SINKS),
}
"""For each kind of host, the kinds for which it makes room."""
ELBOW_ROOM = 0.32  # metres from a standing place to the furniture round it
LEDGE = 0.5  # a narrower strip of furniture beside open floor is not really there
FAR = 9.0
WORKTOP = 0.036  # metres thick
ARM = 0.6  # the depth of a counter


def floor_within(host: Thing, places: Array, neighbours: Sequence[Thing]) -> list[Bounds]:
    """The open floor inside the box of something shaped like an L or a U."""
    area = host.box.footprint
    if min(area.width, area.depth) < 2 * LEDGE:
        return []
    inner = area.grown(-0.12)
    x, z = places.T
    inside = places[(x > inner.west) & (x < inner.east) & (z > inner.south) & (z < inner.north)].tolist()
    if kind_of(host) == "sofa" and min(area.width, area.depth) > 1.5 * SEAT_DEPTH:
        tables = (one.box.footprint.centre for one in neighbours if kind_of(one) == "coffeetable")
        if inside := inside or list(filter(inner.holds, tables)):
            return [_before_corner_sofa(area, Bounds.around(inside))]
    if not inside:
        return []
    core = Bounds.around(inside)
    carried = [one.box.footprint for one in neighbours if host.id in one.parents or kind_of(one) in BUILT_IN]
    if any(core.holds(footprint.centre) for footprint in carried):
        return [Bounds(x, z, x, z).grown(ELBOW_ROOM) for x, z in inside]
    sides = zip(core, area, (-1, -1, 1, 1), strict=True)
    notch = Bounds(*(_notch_side(*side) for side in sides))
    for footprint in carried:
        if notch.overlaps(footprint) and area.holds(footprint.centre):
            notch = _clear_of(notch, footprint, core)
    return [notch]


def floor_between_arms(counter: Thing, walls: Sequence[Segment], loads: Sequence[Thing]) -> list[Bounds]:
    """The open floor in the box of a ProcTHOR counter. It has arms along walls, and wherever it has loads."""
    area = counter.box.footprint
    if min(area.width, area.depth) < 2 * LEDGE:
        return []
    (x, z), lines = area.centre, shapely.multilinestrings(walls)
    middles = shapely.points([(area.west, z), (x, area.south), (area.east, z), (x, area.north)])
    # For the west, south, east and north side: how deep its arm is, and how far each load lies from it.
    depths = np.where(shapely.distance(middles, lines) < LEDGE / 2, ARM, -1.0)
    places = np.reshape([load.box.footprint.centre for load in loads], (-1, 2))
    gaps = np.abs(np.tile(places, 2) - area) + 0.05
    while len(gaps := gaps[(gaps > depths).all(axis=1)]):
        served = (gaps <= 1.5 * ARM).sum(axis=0) + 0.5 * (depths > 0) * (gaps <= 1.5 * ARM).any(axis=0)
        side = served.argmax() if served.any() else gaps.min(axis=0).argmin()
        depths[side] = max(ARM, gaps[:, side].min())
    notch = Bounds(*(area + depths * (1, 1, -1, -1)).tolist())
    return [notch] if (depths > 0).any() and min(notch.width, notch.depth) > 0 else []


def _notch_side(floor: float, edge: float, outwards: int) -> float:
    """Given how far the standing places go towards one edge of the box."""
    if (gap := abs(edge - floor)) < LEDGE:
        return edge + outwards
    return edge - outwards * max(gap - ELBOW_ROOM, LEDGE)


def _before_corner_sofa(area: Bounds, core: Bounds) -> Bounds:
    """The seats run along the two sides that are farther from the open floor."""
    seats, beyond = area.grown(-SEAT_DEPTH), area.grown(1)
    x = beyond.west if core.centre[0] < area.centre[0] else beyond.east
    z = beyond.south if core.centre[1] < area.centre[1] else beyond.north
    return Bounds.around([*seats.corners, *core.grown(0.15).corners, (x, z)])


def _clear_of(notch: Bounds, footprint: Bounds, core: Bounds) -> Bounds:
    smaller = [
        notch._replace(west=footprint.east),
        notch._replace(east=footprint.west),
        notch._replace(south=footprint.north),
        notch._replace(north=footprint.south),
    ]
    fitting = (one for one in smaller if all(map(one.holds, core.corners)))
    return max(fitting, key=lambda one: one.width * one.depth, default=notch)


def room_for(host: Thing, fitting: Thing, stance: Stance) -> tuple[Bounds, float, float]:
    """The area and the heights to cut away so that something built in shows."""
    area, bottom, top = fitting.box.footprint, fitting.box.low[1], fitting.box.high[1]
    if kind_of(fitting) in SINKS:
        return area.grown(-0.015), min(bottom, top - SINK_DEPTH), top + FAR
    if kind_of(fitting) in TUCKED_IN:
        return area.grown(0.15), bottom - FAR, host.box.high[1] - 0.05
    worktop = host.box.high[1] - WORKTOP
    under_worktop = top < host.box.high[1] + 0.03
    if kind_of(fitting) == "shelf":  # its box may or may not include the space above the board
        top, under_worktop = max(top, bottom + 0.22), bottom < worktop
    if under_worktop:
        top = min(top, worktop)
    swept = [*area.corners, *(ahead(corner, stance.yaw, 0.45) for corner in area.corners)]
    return Bounds.around(swept), bottom, top


def holes(host: Thing, stance: Stance, cuts: Sequence[tuple[Bounds, float, float]]) -> Iterator[Hole]:
    """Areas and heights in the world, as fractions of the host's own box."""
    foot = at_height(in_plan(host.box.centre), host.box.low[1])
    for area, bottom, top in cuts:
        corners = [at_height(corner, height) for corner in area.corners for height in (bottom, top)]
        own = np.subtract(corners, foot) @ axes(stance.yaw).T / stance.size + (0.5, 0, 0.5)
        x, y, z = zip(own.min(axis=0).tolist(), own.max(axis=0).tolist(), strict=True)
        yield x, y, z
