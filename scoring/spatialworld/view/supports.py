"""What holds each object up.

A scene gives boxes, not surfaces, and AI2-THOR's gives no walls, so a shape that is drawn in its box may hang
in the air. Here it is moved onto what is drawn or, failing that, given a prop. Only the picture changes.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from scoring.spatialworld.view.furnishing import Furnishing
from scoring.spatialworld.view.mesh import NOTHING, Array, Mesh, block, joined, sheet
from scoring.spatialworld.view.rooms import wall_colour, walls_of
from scoring.spatialworld.view.shapes.parts import GREY, PINE, STEEL, WHITE
from scoring.spatialworld.view.stance import SHELL, kind_of, kinds_in
from scoring.spatialworld.world.house import House
from scoring.spatialworld.world.plan import Bounds
from scoring.spatialworld.world.things import Thing, at_height

FLAT_ON_A_WALL = kinds_in(
    "blinds clock curtains handtowelholder lightswitch mirror painting poster powersocket showerhead "
    "television toiletpaperhanger towelholder towelrack walllamp wallphone wallpictureframe window"
)
FITTED = kinds_in(
    "bathroomcabinet bathtubbasin cabinet ceilinglamp closetdrawer drawer faucet hanger kitchencabinet "
    "kitchencabinets shelf showercurtain showerdoor showerglass sink sinkbasin stovefan stoveknob "
    "wallshelf"
)
DRAPED = frozenset({"clothespants", "clothesshirt", "handtowel", "hanger", "toiletpaper", "towel"})
RAILS = frozenset({"handtowelholder", "hanger", "toiletpaperhanger", "towelholder", "towelrack"})

# All in metres.
TOUCH = 0.02
LONGEST_DROP = 0.55
LONGEST_SLIDE = 0.45
SLAB = 0.06  # a face with another this close above it is the underside of a board
LEDGE = 0.05  # how far in from an edge an object is put
ROD, PANEL = 0.012, 0.03
HEAD_HEIGHT = 1.3

STILL: Array = np.zeros(3)


class Support(NamedTuple):
    shift: Array = STILL
    """From where the scene has the object to where it is drawn."""
    prop: Mesh = NOTHING
    """A board, a post or a piece of wall that the scene does not list."""


class Supports:
    """Works out each object's support when it is first drawn, from the house as it first stood."""

    def __init__(self, house: House, has_yaws: bool) -> None:
        self._house, self.furnishing = house, Furnishing(house, has_yaws)
        self._floor = sheet(house.bounds.grown(1), house.floor, WHITE)
        self._walls = shapely.multilinestrings(walls_of(house))
        self._known: dict[str, Support] = {}

    def of(self, thing: Thing) -> Support:
        """For an object that has not been moved."""
        if thing.id not in self._known:
            self._known[thing.id] = self._find(self.furnishing.original(thing))
        return self._known[thing.id]

    def drawn(self, thing: Thing) -> Mesh:
        """An object where it was first drawn, with its prop."""
        shift, prop = self.of(thing)
        return joined([self.furnishing.mesh(thing).placed(shift), prop])

    def _rank(self, thing: Thing) -> tuple[bool, float, float, str]:
        """An object rests only on those that rank before it, so that no two hold each other up."""
        low = self.furnishing.mesh(thing).extent()[0][1]
        return "pickupable" in thing.can, round(low, 2), -sum(thing.box.size), thing.id

    def _find(self, thing: Thing) -> Support:
        mesh, kind, rank = self.furnishing.mesh(thing), kind_of(thing), self._rank(thing)
        if abs(mesh.extent()[0][1] - self._house.floor) < TOUCH or not len(mesh.corners):
            return Support()
        before = [
            one
            for one in self.furnishing.near(thing, 0.1)
            if kind_of(one) not in SHELL
            and ("pickupable" not in one.can or one.id in thing.parents)
            and self._rank(one) < rank
        ]
        holders = [one for one in before if one.id in thing.parents]
        for holder in holders:
            if kind != "hanger" and (
                "pickupable" in holder.can or (kind in DRAPED and kind_of(holder) in RAILS)
            ):
                return Support(self.of(holder).shift)
        around = joined([self._floor, *map(self.drawn, before)])
        hangs = kind in FLAT_ON_A_WALL or kind in FITTED or (kind in DRAPED and not holders)
        if hangs and (_touches(mesh, around) or self._to_wall(mesh)[1] < TOUCH):
            return Support()
        if kind not in FITTED and (not hangs or holders):
            if (shift := drop_onto(around, mesh, LONGEST_DROP / 2)) is not None:
                return Support(shift)
            holder_meshes = joined(map(self.drawn, holders))
            longest = np.inf if "bed" in map(kind_of, holders) else LONGEST_DROP  # no upper bunk is drawn
            if (shift := settle_on(holder_meshes, mesh, longest, LONGEST_SLIDE)) is not None:
                return Support(shift)
        return self._propped(thing, mesh, around)

    def _propped(self, thing: Thing, mesh: Mesh, around: Mesh) -> Support:
        kind, (low, high), (way, gap) = kind_of(thing), mesh.extent(), self._to_wall(mesh)
        area, ceiling = Bounds(low[0], low[2], high[0], high[2]), self._house.floor + self._house.height
        below = low[1] + (0 if (drop := drop_onto(around, mesh, np.inf)) is None else drop[1])
        to_wall = Bounds.around([*area.corners, *(np.add(area.corners, way[::2]).tolist())])
        if kind in FLAT_ON_A_WALL and gap < LONGEST_SLIDE:
            return Support(way)
        if kind in FLAT_ON_A_WALL and (pier := self._pier(thing, area)):
            return Support(
                prop=_prism(pier, self._house.floor, ceiling, wall_colour(self._house, area.centre))
            )
        if kind == "stoveknob":  # the cooker's panel
            return Support(prop=_prism(area.grown(0.03), below, low[1] + 0.005, STEEL))
        if kind == "bathtubbasin":
            return Support(prop=_prism(area, below, low[1], WHITE))
        if "cabinet" in kind and low[1] - self._house.floor > HEAD_HEIGHT:  # boxed in, up to the ceiling
            boxed = to_wall if gap < LONGEST_SLIDE else area
            return Support(prop=_prism(boxed, high[1], ceiling, wall_colour(self._house, area.centre)))
        if kind in ("ceilinglamp", "stovefan", "hanger", "showercurtain"):
            return Support(prop=_prism(_spot(area), (low[1] + high[1]) / 2, ceiling, GREY))
        if gap < LONGEST_SLIDE and low[1] - below > LONGEST_DROP / 2:  # a wall shelf
            return Support(prop=_prism(to_wall, low[1] - 2 * ROD, low[1], PINE))
        legs = (_prism(_spot(Bounds(*at, *at)), below, low[1], GREY) for at in area.grown(-ROD).corners)
        return Support(prop=joined([_prism(area, low[1] - ROD, low[1], GREY), *legs]))

    def _to_wall(self, mesh: Mesh) -> tuple[Array, float]:
        """The shortest way from a mesh to a wall, and its length."""
        low, high = mesh.extent()
        line = shapely.shortest_line(shapely.box(*low[::2], *high[::2]), self._walls)
        ((x, z),) = np.diff(shapely.get_coordinates(line), axis=0)
        return np.array([x, 0, z]), float(np.hypot(x, z))

    def _pier(self, thing: Thing, area: Bounds) -> Bounds | None:
        """The widest piece of wall behind a hung object that covers no other object and no standing place."""
        yaw = 90 * round(self.furnishing.stance(thing).yaw / 90) % 360
        others = [
            one.box.footprint.grown(-SLAB)
            for one in self.furnishing.near(thing, 0.6)
            if kind_of(one) not in SHELL and thing.id not in one.parents
        ]
        others += [Bounds(*at, *at).grown(0.1) for at in self._house.walkable]
        for margin in (0.5, 0.25, 0.08):
            west, south, east, north = area.grown(margin)
            pier = {
                0: Bounds(west, area.south - PANEL, east, area.south),
                90: Bounds(area.west - PANEL, south, area.west, north),
                180: Bounds(west, area.north, east, area.north + PANEL),
                270: Bounds(area.east, south, area.east + PANEL, north),
            }[yaw]
            if not any(map(pier.overlaps, others)):
                return pier
        return None


