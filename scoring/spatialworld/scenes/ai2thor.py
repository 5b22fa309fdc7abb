"""AI2-THOR's rooms, from a dump of their objects and ALFRED's lists of where an agent can stand."""

import io
from itertools import product

import msgspec
import numpy as np
import shapely
from msgspec import Struct

from scoring.spatialworld.scenes.fields import Number, Xyz, at_body_height
from scoring.spatialworld.world.house import BODY_RADIUS, CEILING, GRID, House, Room, cell_of
from scoring.spatialworld.world.plan import ROUNDING, Bounds, edges
from scoring.spatialworld.world.things import AFFORDANCES, Box, Thing, Vector, in_plan
from scoring.spatialworld.world.thor import BODY_CENTRE

# Each group of the dump, with its room and the number of its first floor plan.
GROUPS = {
    "kitchens": ("Kitchen", 1),
    "living_rooms": ("LivingRoom", 201),
    "bedrooms": ("Bedroom", 301),
    "bathrooms": ("Bathroom", 401),
}
MAX_CELLS = 10_000

# No file holds the way that the agent first faces. These best explain the dump's `visible` flags or, where
# those do not decide, the golden actions. The floor plans that are not listed face 90°.
_FACING = {
    0: "8 9 11 14 17 201 204 208 209 214 219 224 308 309 311 323 324 325 327 329 401 403 405 414 424",
    180: "2 7 15 20 21 28 215 225 227 228 302 303 307 317 330 407 421 425",
    270: "1 3 4 5 6 12 13 18 19 22 23 24 25 27 29 202 206 207 212 218 229 301 304 310 408",
}
START_YAWS = {int(number): yaw for yaw, numbers in _FACING.items() for number in numbers.split()}


class _AlignedBox(Struct):
    center: Xyz
    size: Xyz


class _OrientedBox(Struct, rename="camel"):
    corner_points: list[tuple[Number, Number, Number]]


class _Object(Struct, rename="camel"):
    object_id: str
    object_type: str
    position: Xyz
    rotation: Xyz
    distance: Number
    axis_aligned_bounding_box: _AlignedBox
    object_oriented_bounding_box: _OrientedBox | None = None
    parent_receptacles: list[str] | None = None
    controlled_objects: list[str] | None = None
    fill_liquid: str | None = None


Dump = list[dict[str, object]]


def read_dumps(content: bytes) -> dict[int, tuple[str, Dump]]:
    """Each floor plan's room type and objects, by its number."""
    groups = msgspec.json.decode(content, type=dict[str, list[Dump]])
    return {
        number: (room, dump)
        for group, (room, first) in GROUPS.items()
        for number, dump in enumerate(groups.get(group, []), first)
    }


def read_layout(content: bytes) -> set[tuple[int, int]]:
    points = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
    if points.dtype.kind != "f" or points.shape[1:] != (2,) or not 0 < len(points) <= MAX_CELLS:
        raise ValueError(f"it should list from 1 to {MAX_CELLS:,} points, each as two floats")
    return set(map(cell_of, msgspec.convert(points.tolist(), list[tuple[Number, Number]])))


def build_room(number: int, room_type: str, dump: Dump, layout: set[tuple[int, int]]) -> House:
    objects = msgspec.convert(dump, list[_Object])
    things = [_thing(entry, flags) for entry, flags in zip(objects, dump, strict=True)]
    ground = next((thing.box.footprint for thing in things if thing.type == "Floor"), None)
    if ground is None:
        raise ValueError(f"FloorPlan{number} has no Floor")
    start = _start(objects)
    floor, (column, row) = start[1] - BODY_CENTRE, cell_of(in_plan(start))
    furniture = [
        (entry, thing) for entry, thing in zip(objects, things, strict=True) if thing.type != "Floor"
    ]
    footprints = [_footprint(entry, thing) for entry, thing in furniture if at_body_height(thing.box, floor)]
    cells = _widened(layout | {(column, row)}, footprints, ground)
    standing = Bounds.around((x * GRID, z * GRID) for x, z in cells).grown(GRID)
    corners = (corner for _, thing in furniture for corner in thing.box.footprint.corners)
    outline = Bounds.around([*standing.corners, *corners]).corners
    return House(
        things=tuple(things),
        rooms=(Room(room_type, outline),),
        walls=tuple(edges(outline)),
        cells=frozenset(cells),
        floor=floor,
        height=max([CEILING, *(thing.box.high[1] - floor for _, thing in furniture)]),
        start=(column * GRID, row * GRID),
        start_yaw=START_YAWS.get(number, 90),
    )


def _thing(entry: _Object, flags: dict[str, object]) -> Thing:
    box = entry.axis_aligned_bounding_box
    return Thing(
        id=entry.object_id,
        type=entry.object_type,
        box=Box(box.center.vector, box.size.vector),
        position=entry.position.vector,
        yaw=entry.rotation.y,
        can=frozenset(name for name in (*AFFORDANCES.values(), "receptacle") if flags.get(name)),
        states=frozenset(name for name in AFFORDANCES if flags.get(name)),
        liquid=entry.fill_liquid,
        parents=tuple(entry.parent_receptacles or ()),
        controls=tuple(entry.controlled_objects or ()),
    )


def _start(objects: list[_Object]) -> Vector:
    """The dump gives each object's distance from the agent, which places the agent by trilateration."""
    positions = np.array([entry.position.vector for entry in objects])
    distances = np.array([entry.distance for entry in objects])
    unknowns = np.column_stack([-2 * positions, np.ones(len(objects))])
    x, y, z, _ = np.linalg.lstsq(unknowns, distances**2 - (positions**2).sum(axis=1))[0].tolist()
    return x, y, z


def _footprint(entry: _Object, thing: Thing) -> shapely.Geometry:
    oriented = entry.object_oriented_bounding_box
    corners = [in_plan(corner) for corner in oriented.corner_points] if oriented else []
    return shapely.convex_hull(shapely.multipoints(corners or thing.box.footprint.corners))


def _widened(
    base: set[tuple[int, int]], footprints: list[shapely.Geometry], ground: Bounds
) -> set[tuple[int, int]]:
    """The layouts come from an older simulator with a wider agent, so free neighbours are added."""
    known, inside = shapely.multipoints(np.array(list(base)) * GRID), ground.grown(-BODY_RADIUS)
    # A box that covers a known standing place belongs to something L-shaped, and says nothing.
    solid = [footprint for footprint in footprints if known.distance(footprint) >= ROUNDING]
    neighbours = {(x + dx, z + dz) for x, z in base for dx, dz in product((-1, 0, 1), repeat=2)} - base

    def is_free(cell: tuple[int, int]) -> bool:
        centre = cell[0] * GRID, cell[1] * GRID
        return inside.holds(centre) and all(shapely.distance(solid, shapely.Point(centre)) >= BODY_RADIUS)

    return base | set(filter(is_free, neighbours))
