"""CARLA's towns, from as much of OpenDRIVE 1.4 as their maps use."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from scoring.spatialworld.world.plan import Point, bearing
from scoring.spatialworld.world.town import DRIVING, Lane, Town

KEPT_LANE_TYPES = (DRIVING, "sidewalk", "shoulder", "parking", "median", "bidirectional")
TRAFFIC_LIGHT = "1000001"
SAMPLE_SPACING, MAX_SWERVE, MAX_NUMBER, MAX_NETWORK_LENGTH = 1.0, 0.01, 1e5, 2e5


class _LaneKey(NamedTuple):
    road: str
    section: int
    lane: int


class _NoDoctype(TreeBuilder):
    def doctype(self, name: str, pubid: str | None, system: str | None) -> None:
        raise ValueError("a road map has no document type, and one could define harmful entities")


class _Piecewise:
    """Elements that each hold from their own station until the next one's."""

    def __init__(
        self, elements: list[Element], station: str, fields: tuple[str, ...] = tuple("abcd")
    ) -> None:
        self.starts = [_number(element, station) for element in elements]
        self.values = [[_number(element, field) for field in fields] for element in elements]

    def at(self, station: float) -> tuple[int, float]:
        """Which one holds, and how far beyond its start the station lies."""
        index = max(bisect_right(self.starts, station) - 1, 0)
        return index, station - self.starts[index]

    def cubic(self, station: float) -> float:
        if not self.starts:
            return 0.0
        index, run = self.at(station)
        a, b, c, d = self.values[index]
        return a + run * (b + run * (c + run * d))


class _Road:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.id, self.length = element.get("id", ""), _number(element, "length")
        self.junction = None if element.get("junction", "-1") == "-1" else element.get("junction")
        pieces, sections = element.findall("planView/geometry"), element.findall("lanes/laneSection")
        if not pieces or not sections:
            raise ValueError(f"road {self.id} lacks its geometry or its lanes")
        self.plan = _Piecewise(pieces, "s", ("x", "y", "hdg"))
        self.curvatures = [_curvature(piece) for piece in pieces]
        self.offset = _Piecewise(element.findall("lanes/laneOffset"), "s")
        self.limits = [
            *(min(max(_number(section, "s"), 0), self.length) for section in sections),
            self.length,
        ]
        self.sections = [
            {int(_number(lane, "id")): lane for lane in section.findall("*/lane")} for section in sections
        ]

    def point(self, station: float, leftwards: float) -> Point:
        index, run = self.plan.at(station)
        (x, y, start), curvature = self.plan.values[index], self.curvatures[index]
        heading = start + curvature * run
        if abs(curvature) > 1e-9:
            x += (math.sin(heading) - math.sin(start)) / curvature
            y -= (math.cos(heading) - math.cos(start)) / curvature
        else:
            x, y = x + run * math.cos(start), y + run * math.sin(start)
        # CARLA mirrors y, and the worlds' frame swaps CARLA's axes.
        return -(y + leftwards * math.cos(heading)), x - leftwards * math.sin(heading)

    def entry(self, contact: str | None, lane: int) -> _LaneKey:
        return _LaneKey(self.id, len(self.sections) - 1 if contact == "end" else 0, lane)


def read_town(content: bytes) -> Town:
    parser = XMLParser(target=_NoDoctype())
    try:
        parser.feed(content)
        root = parser.close()
    except ParseError as error:
        raise ValueError(f"it is not well-formed XML ({error})") from error
    roads = {road.id: road for road in map(_Road, root.findall("road"))}
    if sum(abs(road.length) for road in roads.values()) > MAX_NETWORK_LENGTH:
        raise ValueError(f"its roads are longer than {MAX_NETWORK_LENGTH / 1000:g} km in all")
    kept = {
        _LaneKey(road.id, section, number): kind
        for road in roads.values()
        for section, lanes in enumerate(road.sections)
        for number, lane in lanes.items()
        if number and (kind := lane.get("type", "")) in KEPT_LANE_TYPES
    }
    driving = {key: index for index, (key, kind) in enumerate(kept.items()) if kind == DRIVING}
    if not driving:
        raise ValueError("it has no driving lane")
    junctions = {junction.get("id"): junction for junction in root.findall("junction")}
    lanes = []
    for key, kind in kept.items():
        onward = [driving[to] for to in _onward(key, roads, junctions) if to in driving and kind == DRIVING]
        lanes.append(_lane(roads[key.road], key, kind, onward, driving))
    lights = [
        road.point(_number(signal, "s"), _number(signal, "t"))
        for road in roads.values()
        for signal in road.element.findall("signals/signal")
        if signal.get("type") == TRAFFIC_LIGHT
    ]
    return Town(lanes=tuple(lanes), lights=tuple(lights))


