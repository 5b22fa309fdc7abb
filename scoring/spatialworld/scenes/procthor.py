"""ProcTHOR's houses, with the sizes and affordances of their assets."""

import math
from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from scoring.spatialworld.scenes.fields import Number, Xyz, at_body_height
from scoring.spatialworld.world.house import House, Obstacle, Opening, Room
from scoring.spatialworld.world.plan import Bounds, Point, Segment, ahead, bearing, cut_doorways, edges
from scoring.spatialworld.world.things import Box, Thing, Vector, in_plan

LEAF, HINGE_INSET = 0.85, 0.05
SHRINK, COUNTER_DEPTH, ALIGNED = 0.1, 0.65, 0.02
SEATS = ("Chair", "Stool", "ArmChair", "Sofa")
ROUND = {"HousePlant": 0.5, "FloorLamp": 0.7, "GarbageBag": 0.7}
"""The diameter at the floor, as a share of the box's shorter side."""

PROPERTIES = {
    "CanPickup": "pickupable",
    "Receptacle": "receptacle",
    "CanOpen": "openable",
    "CanToggleOnOff": "toggleable",
    "CanBeSliced": "sliceable",
    "CanBreak": "breakable",
    "CanBeCooked": "cookable",
    "CanBeDirty": "dirtyable",
    "CanBeFilled": "canFillWithLiquid",
    "CanBeUsedUp": "canBeUsedUp",
}
# What the database denies some assets of a type, although every AI2-THOR object of that type has it.
OVERLOOKED = {
    "pickupable": (
        "AlarmClock Apple BaseballBat BasketBall Book Bowl ButterKnife Candle CellPhone Cup Fork Laptop Mug "
        "Pen Pencil PepperShaker Pillow Plate RemoteControl SaltShaker SprayBottle TennisRacket Vase"
    ),
    "receptacle": "Footstool GarbageCan",
    "openable": "Book Box Laptop",
    "toggleable": "Candle CellPhone DeskLamp Faucet FloorLamp Laptop Television",
    "sliceable": "Apple",
    "breakable": "CellPhone Laptop Mug Plate Television Vase",
    "dirtyable": "Bed Bowl Cup Mug Plate",
    "canFillWithLiquid": "Bowl Cup HousePlant Mug",
}


class Asset(Struct, rename="camel"):
    asset_id: str
    object_type: str
    bounding_box: Xyz
    primary_property: str = ""
    secondary_properties: list[str] = []


class _Object(Struct, rename="camel"):
    id: str
    asset_id: str
    position: Xyz
    rotation: Xyz
    children: "list[_Object] | None" = None
    openness: Number | None = None
    is_on: bool | None = None
    is_dirty: bool | None = None


class _Room(Struct, rename="camel"):
    room_type: str
    floor_polygon: Annotated[list[Xyz], Meta(min_length=3)]


class _Wall(Struct):
    id: str
    polygon: tuple[Xyz, Xyz, Xyz, Xyz]
    empty: bool = False

    @property
    def foot(self) -> Segment:
        return self.polygon[0].point, self.polygon[1].point


class _Hole(Struct, rename="camel"):
    asset_id: str
    wall0: str
    room0: str
    room1: str
    hole_polygon: tuple[Xyz, Xyz]
    openable: bool = False


class _Agent(Struct):
    position: Xyz
    rotation: Xyz


class _Metadata(Struct):
    agent: _Agent


class _House(Struct):
    metadata: _Metadata
    rooms: Annotated[list[_Room], Meta(min_length=1)]
    walls: Annotated[list[_Wall], Meta(min_length=1)]
    objects: list[_Object]
    doors: list[_Hole] = []
    windows: list[_Hole] = []


def read_assets(content: bytes) -> dict[str, Asset]:
    groups = msgspec.json.decode(content, type=dict[str, list[Asset]])
    return {asset.asset_id: asset for assets in groups.values() for asset in assets}


def read_house(content: bytes, assets: dict[str, Asset]) -> House:
    house = msgspec.json.decode(content, type=_House)
    rooms = [Room(room.room_type, tuple(p.point for p in room.floor_polygon)) for room in house.rooms]
    feet = {wall.id: wall.foot for wall in house.walls}
    doors = [_door(hole, feet) for hole in house.doors]
    # Each wall is listed once from either side.
    solid = {(min(wall.foot), max(wall.foot)) for wall in house.walls if _is_solid(wall)}
    gaps = [door.span for door in doors if not door.shut]
    placed = list(_placed(house.objects, assets, None))
    things = [thing for thing, _ in placed]
    return House(
        things=(*things, *(basin_of(thing) for thing in things if thing.type == "Sink")),
        rooms=tuple(rooms),
        walls=tuple(cut_doorways(sorted(solid), gaps, ALIGNED)),
        doors=tuple(doors),
        windows=tuple(_opening(hole, feet) for hole in house.windows),
        obstacles=tuple(one for thing, size in placed for one in obstacles_of(thing, size, rooms)),
        height=max(corner.y for wall in house.walls for corner in wall.polygon),
        start=house.metadata.agent.position.point,
        start_yaw=house.metadata.agent.rotation.y,
    )


