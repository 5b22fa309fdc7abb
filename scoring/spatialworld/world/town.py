"""A town's roads. Scene records store these fields, so their names stay."""

import math
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import shapely
from msgspec import Struct

from scoring.spatialworld.world.plan import Bounds, Point, bearing, between, turn_between

DRIVING = "driving"


class Lane(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A stretch of one lane, in the direction of its traffic. Other lanes are named by their index."""

    type: str
    """OpenDRIVE's: driving, sidewalk, shoulder, parking, median or bidirectional."""
    points: tuple[Point, ...]
    """Along its middle."""
    stations: tuple[float, ...]
    """How far along the road each point lies, from 0."""
    width: float
    junction: str | None = None
    onward: tuple[int, ...] = ()
    left: int | None = None
    """The driving lane beside it that runs the same way."""
    right: int | None = None

    @property
    def length(self) -> float:
        return self.stations[-1]

    def pose_at(self, station: float) -> tuple[Point, float]:
        index = min(max(bisect_right(self.stations, station), 1), len(self.points) - 1)
        (start, end), (low, high) = self.points[index - 1 : index + 1], self.stations[index - 1 : index + 1]
        return between(start, end, (station - low) / (high - low or 1)), bearing(start, end)

    @property
    def final_yaw(self) -> float:
        return bearing(*self.points[-2:])


class Place(NamedTuple):
    lane: int
    station: float


class Town(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True, tag="town"):
    lanes: tuple[Lane, ...]
    lights: tuple[Point, ...] = ()
    """Traffic lights. Some published maps have none."""

    @cached_property
    def extents(self) -> list[Bounds]:
        return [Bounds.around(lane.points).grown(lane.width / 2) for lane in self.lanes]

    def lanes_within(self, area: Bounds) -> list[Lane]:
        return [lane for lane, extent in zip(self.lanes, self.extents, strict=True) if extent.overlaps(area)]

    @cached_property
    def _driving_lines(self) -> list[shapely.LineString | None]:
        return [shapely.linestrings(lane.points) if lane.type == DRIVING else None for lane in self.lanes]

    def nearest_place(self, point: Point) -> Place:
        """On a driving lane."""
        here = shapely.Point(point)
        index = int(np.nanargmin(shapely.distance(self._driving_lines, here)))
        lane, along = self.lanes[index], shapely.line_locate_point(self._driving_lines[index], here)
        lengths = [0, *accumulate(map(math.dist, lane.points, lane.points[1:]))]
        return Place(index, float(np.interp(along, lengths, lane.stations)))

    def advanced(self, place: Place, metres: float) -> Place:
        """At a fork it goes straightest, and at a dead end it stops."""
        index, station = place.lane, place.station + metres
        for _ in self.lanes:
            lane = self.lanes[index]
            if station <= lane.length or not lane.onward:
                break
            turns = {
                branch: abs(turn_between(lane.final_yaw, self.lanes[self.last_of(branch)].final_yaw))
                for branch in lane.onward
            }
            index, station = min(turns, key=turns.__getitem__), station - lane.length
        return Place(index, min(station, self.lanes[index].length))

    def last_of(self, index: int) -> int:
        """The lane with which a way through a junction ends."""
        for _ in self.lanes:
            lane = self.lanes[index]
            if not (lane.junction and lane.onward and self.lanes[lane.onward[0]].junction == lane.junction):
                break
            index = lane.onward[0]
        return index

    def ways_through(self, junction: str) -> list[int]:
        """The lane with which each begins."""
        inside = {i: lane for i, lane in enumerate(self.lanes) if lane.junction == junction}
        continued = {index for lane in inside.values() for index in lane.onward}
        return [index for index, lane in inside.items() if lane.type == DRIVING and index not in continued]
