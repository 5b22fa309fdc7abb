"""The meshes of a house's objects, where they stand."""

from collections.abc import Container
from functools import cache, lru_cache, partial
from itertools import compress

import numpy as np

from scoring.spatialworld.view import recesses
from scoring.spatialworld.view.mesh import Array, Mesh, axes
from scoring.spatialworld.view.shapes.build import Hole, build
from scoring.spatialworld.view.shapes.parts import Fit
from scoring.spatialworld.view.stance import Stance, kind_of, stance_of, standing_places
from scoring.spatialworld.world.house import House
from scoring.spatialworld.world.plan import Bounds, bearing
from scoring.spatialworld.world.things import Thing, at_height, in_plan

_STATE_WORDS = {
    "isOpen": "open",
    "isToggled": "on",
    "isBroken": "broken",
    "isCooked": "cooked",
    "isDirty": "dirty",
    "isFilledWithLiquid": "filled",
    "isUsedUp": "used up",
}
# AI2-THOR models these as part of the room, so their yaw says nothing about their front.
ARBITRARY_YAW = frozenset(
    {
        "cabinet",
        "drawer",
        "countertop",
        "shelf",
        "window",
        "blinds",
        "curtains",
        "mirror",
        "showerhead",
        "bed",
    }
)
TABLES = frozenset({"desk", "kitchentable"})


def state_words(thing: Thing) -> list[str]:
    return [word for state, word in _STATE_WORDS.items() if state in thing.states]


class Furnishing:
    """Remembers what follows from the house as it first stood, so that nothing shifts from step to step."""

    def __init__(self, house: House, has_yaws: bool) -> None:
        self._house, self._has_yaws = house, has_yaws
        self._places_in = cache(partial(standing_places, house))
        self._originals = {thing.id: thing for thing in house.things}
        self._footprints = np.reshape([thing.box.footprint for thing in house.things], (-1, 4)).T
        self._stances: dict[tuple[object, ...], Stance] = {}
        self._holes: dict[str, tuple[Hole, ...]] = {}
        self.mesh = lru_cache(maxsize=1024)(self._mesh)

    def original(self, thing: Thing) -> Thing:
        return self._originals.get(thing.id, thing)

    def has_moved(self, thing: Thing) -> bool:
        return thing.id not in self._originals or self._originals[thing.id].box != thing.box

    def stance(self, thing: Thing) -> Stance:
        if (key := (thing.id, thing.box.size)) not in self._stances:
            self._stances[key] = self._stance(self.original(thing))
        return self._stances[key]

    def _mesh(self, thing: Thing) -> Mesh:
        (yaw, size), bottom = self.stance(thing), thing.box.low[1]
        loads = () if self.has_moved(thing) else self._loads(thing)
        levels = sorted({round((load.box.low[1] - bottom) / size[1] - 0.002, 3) for load in loads})
        states = {*state_words(thing), *(["shut"] if thing.is_shut else []), *filter(None, [thing.liquid])}
        fit = Fit(size, frozenset(states), tuple(levels), round(bottom - self._house.floor, 3))
        mesh = build(kind_of(thing), fit, self._holes_in(thing))
        return mesh.placed(at_height(in_plan(thing.box.centre), bottom), axes(yaw))

    def _loads(self, holder: Thing) -> list[Thing]:
        """What first rested on or in an object, listed as such or not, but not what is built into it."""
        area, bottom, top = holder.box.footprint, holder.box.low[1], holder.box.high[1]

        def lies_within(one: Thing) -> bool:
            loose = "pickupable" in one.can and "pickupable" not in holder.can and not one.parents
            return loose and area.holds(in_plan(one.box.centre)) and bottom < one.box.low[1] < top

        near = (one for one in self.near(holder, 0.05) if kind_of(one) not in recesses.BUILT_IN)
        return [one for one in near if holder.id in one.parents or lies_within(one)]

    def _stance(self, thing: Thing) -> Stance:
        kind, here = kind_of(thing), in_plan(thing.box.centre)
        known = self._has_yaws and not (self._house.cells and kind in ARBITRARY_YAW)
        stance = stance_of(thing, self._places_round(thing), known)
        if kind == "chair" and not known and (tables := self.near(thing, 0.4, TABLES)):
            towards = bearing(here, tables[0].box.footprint.grown(-0.3).nearest(here))
            return stance._replace(yaw=90 * round(towards / 90))
        if kind == "cabinet":  # its box often reaches through the worktop
            for counter in self.near(thing, -0.05, {"countertop"}):
                if (
                    abs(excess := thing.box.high[1] - counter.box.high[1] + recesses.WORKTOP)
                    < 0.15
                    < stance.size[1]
                ):
                    width, height, depth = stance.size
                    return stance._replace(size=(width, height - max(excess, 0), depth))
        return stance

    def _places_round(self, thing: Thing) -> Array:
        return self._places_in(self._house.room_at(in_plan(thing.box.centre)) or self._house.rooms[0])

    def near(self, thing: Thing, margin: float, kinds: Container[str] | None = None) -> list[Thing]:
        """The other objects that first stood within a margin of this one, in plan."""
        area, (west, south, east, north) = thing.box.footprint.grown(margin), self._footprints
        overlaps = (west < area.east) & (area.west < east) & (south < area.north) & (area.south < north)
        near = compress(self._house.things, overlaps.tolist())
        return [one for one in near if one.id != thing.id and (kinds is None or kind_of(one) in kinds)]

    def _floor_within(self, host: Thing, near: list[Thing]) -> list[Bounds]:
        if kind_of(host) == "countertop" and not self._house.cells:
            return recesses.floor_between_arms(host, self._house.walls, self._loads(host))
        return recesses.floor_within(host, self._places_round(host), near)

    def _holes_in(self, host: Thing) -> tuple[Hole, ...]:
        if kind_of(host) not in recesses.GUESTS:
            return ()
        if host.id not in self._holes:
            near = self.near(host, 0.05)
            cornered = kind_of(host) in recesses.CORNERED and self.stance(host).yaw % 90 == 0
            floor = self._floor_within(host, near) if cornered else []
            cuts = [
                (area, self._house.floor - recesses.FAR, self._house.floor + recesses.FAR) for area in floor
            ]
            cuts += [
                recesses.room_for(host, one, self.stance(one))
                for one in near
                if kind_of(one) in recesses.GUESTS[kind_of(host)] and one.box.low[1] < host.box.high[1]
            ]
            self._holes[host.id] = tuple(recesses.holes(host, self.stance(host), cuts))
        return self._holes[host.id]
