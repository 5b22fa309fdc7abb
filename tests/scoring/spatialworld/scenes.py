"""Small scenes of our own, as worlds and in the sources' file formats."""

import io
import json
import math

import numpy as np

from scoring.spatialworld.actions import thor
from scoring.spatialworld.scenes.opendrive import read_town
from scoring.spatialworld.scenes.record import scene_record
from scoring.spatialworld.scenes.virtualhome import read_flat
from scoring.spatialworld.world.house import House, Room
from scoring.spatialworld.world.plan import Bounds, edges
from scoring.spatialworld.world.things import Box, Thing
from tests.scoring.spatialworld.records import make_level

OUTLINE = Bounds(-3, -3, 3, 3).corners


def thing(name, centre=(0, 1.2, 0.8), can="", *, size=(0.2, 0.2, 0.2), states="", **fields):
    return Thing(
        id=name,
        type=name.partition("|")[0],
        box=Box(centre, size),
        position=centre,
        can=frozenset(can.split()),
        states=frozenset(states.split()),
        **fields,
    )


def house(*things, walls=(), **fields):
    """The agent starts in the middle, facing +z."""
    return House(things=things, rooms=(Room("Kitchen", OUTLINE),), walls=(*edges(OUTLINE), *walls), **fields)


def do(world, *actions, agent=1, dialect=thor.DIALECT):
    """Why each action failed, or None."""
    return [world.act(dialect.parse(action), agent) for action in actions]


FRIDGE = thing("Fridge", (0, 1, 2.1), "openable receptacle", size=(0.8, 2, 0.6))
KITCHEN = scene_record(house(FRIDGE, thing("Egg", (0, 1.2, 1.9), "pickupable", parents=("Fridge",))), "ours")
SCENES = {"ai2thor/FloorPlan3": KITCHEN, "procthor/0": KITCHEN}
OPENING = ["Move(forward, large)", "ChangeState(Fridge, open)", "EndTask(DONE)"]


def staged(env="ai2thor", reach=1.0, **changes):
    """A level that asks for the fridge to be opened, in the kitchen above."""
    return make_level(env, **changes).configured(SCENES, reach)


def xyz(x, y, z):
    return {"x": x, "y": y, "z": z}


def thor_dump(start=(0.5, 0.9, 0.25)):
    def entry(name, centre, size):
        return {
            "objectId": f"{name}|1",
            "objectType": name,
            "position": xyz(*centre),
            "rotation": xyz(0, 0, 0),
            "distance": math.dist(centre, start),
            "axisAlignedBoundingBox": {"center": xyz(*centre), "size": xyz(*size)},
            "openable": name == "Fridge",
        }

    objects = [
        entry("Floor", (0, 0, 0), (6, 0, 6)),
        entry("Fridge", (1.25, 1, 0.25), (0.8, 2, 0.8)),
        entry("Mug", (-2, 1, 2), (0.1, 0.1, 0.1)),
        entry("Window", (0, 2, -2.5), (1, 1, 0.1)),
    ]
    return {"kitchens": [objects]}


def npy(array):
    stream = io.BytesIO()
    np.save(stream, np.asarray(array))
    return stream.getvalue()


ASSETS = {
    name: [
        {"assetId": f"{name}_1", "objectType": name, "boundingBox": xyz(*size), "secondaryProperties": can}
    ]
    for name, size, can in [("Sink", (1, 1, 0.6), ["Receptacle"]), ("Mug", (0.1, 0.1, 0.1), [])]
}


