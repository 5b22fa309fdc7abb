"""VirtualHome's flat, from its scene graph."""

from collections import defaultdict

import msgspec
import shapely
from msgspec import Struct

from scoring.spatialworld.scenes.fields import Number
from scoring.spatialworld.world.house import House, Obstacle, Opening, Room
from scoring.spatialworld.world.plan import (
    Bounds,
    Point,
    Segment,
    ahead,
    bearing,
    corners_of,
    cut_doorways,
    edges,
)
from scoring.spatialworld.world.things import Box, Thing, in_plan

ROOM_TYPES = {"kitchen": "Kitchen", "livingroom": "LivingRoom", "bedroom": "Bedroom", "bathroom": "Bathroom"}
BUILDING = ("Rooms", "Walls", "Floor", "Floors", "Ceiling", "Doors", "Characters")
SOLID = ("Furniture", "Appliances")
PROPERTIES = {
    "GRABBABLE": "pickupable",
    "CAN_OPEN": "openable",
    "HAS_SWITCH": "toggleable",
    "SURFACES": "receptacle",
    "CONTAINERS": "receptacle",
}
STATES = {"OPEN": "isOpen", "ON": "isToggled"}
KNEE_HEIGHT = 0.3
DOOR_WIDTH, DOOR_HEIGHT, DOOR_TO_WALL = 0.94, 2.06, 0.3


class _Box(Struct):
    center: tuple[Number, Number, Number]
    size: tuple[Number, Number, Number]


class _Node(Struct):
    id: int
    class_name: str
    category: str
    bounding_box: _Box
    properties: list[str] = []
    states: list[str] = []

    @property
    def box(self) -> Box:
        return Box(self.bounding_box.center, self.bounding_box.size)


class _Edge(Struct):
    from_id: int
    relation_type: str
    to_id: int


class _Graph(Struct):
    nodes: list[_Node]
    edges: list[_Edge]


def read_properties(content: bytes) -> dict[str, list[str]]:
    return msgspec.json.decode(content, type=dict[str, list[str]])


def read_flat(content: bytes, properties: dict[str, list[str]]) -> House:
    graph = msgspec.json.decode(content, type=_Graph)
    parents: defaultdict[int, set[int]] = defaultdict(set)
    for edge in graph.edges:
        if edge.relation_type in ("ON", "INSIDE"):
            parents[edge.from_id].add(edge.to_id)
    rooms = [_room(node, graph, parents) for node in graph.nodes if node.category == "Rooms"]
    if not rooms:
        raise ValueError("the graph has no rooms")
    sides = [side for room in rooms for side in edges(room.outline)]
    doorways = {in_plan(node.box.centre) for node in graph.nodes if node.class_name == "doorjamb"}
    doors = [_door(centre, sides) for centre in sorted(doorways)]
    gaps = [door.span for door in doors if not door.shut]
    objects = {node.id: node for node in graph.nodes if node.category not in BUILDING}
    return House(
        things=tuple(
            _thing(node, parents[node.id] & objects.keys(), properties) for node in objects.values()
        ),
        rooms=tuple(rooms),
        walls=tuple(cut_doorways(sides, gaps, DOOR_TO_WALL / 3)),
        doors=tuple(doors),
        obstacles=tuple(
            Obstacle(node.box.footprint.corners, owner=str(node.id))
            for node in objects.values()
            if node.category in SOLID and node.box.low[1] < KNEE_HEIGHT < node.box.high[1]
        ),
    )


def _room(room: _Node, graph: _Graph, parents: dict[int, set[int]]) -> Room:
    """A room's own box is too large. Its floor tiles make a rectangle, in every room of this flat."""
    tiles = [node for node in graph.nodes if node.class_name == "floor" and room.id in parents[node.id]]
    if not tiles:
        raise ValueError(f"the {room.class_name} has no floor")
    area = Bounds.around(corner for tile in tiles for corner in tile.box.footprint.corners)
    return Room(ROOM_TYPES.get(room.class_name, room.class_name), area.corners)


def _door(centre: Point, sides: list[Segment]) -> Opening:
    """A door with a room on one side only leads outside."""
    jamb = shapely.Point(centre)
    side, other = sorted(map(shapely.LineString, sides), key=jamb.distance)[:2]
    middle, along = corners_of(shapely.shortest_line(side, jamb))[0], bearing(*corners_of(side))
    span = ahead(middle, along, -DOOR_WIDTH / 2), ahead(middle, along, DOOR_WIDTH / 2)
    return Opening(span, 0, DOOR_HEIGHT, shut=other.distance(jamb) > DOOR_TO_WALL)


def _thing(node: _Node, parents: set[int], properties: dict[str, list[str]]) -> Thing:
    stated = (*node.properties, *properties.get(node.class_name, ()))  # the graph is older, and lacks some
    return Thing(
        id=str(node.id),
        type=node.class_name,
        box=node.box,
        position=node.box.centre,
        can=frozenset(PROPERTIES[name] for name in stated if name in PROPERTIES),
        states=frozenset(STATES[name] for name in node.states if name in STATES),
        parents=tuple(map(str, sorted(parents))),
    )