def _lane(road: _Road, key: _LaneKey, kind: str, onward: list[int], driving: dict[_LaneKey, int]) -> Lane:
    side, lanes = 1 if key.lane > 0 else -1, road.sections[key.section]
    *inner, own = (
        _Piecewise(lanes[number].findall("width"), "sOffset")
        for number in sorted(lanes, key=abs)
        if 0 < number * side <= key.lane * side
    )
    start, end = road.limits[key.section : key.section + 2]
    count = max(1, math.ceil((end - start) / SAMPLE_SPACING))
    samples = []
    for index in range(count + 1):
        travelled = (end - start) * index / count
        run = travelled if side < 0 else end - start - travelled  # the lanes on the left run against the road
        across = sum(width.cubic(run) for width in inner) + own.cubic(run) / 2
        samples.append((travelled, road.point(start + run, road.offset.cubic(start + run) + side * across)))
    stations, points = zip(*_thinned(samples), strict=True)
    return Lane(
        type=kind,
        points=points,
        stations=stations,
        width=own.cubic((end - start) / 2),
        junction=road.junction,
        onward=tuple(onward),
        left=driving.get(key._replace(lane=key.lane - side)),
        right=driving.get(key._replace(lane=key.lane + side)),
    )


def _thinned(samples: list[tuple[float, Point]]) -> list[tuple[float, Point]]:
    """Without the samples that lie on a straight line."""
    kept = [samples[0]]
    for sample, (_, following) in pairwise(samples[1:]):
        start, point = kept[-1][1], sample[1]
        swerve = math.radians(bearing(start, point) - bearing(start, following))
        if abs(math.sin(swerve)) * math.dist(start, point) > MAX_SWERVE:
            kept.append(sample)
    return [*kept, samples[-1]]


def _onward(
    key: _LaneKey, roads: dict[str, _Road], junctions: dict[str | None, Element]
) -> Iterator[_LaneKey]:
    road = roads[key.road]
    way, section = ("successor", key.section + 1) if key.lane < 0 else ("predecessor", key.section - 1)
    links = road.sections[key.section][key.lane].findall(f"link/{way}")
    numbers = [int(_number(link, "id")) for link in links]
    if 0 <= section < len(road.sections):
        yield from (_LaneKey(road.id, section, number) for number in numbers)
    elif (link := road.element.find(f"link/{way}")) is None:
        return
    elif link.get("elementType") == "road":
        if linked := roads.get(link.get("elementId", "")):
            yield from (linked.entry(link.get("contactPoint"), number) for number in numbers)
    elif (junction := junctions.get(link.get("elementId"))) is not None:
        for connection in junction.findall("connection"):
            linked = roads.get(connection.get("connectingRoad", ""))
            if linked and connection.get("incomingRoad") == road.id:
                pairs = (pair for pair in connection.findall("laneLink") if _number(pair, "from") == key.lane)
                yield from (
                    linked.entry(connection.get("contactPoint"), int(_number(p, "to"))) for p in pairs
                )


def _curvature(piece: Element) -> float:
    if (arc := piece.find("arc")) is not None:
        return _number(arc, "curvature")
    if piece.find("line") is None:
        raise ValueError("a road has a curve that is neither a line nor an arc")
    return 0.0


def _number(element: Element, name: str) -> float:
    try:
        number = float(element.attrib[name])
    except (KeyError, ValueError):
        number = math.nan
    if not abs(number) <= MAX_NUMBER:
        raise ValueError(f"a {element.tag} lacks a sensible number for {name}")
    return number
