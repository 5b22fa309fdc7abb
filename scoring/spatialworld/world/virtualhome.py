"""The world of VirtualHome: a body that slides along furniture, with two hands."""

import math
from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from scoring.core.values import Record
from scoring.spatialworld.actions import Action
from scoring.spatialworld.actions.virtualhome import PUT_HELD
from scoring.spatialworld.world.base import Body, RefusedError
from scoring.spatialworld.world.camera import Camera
from scoring.spatialworld.world.home import HomeWorld, changed, refusal
from scoring.spatialworld.world.house import BODY_RADIUS, House
from scoring.spatialworld.world.plan import ROUNDING, Bounds, Point, ahead, bearing
from scoring.spatialworld.world.things import Thing, Vector, at_height, in_plan, shifted

EYE_HEIGHT, EYE_AHEAD, STEEPEST_PITCH = 1.8, 0.15, 60
NOMINAL_STRIDE, STRIDE, SHORTFALL = 0.25, 0.75, 0.05
"""The benchmark calls a stride 0.25 m, but its golden walks only work if it is about three times that."""
CLOSE, BODY_HALF_WIDTH = 1.3, 0.5
HANDS, HAND_HEIGHT, FROM_EDGE = 2, 1.1, 0.15
CHARACTER = 0

CONTAINERS = ("fridge", "microwave", "dishwasher", "cabinet", "kitchencabinet", "bathroomcabinet")
CHANGES = {
    "Open": ("isOpen", True),
    "Close": ("isOpen", False),
    "SwitchOn": ("isToggled", True),
    "SwitchOff": ("isToggled", False),
}
TURNS = {"TurnRight": 1, "TurnLeft": -1}
TILTS = {"LookDown": 1, "LookUp": -1}


