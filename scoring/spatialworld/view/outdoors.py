"""The view from a walker, a car or a drone. No buildings are known, so none are drawn."""

import math

import numpy as np

from scoring.spatialworld.geometry import nearest_point
from scoring.spatialworld.view.mesh import Finish, Mesh, block, joined, painted, ribbon, sheet
from scoring.spatialworld.view.roads import roads_in_view
from scoring.spatialworld.view.shapes.build import build
from scoring.spatialworld.view.shapes.parts import WHITE, Fit
from scoring.spatialworld.view.signs import GOAL
from scoring.spatialworld.view.view import Marker, Pinhole, Solid, View
from scoring.spatialworld.world.city import CityWorld, VehicleWorld
from scoring.spatialworld.world.plan import Bounds, Point, ahead
from scoring.spatialworld.world.things import at_height
from scoring.spatialworld.world.town import Town

GRASS, FIELD = "#93b874", "#a9bfa0"
HORIZON, LIGHT_RANGE = 20_000.0, 110.0
TOWN_VISIBILITY, SKY_VISIBILITY = 260.0, 700.0
TRAFFIC_LIGHT = (0.55, 4.4, 0.55)
STOREY = 2.5  # metres: a band of the mast under a drone's goal
GROUND_STEP = 50.0


def outdoor_view(world: CityWorld, goal_picture: bytes | None) -> View:
    return _street(world, world.town, goal_picture) if world.town else _sky(world, goal_picture)


def _street(world: CityWorld, town: Town, goal_picture: bytes | None) -> View:
    camera, here = Pinhole.of(world.camera), world.body.at
    state = frozenset({"red" if world.lights_red else "green"})
    light = build("trafficlight", Fit(TRAFFIC_LIGHT, state))
    meshes = [
        sheet(Bounds(*here, *here).grown(HORIZON), -0.008, GRASS, Finish.GRID),
        *roads_in_view(town, camera),
        *(light.placed(at_height(at, 0)) for at in town.lights if math.dist(at, here) < LIGHT_RANGE),
        _fence(_goal_outline(world), 0.0, 0.22),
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
        _fence(_goal_outline(world), ground, ground + 0.2),
        *(
            block((x - 0.1, bottom, z - 0.1), (x + 0.1, bands[index], z + 0.1), (GOAL, WHITE)[index % 2])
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
    return painted(ribbon(closed, bottom, closed, top), GOAL, Finish.GLOWING)