def procthor_house():
    """Two rooms, side by side at x = 4, with a door from z = 1 to 2."""

    def room(name, west):
        return {
            "roomType": name,
            "floorPolygon": [xyz(x, 0, z) for x, z in Bounds(west, 0, west + 4, 4).corners],
        }

    def placed(name, *at, **more):
        return {
            "id": f"{name}|1",
            "assetId": f"{name}_1",
            "position": xyz(*at),
            "rotation": xyz(0, 90, 0),
            **more,
        }

    wall = {"id": "wall|1", "polygon": [xyz(4, y, z) for y in (0, 3) for z in (0, 4)]}
    hole = [xyz(1, 0, 0), xyz(2, 2, 0)]
    door = {
        "assetId": "Door",
        "wall0": "wall|1",
        "room0": "a",
        "room1": "b",
        "holePolygon": hole,
        "openable": True,
    }
    return {
        "doors": [door],
        "metadata": {"agent": {"position": xyz(2, 0.95, 1.5), "rotation": xyz(0, 90, 0)}},
        "rooms": [room("Kitchen", 0), room("Bedroom", 4)],
        "walls": [wall, {**wall, "id": "wall|2"}],
        "objects": [placed("Sink", 0.3, 0.5, 2, children=[placed("Mug", 0.3, 1.05, 2)])],
    }


def flat_graph():
    def node(number, name, category, centre, size):
        box = {"center": centre, "size": size}
        return {"id": number, "class_name": name, "category": category, "bounding_box": box}

    nodes = [
        node(1, "kitchen", "Rooms", [0, 1, 0], [9, 3, 9]),
        node(2, "floor", "Floor", [0, 0, 0], [6, 0, 6]),
        node(3, "fridge", "Appliances", [0, 1, 2.6], [0.8, 2, 0.8]),
        node(4, "doorjamb", "Doors", [3, 1, 0], [0.1, 2, 0.9]),
    ]
    return {"nodes": nodes, "edges": [{"from_id": 2, "relation_type": "INSIDE", "to_id": 1}]}


def _road(number, start, heading, length, *, junction=-1, link="", curve="<line/>", lanes=(-1,), signal=""):
    width = '<width sOffset="0" a="4" b="0" c="0" d="0"/>'
    lanes = "".join(
        f'<lane id="{n}" type="driving"><link><successor id="{n}"/></link>{width}</lane>' for n in lanes
    )
    return (
        f'<road id="{number}" length="{length}" junction="{junction}"><link>{link}</link><planView>'
        f'<geometry s="0" x="{start[0]}" y="{start[1]}" hdg="{heading}">{curve}</geometry></planView>'
        f'<lanes><laneSection s="0"><right>{lanes}</right></laneSection></lanes>'
        f"<signals>{signal}</signals></road>"
    )


def opendrive(*, lights=False):
    """40 m along +x, then a junction: straight on, or right. CARLA sees the first lane at y = 2."""
    to_road = '<successor elementType="road" elementId="{}" contactPoint="start"/>'.format
    to_junction = '<successor elementType="junction" elementId="9"/>'
    signal = '<signal s="39" t="-9" type="1000001"/>' if lights else ""
    ways = "".join(
        f'<connection incomingRoad="1" connectingRoad="{n}" contactPoint="start">'
        '<laneLink from="-1" to="-1"/></connection>'
        for n in (2, 3)
    )
    roads = [
        _road(1, (0, 0), 0, 40, link=to_junction, lanes=(-1, -2), signal=signal),
        _road(2, (40, 0), 0, 5 * math.pi, junction=9, link=to_road(4), curve='<arc curvature="-0.1"/>'),
        _road(3, (40, 0), 0, 20, junction=9, link=to_road(5)),
        _road(4, (50, -10), -math.pi / 2, 30),
        _road(5, (60, 0), 0, 30),
    ]
    return f'<OpenDRIVE>{"".join(roads)}<junction id="9">{ways}</junction></OpenDRIVE>'


OTHER_SCENES = {
    "carla/Town02": scene_record(read_town(opendrive(lights=True).encode()), "ours"),
    "virtualhome/0": scene_record(
        read_flat(json.dumps(flat_graph()).encode(), {"fridge": ["CAN_OPEN"]}), "ours"
    ),
}


def playable(env):
    """A level of any environment, with its scene and a start pose."""
    init = {"character_position": [0, 0, 1]} if env == "virtualhome" else None
    return make_level(env, init=init).configured(SCENES | OTHER_SCENES)
