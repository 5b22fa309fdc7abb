"""The world of AI2-THOR and ProcTHOR: how its bodies move, and what they can reach."""

import math

from scoring.core.values import Record
from scoring.spatialworld.actions import Action
from scoring.spatialworld.aliases import thor_names
from scoring.spatialworld.world import thor_hands, thor_states
from scoring.spatialworld.world.base import NO_EFFECT, Body, RefusedError
from scoring.spatialworld.world.camera import Camera
from scoring.spatialworld.world.home import HomeWorld
from scoring.spatialworld.world.house import BODY_RADIUS, GRID, House, Obstacle, cell_of
from scoring.spatialworld.world.plan import ROUNDING, Point, ahead, between
from scoring.spatialworld.world.things import AFFORDANCES, Thing, Vector, at_height, in_plan

BODY_CENTRE, EYE_ABOVE_CENTRE = 0.9, 0.675
HIGHEST_PITCH, LOWEST_PITCH = -30, 60
OPEN_DOOR_REACH = 0.35
PARTNER_DISTANCE = 0.75

MOVES = {"MoveAhead": 0, "MoveRight": 90, "MoveBack": 180, "MoveLeft": 270}
TURNS = {"RotateRight": 1, "RotateLeft": -1}
TILTS = {"LookDown": 1, "LookUp": -1}


class ThorWorld(HomeWorld):
    unmodelled = frozenset({"PushObject", "PullObject", "ThrowObject", "DirectionalPush"})

    def __init__(self, house: House, reach: float = 1.0) -> None:
        super().__init__(house, Body(house.start, house.start_yaw, height=house.floor))
        self.reach = reach

    @property
    def camera(self) -> Camera:
        body = self.body
        eye = body.height + BODY_CENTRE + (0 if body.crouched else EYE_ABOVE_CENTRE)
        return Camera(at_height(body.at, eye), body.yaw, body.pitch, 800, 600)

    def add_partner(self) -> None:
        """Agent 2 starts beside agent 1, at the first place that leaves it room to step."""
        first = self.bodies[1]
        places = [
            _snapped(ahead(first.at, first.yaw + side, metres))
            for metres in (PARTNER_DISTANCE, 2 * GRID)
            for side in (0, 180, 270, 90)
        ]

        def comfort(place: Point) -> tuple[bool, bool]:
            cells, step = self.house.cells, ahead(place, first.yaw, GRID)
            free = cell_of(place) in cells if cells else self.house.lets_through((first.at, place))
            return free, self.house.lets_through((place, step))

        self.bodies[2] = Body(max(places, key=comfort), first.yaw, height=first.height)

    # Acting

    def apply(self, action: Action) -> None:
        if action.name in thor_hands.ACTIONS:
            thor_hands.ACTIONS[action.name](self, action)
        elif action.name in thor_states.CHANGES:
            thor_states.change(self, action)
        else:
            self.body = self._posed(action)
            thor_hands.carry(self)
        thor_states.run_appliances(self)

    def _posed(self, action: Action) -> Body:
        body, name, degrees = self.body, action.name, action.degrees or 0
        if name in MOVES:
            return body._replace(at=self._walked(body.yaw + MOVES[name], action.metres or 0))
        if name in TURNS:
            return body._replace(yaw=(body.yaw + TURNS[name] * degrees) % 360)
        if name in TILTS:
            if not HIGHEST_PITCH <= (pitch := body.pitch + TILTS[name] * degrees) <= LOWEST_PITCH:
                raise RefusedError("The camera tilts no further than 30° up and 60° down.")
            return body._replace(pitch=pitch)
        if name in ("Crouch", "Stand"):
            return body._replace(crouched=name == "Crouch")
        raise RefusedError(NO_EFFECT)

    def _walked(self, yaw: float, metres: float) -> Point:
        path = self.body.at, _snapped(ahead(self.body.at, yaw, metres))
        others = (Obstacle((body.at,), BODY_RADIUS) for n, body in self.bodies.items() if n != self.agent)
        if not self.house.lets_through(path, self.taken_away):
            raise self.blocked(path)
        if any(other.blocks(path) for other in others):
            raise RefusedError("You would bump into the other agent.")
        return path[1]

    # Seeing

    def is_hidden(self, thing: Thing) -> bool:
        for name in thing.parents:  # a plain loop, since every frame asks this of every object
            if (parent := self.things.get(name)) and parent.type in thor_hands.CONTAINERS and parent.is_shut:
                return True
        return thing.gone

    def reaches(self, thing: Thing) -> bool:
        if thing.id in self.body.held:
            return True
        here, centre = self.body.at, in_plan(thing.box.centre)
        if thing.box.footprint.distance_to(here) > self.reach_for(thing) + ROUNDING or self.is_hidden(thing):
            return False
        # A point on the box's very edge can lie in the wall behind it, so aim a little inside.
        aims = (between(in_plan(point), centre, 0.2) for point in self.camera.in_view(thing.box.points()))
        return any(not self.house.wall_between(here, aim) for aim in aims)

    @property
    def longest_reach(self) -> float:
        return max(self.reach, 1) + OPEN_DOOR_REACH + GRID

    def reach_for(self, thing: Thing) -> float:
        """An open door or drawer sticks out of its box."""
        sticks_out = (
            "isOpen" in thing.states and thing.type in thor_hands.CONTAINERS and "pickupable" not in thing.can
        )
        return self.reach + OPEN_DOOR_REACH * sticks_out

    def target(self, action: Action) -> Thing:
        """The nearest in reach, whatever its state."""
        name, any_form = action.objects[-1], action.name == "PickupObject"
        named = [
            thing
            for thing in self.things.values()
            if thing.type == name
            or (any_form and thing.type.startswith(name) and name in thor_names(thing.type))
        ]
        centre = self._centre
        return self.first_in_reach(name, sorted(named, key=lambda thing: math.dist(thing.position, centre)))

    @property
    def _centre(self) -> Vector:
        return at_height(self.body.at, self.body.height + BODY_CENTRE)

    def state(self) -> Record:
        held = [self.things[name] for body in self.bodies.values() for name in body.held]
        return {
            "objects": [_metadata(thing) for thing in self.things.values()],
            "inventoryObjects": [{"objectId": thing.id, "objectType": thing.type} for thing in held],
            "agent": {"position": list(self._centre)},
            "rooms": self.house.room_records(),
        }


def _snapped(point: Point) -> Point:
    column, row = cell_of(point)
    return column * GRID, row * GRID


def _metadata(thing: Thing) -> Record:
    return {
        "objectId": thing.id,
        "objectType": thing.type,
        "position": list(thing.position),
        "parentReceptacles": list(thing.parents),
        "fillLiquid": thing.liquid,
        **{state: state in thing.states for state in AFFORDANCES},
    }
