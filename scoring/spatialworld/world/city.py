"""The outdoor worlds: CARLA's walker and car, and EmbodiedCity's drone. Nothing here collides.

The tasks give (x, y) with a heading from +x towards +y. In the worlds' frame that is the point (y, x) with
the same yaw.
"""

import math
from collections.abc import Iterator
from itertools import islice

from scoring.core.values import Record
from scoring.spatialworld import motion
from scoring.spatialworld.actions import Action
from scoring.spatialworld.actions.carla import UNSNAPPED_DRIVES
from scoring.spatialworld.geometry import Position
from scoring.spatialworld.goals.outdoor import Destination
from scoring.spatialworld.world.base import NO_EFFECT, Body, RefusedError, World
from scoring.spatialworld.world.camera import Camera, vertical_field
from scoring.spatialworld.world.plan import Point, ahead, bearing, turn_between
from scoring.spatialworld.world.things import at_height
from scoring.spatialworld.world.town import Place, Town

HOP, HOPS_TO_A_TURN, HOPS_OF_WARNING = 2.0, 25, 3
SAME_ENTRY, GENTLEST_TURN, BEST_TURN, SHARPEST_TURN = 5.0, 30, 60, 135
ACTIONS_A_PHASE = 3
RED_LIGHT = "The light is red. Wait for it to change."

DRIVES = ("FollowLane", "GoStraight", "TeleportForward", *UNSNAPPED_DRIVES)
CAR_TURNS = {"TeleportTurnRight": 1, "TurnRight": 1, "TeleportTurnLeft": -1, "TurnLeft": -1}


def plan_point(position: Position) -> Point:
    return position[1], position[0]


class CityWorld(World):
    town: Town | None = None

    def __init__(self, body: Body, goal: Destination) -> None:
        super().__init__(body)
        self.goal = [plan_point(corner) for corner in goal.corners]
        """The corners of the goal's area, or its one point."""
        self.goal_radius = goal.radius
        self.goal_height = 0.0
        self.lights_red = False

    def state(self) -> Record:
        y, x = self.body.at
        return {"position": {"x": x, "y": y, "z": self.body.height}}


class _Reckoned(CityWorld):
    def __init__(self, start: motion.Pose, goal: Destination) -> None:
        super().__init__(self._body_at(start), goal)
        self.pose = start

    def apply(self, action: Action) -> None:
        if not (action.metres or action.degrees or action.name == "Stop"):
            raise RefusedError(NO_EFFECT)
        self.pose = motion.advance(self.pose, action)
        self.body = self._body_at(self.pose)

    def _body_at(self, pose: motion.Pose) -> Body:
        return Body(plan_point(pose.position), pose.heading % 360)


class WalkerWorld(_Reckoned):
    def __init__(self, town: Town, start: motion.Pose, goal: Destination) -> None:
        super().__init__(start, goal)
        self.town = town

    @property
    def camera(self) -> Camera:
        return Camera(
            at_height(self.body.at, 1.7), self.body.yaw, 0, 1280, 720, vertical_field(60, 1280, 720)
        )


class DroneWorld(_Reckoned):
    """The task's z points down. The ground is not known, so a height can be below zero."""

    def __init__(self, start: motion.Pose, goal: Destination) -> None:
        super().__init__(start, goal)
        self.goal_height = -goal.corners[0][2]

    def _body_at(self, pose: motion.Pose) -> Body:
        return super()._body_at(pose)._replace(height=-pose.position[2])

    @property
    def camera(self) -> Camera:
        body = self.body
        return Camera(at_height(body.at, body.height), body.yaw, 0, 800, 600, vertical_field(90, 800, 600))

    def state(self) -> Record:
        return {"position": list(self.pose.position)}


