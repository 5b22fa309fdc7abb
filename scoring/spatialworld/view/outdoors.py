"""The view from a walker, a car or a drone. No buildings are known, so none are drawn."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from scoring.spatialworld.geometry import nearest_point
from scoring.spatialworld.view.mesh import Array, Finish, Mesh, block, joined, painted, sheet
from scoring.spatialworld.view.shapes.build import build
from scoring.spatialworld.view.shapes.parts import WHITE, YELLOW, Fit
from scoring.spatialworld.view.signs import GOAL
from scoring.spatialworld.view.view import Marker, Pinhole, Solid, View
from scoring.spatialworld.world.city import CityWorld, VehicleWorld
from scoring.spatialworld.world.plan import Bounds, Point, ahead
from scoring.spatialworld.world.things import at_height
from scoring.spatialworld.world.town import DRIVING, Lane, Town

GRASS, FIELD, ASPHALT, PAVING, KERB = "#93b874", "#a9bfa0", "#5d626b", "#c9c5bb", "#a3a099"
HORIZON, ROAD_RANGE = 20_000.0, 260.0
TOWN_VISIBILITY, SKY_VISIBILITY = 260.0, 700.0
KERB_HEIGHT, PAINT, LINE_WIDTH, DASH = 0.12, 0.006, 0.14, 3.0
TRAFFIC_LIGHT = (0.55, 4.4, 0.55)
STOREY = 5.0  # metres: a band of the mast under a drone's goal
GROUND_STEP = 50.0


def outdoor_view(world: CityWorld, goal_picture: bytes | None) -> View:
    return _street(world, world.town, goal_picture) if world.town else _sky(world, goal_picture)


def _street(world: CityWorld, town: Town, goal_picture: bytes | None) -> View:
    camera, here = Pinhole.of(world.camera), world.body.at
    centre = ahead(here, camera.yaw, ROAD_RANGE * 0.6)
    state = frozenset({"red" if world.lights_red else "green"})
    light = build("trafficlight", Fit(TRAFFIC_LIGHT, state))
    meshes = [
        sheet(Bounds(*here, *here).grown(HORIZON), -0.008, GRASS),
        *map(_lane, town.lanes_within(Bounds(*centre, *centre).grown(ROAD_RANGE * 0.7))),
        *(light.placed(at_height(at, 0)) for at in town.lights if math.dist(at, here) < ROAD_RANGE / 2),
        _fence(_goal_outline(world), 0.05, 0.3),
    ]
    target = _goal_point(world)
    marker = Marker(at_height(target, 0.3), f"Goal {math.dist(here, target):.1f} m")
    obeys_lights = isinstance(world, VehicleWorld) and town.lights
    caption = f"The lights are {min(state)}" if obeys_lights else ""
    return View(camera, [Solid(joined(meshes))], TOWN_VISIBILITY, caption, marker, goal_picture)


def _sky(world: CityWorld, goal_picture: bytes | None) -> View:
    """The true ground is not known, so the grid lies at zero, or lower if it has to."""
    here, height, (x, z) = world.body.at, world.body.height, _goal_point(world)
    lowest = min(height - 1, world.goal_height - 1)
    ground = min(0.0, GROUND_STEP * math.floor(lowest / GROUND_STEP))
    bands = np.linspace(
        world.goal_height, ground, min(200, math.ceil((world.goal_height - ground) / STOREY)) + 1
    )
    meshes = [
        sheet(Bounds(*here, *here).grown(HORIZON), ground, FIELD, Finish.GRID),
        _fence(_goal_outline(world), world.goal_height - 0.15, world.goal_height + 0.15),
        _fence(_goal_outline(world), ground, ground + 0.4),
        *(
            block((x - 0.2, bottom, z - 0.2), (x + 0.2, bands[index], z + 0.2), (GOAL, WHITE)[index % 2])
            for index, bottom in enumerate(bands[1:])
        ),
    ]
    goal, climb = (x, world.goal_height, z), round(world.goal_height - height)
    level = f"{abs(climb)} m {'above' if climb > 0 else 'below'}" if climb else "level"
    marker = Marker(goal, f"Goal {math.dist(at_height(here, height), goal):.1f} m, {level}")
    caption = f"Height {round(height)} m"
    return View(
        Pinhole.of(world.camera), [Solid(joined(meshes))], SKY_VISIBILITY, caption, marker, goal_picture
    )


def _goal_point(world: CityWorld) -> Point:
    x, z = nearest_point(world.goal, world.body.at)
    return x, z


def _goal_outline(world: CityWorld) -> list[Point]:
    if len(world.goal) > 1:
        return world.goal
    return [ahead(world.goal[0], yaw, world.goal_radius) for yaw in range(0, 360, 10)]


def _fence(outline: list[Point], bottom: float, top: float) -> Mesh:
    closed = np.array([*outline, outline[0]])
    return painted(_ribbon(closed, bottom, closed, top), GOAL, Finish.GLOWING)


def _ribbon(one: Array, one_height: float, other: Array, other_height: float) -> Array:
    """The faces between two lines in plan, each at its own height."""
    first, second = np.insert(one, 1, one_height, axis=1), np.insert(other, 1, other_height, axis=1)
    return np.stack([first[:-1], first[1:], second[1:], second[:-1]], axis=1)


@lru_cache(maxsize=8192)
def _lane(lane: Lane) -> Mesh:
    # A little wider than it is, so that no grass shows between lanes.
    left, right = (_beside(lane, side * (lane.width / 2 + 0.04), lane.stations) for side in (-1, 1))
    if lane.type == "sidewalk":
        kerbs = [_ribbon(edge, 0, edge, KERB_HEIGHT) for edge in (left, right)]
        top = painted(_ribbon(left, KERB_HEIGHT, right, KERB_HEIGHT), PAVING, Finish.TILES)
        return joined([top, painted(kerbs, KERB)])
    if lane.type != DRIVING:
        return painted(_ribbon(left, -0.004, right, -0.004), "#6f747c")
    return joined([painted(_ribbon(left, 0, right, 0), ASPHALT), *([] if lane.junction else _markings(lane))])


def _markings(lane: Lane) -> Iterator[Mesh]:
    """Dashes between lanes that run the same way, yellow towards oncoming traffic, white at the edge."""

    def line(offset: float, stations: ArrayLike) -> Array:
        one, other = (_beside(lane, offset + side * LINE_WIDTH / 2, stations) for side in (-1, 1))
        return _ribbon(one, PAINT, other, PAINT)

    edge = lane.width / 2 - LINE_WIDTH
    if lane.left is None:
        yield painted(line(-edge, lane.stations), YELLOW)
    if lane.right is None:
        yield painted(line(edge, lane.stations), WHITE)
    elif lane.length > DASH:
        yield painted(line(lane.width / 2, np.arange(0, lane.length, DASH))[::2], WHITE)


def _beside(lane: Lane, offset: float, stations: ArrayLike) -> Array:
    """Points so many metres to the right of a lane's middle."""
    points = np.array(lane.points)
    steps = np.diff(points, axis=0)
    steps /= np.linalg.norm(steps, axis=1, keepdims=True) + 1e-12
    headings = np.vstack([steps[:1], (steps[:-1] + steps[1:]) / 2, steps[-1:]])
    line = points + headings[:, ::-1] * (offset, -offset)
    return np.column_stack([np.interp(np.asarray(stations), lane.stations, axis) for axis in line.T])
