"""How many objects are drawn in mid-air: `python -m tests.speed.floating REFERENCE_FOLDER`.

This looks only at the faces that would be drawn, and shares no geometry with the code that places them.

An object is held if, within 3 cm, it stands on the floor or on faces that are held, as tested on nine upright
lines through its base. A fixture that may hang need only touch such a face or a wall.
"""

import sys
from collections import Counter
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import scoring
from scoring.spatialworld.scenes.record import build_scene
from scoring.spatialworld.view.mesh import Array, joined
from scoring.spatialworld.view.rooms import floor_of, shell_of
from scoring.spatialworld.view.stance import SHELL, kinds_in
from scoring.spatialworld.view.supports import Supports
from scoring.spatialworld.world import thor_hands, virtualhome
from scoring.spatialworld.world.house import House
from scoring.spatialworld.world.things import Thing

CONTAINERS = {*thor_hands.CONTAINERS, *virtualhome.CONTAINERS}
TOLERANCE = 0.03  # metres
PROBES = np.array([(x, z) for x in (0.5, 0.3, 0.7) for z in (0.5, 0.3, 0.7)])
MAY_HANG = kinds_in(
    "bathroomcabinet blinds cabinet ceilinglamp clock closetdrawer clothespants clothesshirt curtains "
    "drawer faucet handtowel handtowelholder hanger kitchencabinet kitchencabinets lightswitch mirror "
    "painting poster powersocket shelf showercurtain showerdoor showerglass showerhead sink sinkbasin "
    "stovefan stoveknob television toiletpaper toiletpaperhanger towel towelholder towelrack walllamp "
    "wallphone wallpictureframe wallshelf window"
)


def floating(house: House, *, has_yaws: bool = True) -> list[Thing]:
    """The objects that neither stand on nor hang from something that is itself held up."""
    supports, things = Supports(house, has_yaws), drawn_things(house)
    loose = {one: supports.furnishing.mesh(one).corners + supports.of(one).shift for one in things}
    props = [prop.corners for one in things if len((prop := supports.of(one).prop).corners)]
    held = joined([floor_of(house), *shell_of(house).meshes]).corners
    while len(held):
        extents = held.min(axis=1), held.max(axis=1)
        found = [thing for thing, faces in loose.items() if _is_held(thing, faces, held, *extents)]
        fixed = [_near(prop, *extents).any() for prop in props]
        held = np.concatenate([held[:0], *map(loose.pop, found), *compress(props, fixed)])
        props = [prop for prop, is_fixed in zip(props, fixed, strict=True) if not is_fixed]
    return list(loose)


def drawn_things(house: House) -> list[Thing]:
    """Without what is shut away, which is drawn only once its container is opened."""
    shut = {thing.id for thing in house.things if thing.is_shut and thing.type in CONTAINERS}
    return [one for one in house.things if one.type.lower() not in SHELL and shut.isdisjoint(one.parents)]


def _is_held(thing: Thing, own: Array, faces: Array, lows: Array, highs: Array) -> bool:
    if not len(own):
        return False
    low, high = own.min(axis=(0, 1)), own.max(axis=(0, 1))
    near = _near(own, lows, highs)
    if not near.any() or thing.type.lower() in MAY_HANG:
        return bool(near.any())
    heights = _heights(faces[near], low[::2] + PROBES * (high - low)[::2])
    return bool(
        ((heights >= low[1] - TOLERANCE) & (heights <= max(low[1] + TOLERANCE, (low[1] + high[1]) / 2))).any()
    )


def _near(own: Array, lows: Array, highs: Array) -> NDArray[np.bool_]:
    """Which of some faces, given by their extents, come within the tolerance of the box round others."""
    low, high = own.min(axis=(0, 1)), own.max(axis=(0, 1))
    return np.asarray(((lows <= high + TOLERANCE) & (highs >= low - TOLERANCE)).all(axis=1))


def _heights(faces: Array, probes: Array) -> NDArray[np.float64]:
    """The heights at which upright lines through some points in plan pass through some faces."""
    triangles = np.concatenate([faces[:, :3], faces[:, [0, 2, 3]]])
    origin, first, second = triangles[:, 0], *(triangles[:, n] - triangles[:, 0] for n in (1, 2))
    x, z = probes[:, :1] - origin[:, 0], probes[:, 1:] - origin[:, 2]
    with np.errstate(divide="ignore", invalid="ignore"):
        area = first[:, 0] * second[:, 2] - first[:, 2] * second[:, 0]
        u, v = (x * second[:, 2] - z * second[:, 0]) / area, (z * first[:, 0] - x * first[:, 2]) / area
        return np.asarray(
            (origin[:, 1] + u * first[:, 1] + v * second[:, 1])[(u >= 0) & (v >= 0) & (u + v <= 1)]
        )


if __name__ == "__main__":
    drawn: Counter[str] = Counter()
    afloat: Counter[str] = Counter()
    for key, record in scoring.load_scenes(Path(sys.argv[1]) / "data/scenes").items():
        if isinstance(scene := build_scene(record), House):
            platform = key.partition("/")[0]
            drawn[platform] += len(drawn_things(scene))
            afloat[platform] += len(floating(scene, has_yaws=platform != "virtualhome"))
    for platform, count in drawn.items():
        print(f"{platform}: {afloat[platform]} of {count:,} objects float")
