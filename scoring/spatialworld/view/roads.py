"""Lanes, pavements and road markings."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from scoring.spatialworld.view.mesh import Array, Finish, Mesh, joined, painted, ribbon
from scoring.spatialworld.view.shapes.parts import WHITE, YELLOW
from scoring.spatialworld.view.view import Pinhole
from scoring.spatialworld.world.things import at_height, in_plan
from scoring.spatialworld.world.town import DRIVING, Lane, Town

ASPHALT, SHOULDER, PAVING, KERB = "#5d626b", "#6f747c", "#c9c5bb", "#a3a099"
RANGE, DETAIL_RANGE = 160.0, 70.0
KERB_HEIGHT, PAINT, LINE_WIDTH, DASH = 0.12, 0.006, 0.14, 3.0
BEND = 0.05  # radians: a lane keeps one point for each such turn


def roads_in_view(town: Town, camera: Pinhole) -> Iterator[Mesh]:
    here = in_plan(camera.eye)
    near = [index for index, extent in enumerate(town.extents) if extent.distance_to(here) < RANGE]
    extents = [town.extents[index] for index in near]
    centres = np.array([at_height(extent.centre, 0) for extent in extents]).reshape(-1, 3)
    radii = np.array([np.hypot(extent.width, extent.depth) / 2 for extent in extents])
    for index, extent, seen in zip(near, extents, camera.may_see(centres, radii), strict=True):
        lane, close = town.lanes[index], extent.distance_to(here) < DETAIL_RANGE
        if seen and (close or lane.type in (DRIVING, "sidewalk")):
            yield _surface(lane)
            if close and lane.type == DRIVING and not lane.junction:
                yield _markings(lane)


class _Course:
    """A lane's middle, from which lines beside it are measured."""

    def __init__(self, lane: Lane) -> None:
        self._points, self._stations = np.array(lane.points), np.array(lane.stations)
        steps = np.diff(self._points, axis=0)
        bearings = np.unwrap(np.arctan2(steps[:, 0], steps[:, 1]))
        bearings = np.concatenate([bearings[:1], (bearings[:-1] + bearings[1:]) / 2, bearings[-1:]])
        self._rightwards = np.column_stack([np.cos(bearings), -np.sin(bearings)])
        turned = np.cumsum(np.abs(np.diff(bearings, prepend=bearings[0])))
        bends = np.flatnonzero(np.diff(np.ceil(turned / BEND - 0.02)))
        self._kept = self._stations[sorted({0, *bends, *(bends + 1)[:1], len(bearings) - 1})]

    def beside(self, offset: float, stations: Array | None = None) -> Array:
        line, wanted = self._points + self._rightwards * offset, self._kept if stations is None else stations
        return np.column_stack([np.interp(wanted, self._stations, axis) for axis in line.T])

    def strip(self, offset: float, width: float, height: float, stations: Array | None = None) -> Array:
        left, right = (self.beside(offset + side * width / 2, stations) for side in (-1, 1))
        return ribbon(left, height, right, height)


@lru_cache(maxsize=8192)
def _surface(lane: Lane) -> Mesh:
    course, width = _Course(lane), lane.width + 0.1  # so that no grass shows between lanes
    if lane.type == DRIVING:
        return painted(course.strip(0, width + (0.8 if lane.junction else 0), 0), ASPHALT)
    if lane.type != "sidewalk":
        return painted(course.strip(0, width, -0.004), SHOULDER)
    kerbs = [ribbon(edge, 0, edge, KERB_HEIGHT) for edge in map(course.beside, (-width / 2, width / 2))]
    return joined([painted(course.strip(0, width, KERB_HEIGHT), PAVING, Finish.TILES), painted(kerbs, KERB)])


@lru_cache(maxsize=2048)
def _markings(lane: Lane) -> Mesh:
    """Dashes between lanes that run the same way, yellow towards oncoming traffic, white at the edge."""
    course, edge = _Course(lane), lane.width / 2 - LINE_WIDTH
    if lane.right is None:
        white = course.strip(edge, LINE_WIDTH, PAINT)
    else:
        white = course.strip(lane.width / 2, LINE_WIDTH, PAINT, np.arange(0, lane.length, DASH))[::2]
    yellow = [course.strip(-edge, LINE_WIDTH, PAINT)] if lane.left is None else []
    return joined([painted(white, WHITE), painted(yellow, YELLOW)])