class VehicleWorld(CityWorld):
    town: Town

    def __init__(self, town: Town, start: motion.Pose, goal: Destination) -> None:
        self.place = town.nearest_place(plan_point(start.position))
        super().__init__(Body(*town.lanes[self.place.lane].pose_at(self.place.station)), goal)
        self.town = town
        self.lights_red = bool(town.lights)
        self._unblocked = 0

    @property
    def camera(self) -> Camera:
        at = at_height(self._camera_point, 2.4)
        return Camera(at, self.body.yaw, 10, 800, 600, vertical_field(90, 800, 600))

    @property
    def _camera_point(self) -> Point:
        return ahead(self.body.at, self.body.yaw, 1.5)

    def act(self, action: Action, agent: int = 1) -> str | None:
        """Any action that a light does not stop takes time, even one that fails."""
        failure = super().act(action, agent)
        if failure != RED_LIGHT and self.town.lights:
            self._unblocked += 1
            self.lights_red = self._unblocked // ACTIONS_A_PHASE % 2 == 0
        return failure

    def apply(self, action: Action) -> None:
        if action.name in DRIVES:
            self.place = self._driven(max(0, math.ceil((action.metres or 0) / HOP)))
        elif action.name in CAR_TURNS:
            self.place = self._turned(CAR_TURNS[action.name])
        elif action.name in ("ChangeLaneLeft", "ChangeLaneRight"):
            lane = self.town.lanes[self.place.lane]
            if (beside := lane.left if action.name == "ChangeLaneLeft" else lane.right) is None:
                raise RefusedError("No lane on that side runs this way.")
            self.place = self.place._replace(lane=beside)
        elif action.name != "Stop":
            raise RefusedError(NO_EFFECT)
        self.body = Body(*self.town.lanes[self.place.lane].pose_at(self.place.station))

    def _hops(self, place: Place, count: int) -> Iterator[Place]:
        """A place, then each of the hops from it."""
        yield place
        for _ in range(count):
            yield (place := self.town.advanced(place, HOP))

    def _junction(self, place: Place) -> str | None:
        return self.town.lanes[place.lane].junction

    def _driven(self, hops: int) -> Place:
        places = list(self._hops(self.place, hops + HOPS_OF_WARNING))
        if self.lights_red and not self._junction(self.place) and any(map(self._junction, places)):
            light = self._next_light()
            if light is None or HOP < light < HOP * (hops + 1):
                raise RefusedError(RED_LIGHT)
        return places[hops]

    def _turned(self, side: int) -> Place:
        if self.lights_red and ((light := self._next_light()) is None or light > HOP):
            raise RefusedError(RED_LIGHT)
        junction = next(filter(None, map(self._junction, self._hops(self.place, HOPS_TO_A_TURN))), None)
        turns = self._exits(junction, side) if junction else {}
        if not turns:
            raise RefusedError("No road ahead turns off to that side.")
        last = min(turns, key=lambda index: abs(turns[index] - BEST_TURN))
        end = Place(last, self.town.lanes[last].length)
        beyond = islice(self._hops(end, HOPS_TO_A_TURN), 1, None)
        return next((place for place in beyond if not self._junction(place)), end)

    def _exits(self, junction: str, side: int) -> dict[int, float]:
        """The last lane of each way that turns to one side from where the car comes in, and by how much."""
        lanes = self.town.lanes
        entries = {index: lanes[index].points[0] for index in self.town.ways_through(junction)}
        nearest = min(
            entries.values(), key=lambda point: math.dist(point, self.body.at), default=self.body.at
        )
        ends = (
            self.town.last_of(i) for i, point in entries.items() if math.dist(point, nearest) <= SAME_ENTRY
        )
        turns = {index: side * turn_between(self.body.yaw, lanes[index].final_yaw) for index in ends}
        return {index: turn for index, turn in turns.items() if GENTLEST_TURN <= turn <= SHARPEST_TURN}

    def _next_light(self) -> float | None:
        """As the benchmark measures it: along the heading, however far to the side a light stands."""
        eye = self._camera_point
        gaps = (
            math.dist(eye, light) * math.cos(math.radians(bearing(eye, light) - self.body.yaw))
            for light in self.town.lights
        )
        return min((gap for gap in gaps if gap > 0), default=None)