@lru_cache(maxsize=32)
def supports_of(house: House, has_yaws: bool) -> Supports:
    return Supports(house, has_yaws)


def drop_onto(support: Mesh, mesh: Mesh, longest_drop: float) -> Array | None:
    """The shift that stands a mesh on the highest surface under its middle, or lifts it out of one."""
    low, high = mesh.extent()
    surfaces, heights = _surfaces(support, (low + high) / 2, 0.0)
    heights = heights[shapely.intersects_xy(surfaces, *(low + high)[::2] / 2)]
    deepest = min(max((high[1] - low[1]) / 2, SLAB), 2 * SLAB)
    if not len(near := heights[(heights >= low[1] - longest_drop) & (heights <= low[1] + deepest)]):
        return None
    return np.array([0, heights[heights <= near.max() + SLAB].max() - low[1], 0])


def settle_on(holder: Mesh, mesh: Mesh, longest_drop: float, longest_slide: float) -> Array | None:
    """As `drop_onto`, but a mesh that misses its holder first slides over the nearest part of it."""
    if (shift := drop_onto(holder, mesh, longest_drop)) is not None:
        return shift
    low, high = mesh.extent()
    surfaces, heights = _surfaces(holder, (low + high) / 2, longest_slide)
    inner, middle = shapely.buffer(surfaces, -LEDGE), shapely.points((low + high)[::2] / 2)
    distances = shapely.distance(inner, middle)  # NaN where a surface is too narrow
    usable = (distances <= longest_slide) & (heights >= low[1] - longest_drop) & (heights <= low[1] + SLAB)
    if not usable.any():
        return None
    best = np.where(usable, distances + np.abs(heights - low[1]), np.inf).argmin()
    ((x, z),) = np.diff(shapely.get_coordinates(shapely.shortest_line(middle, inner[best])), axis=0)
    drop = drop_onto(holder, mesh.placed((x, 0, z)), longest_drop)
    return None if drop is None else np.array([x, drop[1], z])


def _surfaces(mesh: Mesh, point: Array, margin: float) -> tuple[Array, Array]:
    """The roughly level faces near a point in plan, as polygons, and the height of each."""
    low, high = mesh.corners.min(axis=1), mesh.corners.max(axis=1)
    size = high - low
    level = size[:, 1] < np.minimum(0.5 * size[:, ::2].min(axis=1), SLAB)
    kept = level & ((low - margin <= point) & (point <= high + margin))[:, ::2].all(axis=1)
    return shapely.polygons(mesh.corners[kept][..., ::2]), (low + high)[kept, 1] / 2


def _touches(mesh: Mesh, other: Mesh) -> bool:
    low, high = mesh.extent()
    near = (other.corners.min(axis=1) <= high + TOUCH) & (other.corners.max(axis=1) >= low - TOUCH)
    return bool(near.all(axis=1).any())


def _spot(area: Bounds) -> Bounds:
    return Bounds(*area.centre, *area.centre).grown(ROD)


def _prism(area: Bounds, bottom: float, top: float, colour: str) -> Mesh:
    return block(at_height(area[:2], bottom), at_height(area[2:], top), colour)
