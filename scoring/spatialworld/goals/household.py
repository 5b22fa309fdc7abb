"""A terminal state indoors, read from THOR's metadata or from VirtualHome's graph into one form."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from scoring.core.values import Record, quoted, required_integer
from scoring.spatialworld.aliases import thor_names
from scoring.spatialworld.geometry import Position, read_position

# Several times the largest real house. Room conditions cost objects × corners, so both are bounded.
MOST_OBJECTS, MOST_CORNERS = 2000, 1000


@dataclass(frozen=True, slots=True)
class Thing:
    names: frozenset[str]
    """The object types of a condition that this object matches."""
    flags: Mapping[str, object]
    parents: frozenset[str]
    """The types of what it lies directly in or on."""
    position: Position | None = None


@dataclass(frozen=True, slots=True)
class Household:
    """Positions are (x, z) on the floor."""

    things: list[Thing]
    held: list[frozenset[str]]
    """The names of each object in an agent's hand."""
    agent: Position | None = None
    rooms: Mapping[str, list[list[Position]]] = field(default_factory=dict)
    """Floor polygons by room type, in lower case and in order of first appearance."""

    def matching(self, object_type: str) -> list[Thing]:
        return [thing for thing in self.things if object_type in thing.names]

    def holds(self, object_type: str) -> bool:
        return any(object_type in names for names in self.held)


def read_thor(state: Record) -> Household:
    objects = _items(state, "objects", dict, required=True)
    if len(objects) > MOST_OBJECTS:
        raise ValueError(f"it has {len(objects):,} objects, and the limit is {MOST_OBJECTS:,}")
    return Household(
        things=[_thor_thing(entry) for entry in objects],
        held=[thor_names(_text(entry, "objectType")) for entry in _items(state, "inventoryObjects", dict)],
        agent=_floor_position(_mapping(state, "agent"), "the agent's position"),
        rooms=read_rooms(_items(state, "rooms", dict)),
    )


def read_virtualhome(state: Record) -> Household:
    nodes = {_id(node, "id"): node for node in _items(state, "nodes", dict, required=True)}
    classes = {number: _text(node, "class_name").lower() for number, node in nodes.items()}
    characters = {number for number, name in classes.items() if name == "character"}
    agents = characters if state.get("character_id") is None else {_id(state, "character_id")}
    parents, held = _relations(_items(state, "edges", dict), classes, agents)
    bound = {
        name: required_integer(number, "a bound instance")
        for name, number in _mapping(state, "bound_instances").items()
    }
    things = {
        number: _virtualhome_thing(nodes[number], name, parents[number], held=number in held)
        for number, name in classes.items()
        # Once the agent has handled an object, no other of its type counts.
        if number not in characters and bound.get(name, number) == number
    }
    return Household(list(things.values()), [things[number].names for number in held & things.keys()])


def _thor_thing(entry: Record) -> Thing:
    return Thing(
        names=thor_names(_text(entry, "objectType")),
        flags=entry,
        parents=frozenset(parent.partition("|")[0] for parent in _items(entry, "parentReceptacles", str)),
        position=_floor_position(entry, "an object's position"),
    )


def read_rooms(entries: list[Record]) -> dict[str, list[list[Position]]]:
    rooms: dict[str, list[list[Position]]] = {}
    corners_read = 0
    for entry in entries:
        corners = _items(entry, "floorPolygon", dict, required=True)
        if len(corners) < 3:
            raise ValueError("a room's floorPolygon should have at least 3 corners")
        if (corners_read := corners_read + len(corners)) > MOST_CORNERS:
            raise ValueError(f"its rooms have more than {MOST_CORNERS:,} corners")
        polygon = [read_position(corner, "xz", "a room's corner") for corner in corners]
        rooms.setdefault(_text(entry, "roomType").lower(), []).append(polygon)
    return rooms


def _relations(
    edges: list[Record], classes: dict[int, str], agents: set[int]
) -> tuple[defaultdict[int, set[str]], set[int]]:
    """The classes that each node lies in or on, and the nodes in the agent's hands."""
    parents: defaultdict[int, set[str]] = defaultdict(set)
    held = set()
    for edge in edges:
        source, relation, target = _id(edge, "from_id"), _text(edge, "relation_type"), _id(edge, "to_id")
        if relation in ("INSIDE", "ON") and target in classes:
            parents[source].add(classes[target])
        elif relation in ("HOLDS_RH", "HOLDS_LH") and source in agents:
            held.add(target)
    return parents, held


def _virtualhome_thing(node: Record, name: str, parents: set[str], *, held: bool) -> Thing:
    states = _items(node, "states", str)
    flags = {"isOpen": "OPEN" in states, "isToggled": "ON" in states, "isPickedUp": held}
    return Thing(frozenset({name}), flags, frozenset(parents))


def _items(owner: Record, key: str, kind: type, *, required: bool = False) -> list[Any]:
    items = owner.get(key)
    if items is None and not required:
        return []
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        noun = "objects" if kind is dict else "strings"
        raise ValueError(f"{key} should be a list of {noun}, not {quoted(items)}")
    return items


def _mapping(owner: Record, key: str) -> Record:
    if not isinstance(value := owner.get(key), dict | None):
        raise ValueError(f"{key} should be an object, not {quoted(value)}")
    return value or {}


def _text(owner: Record, key: str) -> str:
    if not isinstance(value := owner.get(key), str):
        raise ValueError(f"{key} should be text, not {quoted(value)}")
    return value


def _id(owner: Record, key: str) -> int:
    return required_integer(owner.get(key), key)


def _floor_position(owner: Record, name: str) -> Position | None:
    return None if owner.get("position") is None else read_position(owner["position"], "xz", name)