def basin_of(sink: Thing) -> Thing:
    return replace(sink, id=f"{sink.id}|SinkBasin", type="SinkBasin", can=frozenset({"receptacle"}))


def obstacles_of(thing: Thing, size: Vector, rooms: list[Room]) -> Iterator[Obstacle]:
    """`size` is the object's before its yaw. Boxes are larger than what they hold, so each is shrunk."""
    if thing.parents or thing.type == "Painting" or not at_body_height(thing.box):
        return
    centre, (width, depth) = in_plan(thing.box.centre), in_plan(size)
    if thing.type in ROUND:
        if (radius := ROUND[thing.type] * min(width, depth) / 2 - SHRINK) > 0:
            yield Obstacle((centre,), radius, thing.id)
    elif thing.type == "CounterTop" and min(width, depth) > 1:
        yield from (Obstacle(arm.corners, owner=thing.id) for arm in _arms(thing.box.footprint, rooms))
    elif min(width, depth) > 2 * SHRINK:
        corners = Bounds(-width / 2, -depth / 2, width / 2, depth / 2).grown(-SHRINK).corners
        outline = tuple(ahead(ahead(centre, thing.yaw, z), thing.yaw + 90, x) for x, z in corners)
        yield Obstacle(outline, owner=thing.id)


def _arms(counter: Bounds, rooms: list[Room]) -> Iterator[Bounds]:
    """An L-shaped or C-shaped counter fills only the parts of its box that lie along a wall."""
    for side in (side for room in rooms for side in edges(room.outline)):
        strip = Bounds.around(side).grown(COUNTER_DEPTH)
        if strip.overlaps(counter):
            arm = Bounds(*counter.nearest(strip[:2]), *counter.nearest(strip[2:])).grown(-SHRINK)
            if arm.width > 0 and arm.depth > 0:
                yield arm


def _is_solid(wall: _Wall) -> bool:
    return not wall.empty and "exterior" not in wall.id


def _opening(hole: _Hole, feet: dict[str, Segment]) -> Opening:
    if hole.wall0 not in feet:
        raise ValueError(f"a door or window lies in {hole.wall0}, which is not among the walls")
    (start, end), (low, high) = feet[hole.wall0], hole.hole_polygon
    along = bearing(start, end)
    return Opening((ahead(start, along, low.x), ahead(start, along, high.x)), low.y, high.y)


def _door(hole: _Hole, feet: dict[str, Segment]) -> Opening:
    door = _opening(hole, feet)
    if hole.room0 == hole.room1:
        return replace(door, shut=True)
    along = bearing(*door.span)
    hinges: list[Point] = [ahead(door.span[0], along, HINGE_INSET), ahead(door.span[1], along, -HINGE_INSET)]
    count = hole.openable * (2 if "Double" in hole.asset_id else 1)
    return replace(door, leaves=tuple((hinge, ahead(hinge, along - 90, LEAF)) for hinge in hinges[:count]))


def _placed(
    objects: list[_Object], assets: dict[str, Asset], under: Thing | None
) -> Iterator[tuple[Thing, Vector]]:
    for entry in objects:
        if (asset := assets.get(entry.asset_id)) is None:
            raise ValueError(f"the asset database lacks {entry.asset_id}")
        kind, turns = asset.object_type, entry.rotation
        width, height, depth = asset.bounding_box.vector
        width, height = _turned(width, height, turns.z)  # Unity turns about z, then x, then y
        height, depth = _turned(height, depth, turns.x)
        across, along = _turned(width, depth, turns.y)
        states = {"isOpen": entry.openness, "isToggled": entry.is_on, "isDirty": entry.is_dirty}
        thing = Thing(
            id=entry.id,
            type=kind,
            box=Box(entry.position.vector, (across, height, along)),
            position=entry.position.vector,
            yaw=turns.y,
            can=_affordances(asset),
            states=frozenset(state for state, value in states.items() if value),
            parents=(under.id,) if under and "receptacle" in under.can and kind not in SEATS else (),
        )
        yield thing, (width, height, depth)
        yield from _placed(entry.children or [], assets, thing)


def _turned(first: float, second: float, degrees: float) -> tuple[float, float]:
    """The extents of a rectangle after a turn."""
    cosine, sine = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    return first * cosine + second * sine, first * sine + second * cosine


def _affordances(asset: Asset) -> frozenset[str]:
    stated = (asset.primary_property, *asset.secondary_properties)
    overlooked = (name for name, types in OVERLOOKED.items() if asset.object_type in types.split())
    return frozenset({*(PROPERTIES[name] for name in stated if name in PROPERTIES), *overlooked})
