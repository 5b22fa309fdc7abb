"""Small houses to look at. The agent stands at the origin and faces +z."""

from io import BytesIO

import numpy as np
from PIL import Image

from scoring.spatialworld.view import first_person
from scoring.spatialworld.view.indoors import indoor_view
from scoring.spatialworld.view.raster import rasterise
from scoring.spatialworld.world.house import House, Room
from scoring.spatialworld.world.plan import Bounds, edges
from scoring.spatialworld.world.things import Box, Thing
from scoring.spatialworld.world.thor import ThorWorld

OUTLINE = Bounds(-3, -3, 3, 3).corners


def thing(kind, centre, size, can="", states="", on=(), **fields):
    return Thing(
        id=fields.pop("id", kind),
        type=kind,
        box=Box(centre, size),
        position=centre,
        can=frozenset(can.split()),
        states=frozenset(states.split()),
        parents=on,
        **{"yaw": 180, **fields},
    )


def home(*things, pitch=30, **fields):
    fields = {"walls": tuple(edges(OUTLINE)), "rooms": (Room("Kitchen", OUTLINE),), **fields}
    world = ThorWorld(House(things=things, **fields))
    world.body = world.body._replace(pitch=pitch)
    return world


def pixels(frame):
    return np.asarray(Image.open(BytesIO(frame.picture))).astype(int)


def regions(world):
    return {region.id: region for region in first_person(world).regions}


def plainly_seen(world):
    """How many pixels each labelled object has, before any is drawn through what hides it."""
    view = indoor_view(world)
    owners = rasterise(view.camera, [solid.mesh for solid in view.solids]).owners
    return {solid.label.id: int((owners == n).sum()) for n, solid in enumerate(view.solids) if solid.label}