class VirtualHomeWorld(HomeWorld):
    unmodelled = frozenset({"Sit", "Drink", "Touch", "LookAt"})

    def __init__(self, house: House, body: Body) -> None:
        super().__init__(house, body)
        self.bound: dict[str, str] = {}
        """For each type that has been handled, the id of the one object that it means from then on."""

    def fork(self) -> Self:
        twin = super().fork()
        twin.bound = dict(self.bound)
        return twin

    @property
    def camera(self) -> Camera:
        body = self.body
        return Camera(
            at_height(ahead(body.at, body.yaw, EYE_AHEAD), EYE_HEIGHT), body.yaw, body.pitch, 640, 480
        )

    # Acting

    def apply(self, action: Action) -> None:
        body, name, degrees = self.body, action.name, action.degrees or 0
        if name == "WalkForward":
            self.body = body._replace(at=self._walked(action.metres or NOMINAL_STRIDE))
        elif name in TURNS:
            self.body = body._replace(yaw=(body.yaw + TURNS[name] * degrees) % 360)
        elif name in TILTS:
            pitch = body.pitch + TILTS[name] * degrees
            self.body = body._replace(pitch=min(max(pitch, -STEEPEST_PITCH), STEEPEST_PITCH))
        elif name in CHANGES:
            self._handled(changed(self.target(action), *CHANGES[name]))
        elif name == "Grab":
            self._grab(self.target(action))
        elif name in ("PutBack", "PutIn"):
            self._put(action)
        elif name == PUT_HELD:
            self._put(self.putting(action.objects[0]))
        hand = at_height(self.body.at, HAND_HEIGHT)
        self.update(*(_centred(thing, hand) for thing in self.held))

    def _handled(self, *things: Thing) -> None:
        self.update(*things)
        self.bound.update((thing.type, thing.id) for thing in things)

    def _grab(self, thing: Thing) -> None:
        if len(self.held) == HANDS:
            raise RefusedError("Both hands are full. Put something down first.")
        self._handled(replace(changed(thing, "isPickedUp", True), parents=()))
        self.body = self.body._replace(held=(*self.body.held, thing.id))

    def putting(self, target: str) -> Action:
        """The action that puts the object last picked up into a type that opens, or else on top of it."""
        opens = any(thing.type == target and "openable" in thing.can for thing in self.things.values())
        return Action(
            "PutIn" if opens else "PutBack", (self.held[-1].type if self.held else "nothing", target)
        )

    def _put(self, action: Action) -> None:
        thing = next((thing for thing in self.held if thing.type == action.objects[0]), None)
        if thing is None:
            raise RefusedError("Nothing of that type is held.")
        if (holder := self.target(action)).id == thing.id:
            raise refusal(holder, "cannot hold itself")
        if action.name == "PutBack":
            spot = holder.box.footprint.grown(
                -min(FROM_EDGE, *(side / 2 for side in in_plan(holder.box.size)))
            )
            centre = at_height(spot.nearest(self.body.at), holder.box.high[1] + thing.box.size[1] / 2)
        elif holder.is_shut:
            raise refusal(holder, "is closed")
        else:
            centre = holder.box.centre
        placed = _centred(thing, centre).with_state("isPickedUp", False)
        self._handled(replace(placed, parents=(holder.id,)), holder)
        self.body = self.body._replace(held=tuple(name for name in self.body.held if name != thing.id))

    def _walked(self, nominal: float) -> Point:
        here = self.body.at
        for _ in range(round(nominal / NOMINAL_STRIDE)):
            landing = self._free_point_near(ahead(here, self.body.yaw, STRIDE))
            if landing and not self.house.wall_between(here, landing):
                here = landing
        if math.dist(here, self.body.at) < nominal - SHORTFALL:
            raise self.blocked((here, ahead(here, self.body.yaw, STRIDE)))
        return here

    def _free_point_near(self, aim: Point) -> Point | None:
        """Walls and furniture here are all upright rectangles, which leaves few points to try."""
        nearby = Bounds(*aim, *aim).grown(2 * STRIDE)
        blocks = [
            Bounds.around(one.outline) for bounds, one in self.house.barriers if bounds.overlaps(nearby)
        ]
        rooms = [Bounds.around(room.outline).grown(SHORTFALL) for room in self.house.rooms]
        for point in sorted(_landings(aim, blocks), key=lambda point: math.dist(point, aim)):
            clear = all(block.distance_to(point) >= BODY_RADIUS - ROUNDING for block in blocks)
            if clear and nearby.holds(point) and any(room.holds(point) for room in rooms):
                return point
        return None

    # Seeing

    @property
    def longest_reach(self) -> float:
        return CLOSE + BODY_HALF_WIDTH + ROUNDING

    def is_hidden(self, thing: Thing) -> bool:
        x, y, z = thing.box.centre
        return any(
            parent.box.footprint.holds((x, z)) and parent.box.low[1] <= y <= parent.box.high[1]
            for parent in self.parents_of(thing)
            if parent.type in CONTAINERS and parent.is_shut
        )

    def reaches(self, thing: Thing) -> bool:
        if thing.id in self.body.held:
            return True
        here = self.body.at
        body = Bounds(*here, *here).grown(BODY_HALF_WIDTH)
        gap = min(thing.box.footprint.distance_to(here), body.distance_to(in_plan(thing.box.centre)))
        if gap > CLOSE or self.is_hidden(thing):
            return False
        camera = self.camera
        eye = in_plan(camera.position)
        # Switches and pictures are set into the wall, so the line of sight stops short of them.
        points = map(in_plan, camera.in_view(thing.box.points()))
        return any(
            not self.house.wall_between(eye, ahead(point, bearing(point, eye), 0.1)) for point in points
        )

    def target(self, action: Action) -> Thing:
        name, here = action.objects[-1], self.body.at
        if name in self.bound:
            return self.first_in_reach(name, [self.things[self.bound[name]]])
        named = [thing for thing in self.things.values() if thing.type == name]
        return self.first_in_reach(
            name, sorted(named, key=lambda thing: math.dist(in_plan(thing.position), here))
        )

    def state(self) -> Record:
        things, words = self.things.values(), {"isOpen": "OPEN", "isToggled": "ON"}
        relations = [(thing.id, "ON", parent) for thing in things for parent in thing.parents]
        relations += [(str(CHARACTER), "HOLDS_RH", name) for name in self.body.held]
        return {
            "character_id": CHARACTER,
            "nodes": [
                {
                    "id": int(thing.id),
                    "class_name": thing.type,
                    "states": [word for state, word in words.items() if state in thing.states],
                }
                for thing in things
            ],
            "edges": [{"from_id": int(a), "relation_type": how, "to_id": int(b)} for a, how, b in relations],
            "bound_instances": {name: int(number) for name, number in self.bound.items()},
        }


def _centred(thing: Thing, centre: Vector) -> Thing:
    return thing.moved(shifted(centre, thing.box.centre, -1))


def _landings(aim: Point, blocks: list[Bounds]) -> Iterator[Point]:
    """The aim, and the points at which a body would come to rest against sides and corners."""
    margins = [block.grown(BODY_RADIUS) for block in blocks]
    xs = sorted({aim[0], *(x for margin in margins for x in (margin.west, margin.east))})
    zs = sorted({aim[1], *(z for margin in margins for z in (margin.south, margin.north))})
    yield from ((x, z) for x in xs for z in zs)
    for block in blocks:
        yield from (ahead(corner, bearing(corner, aim), BODY_RADIUS) for corner in block.corners)
