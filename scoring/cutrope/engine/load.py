"""From a level file to a world at frame 0."""

from collections import defaultdict

from scoring.core.values import Record
from scoring.cutrope.engine import bouncers, conveyors, ghosts, grabs, lanterns, mice, spikes, stars, steam
from scoring.cutrope.engine.belts import Belt
from scoring.cutrope.engine.bubbles import Bubble
from scoring.cutrope.engine.bulbs import Bulb
from scoring.cutrope.engine.camera import Pan
from scoring.cutrope.engine.discs import Disc
from scoring.cutrope.engine.entries import KINDS, Entry, Kind, UnplayableError, objects_of
from scoring.cutrope.engine.geometry import Box
from scoring.cutrope.engine.hats import Hat
from scoring.cutrope.engine.masses import Space
from scoring.cutrope.engine.outcome import read_target
from scoring.cutrope.engine.paths import Prop, read_path
from scoring.cutrope.engine.pieces import CANDY_BOX, HALF_BOX, Piece
from scoring.cutrope.engine.pumps import Pump
from scoring.cutrope.engine.units import VIEW_HEIGHT, VIEW_WIDTH
from scoring.cutrope.engine.world import World

Entries = dict[Kind, list[Entry]]

ADDERS = {
    Kind.GRAB: grabs.add_grab,
    Kind.STAR: stars.add_star,
    Kind.BOUNCER: bouncers.add_bouncer,
    Kind.SPIKES: spikes.add_spikes,
    Kind.STEAM_PIPE: steam.add_pipe,
    Kind.GHOST: ghosts.add_ghost,
    Kind.MOUSE_HOLE: mice.add_hole,
    Kind.LANTERN: lanterns.add_lantern,  # after the grabs: it may move the candy that their ropes run to
}


def load_world(layout: Record) -> World:
    """Raises `UnplayableError` for a level that the reference would crash on, or win by accident."""
    entries = _read_entries(layout)
    world = _empty_world(entries)
    _add_simple_things(world, entries)
    for kind, add in ADDERS.items():
        for entry in entries[kind]:
            add(world, entry)
    conveyors.load_belts(world)
    if world.height > VIEW_HEIGHT:
        world.pan = Pan(world.height, world.followed_y)
    return world


def _read_entries(layout: Record) -> Entries:
    known = [(KINDS[number], attributes) for number, attributes in objects_of(layout) if number in KINDS]
    widths = [Entry(kind, attributes).length("width") for kind, attributes in known if kind is Kind.MAP]
    if not widths:
        raise UnplayableError("it has no map entry")
    if not 0 < widths[-1] <= VIEW_WIDTH:
        raise UnplayableError("its width does not fit the view")
    entries: Entries = defaultdict(list)
    for kind, attributes in known:
        entries[kind].append(Entry(kind, attributes, margin=(VIEW_WIDTH - widths[-1]) / 2))
    return entries


def _last(entries: Entries, kind: Kind) -> Entry:
    if not entries[kind]:
        raise UnplayableError(f"it has no {kind.name.lower().replace('_', ' ')} entry")
    return entries[kind][-1]


def _empty_world(entries: Entries) -> World:
    size, rules = _last(entries, Kind.MAP), _last(entries, Kind.RULES)
    if (physics_speed := rules.number("ropePhysicsSpeed")) <= 0:
        raise rules.refusal("has a ropePhysicsSpeed that is not above 0")
    if size.length("height") <= 0:
        raise size.refusal("has a height that is not above 0")
    space, split = Space(physics_speed), rules.flag("twoParts")

    def piece(kind: Kind, outline: Box, *, required: bool) -> Piece:
        return Piece(space, _last(entries, kind).at if required or entries[kind] else (0, 0), outline)

    candy = piece(Kind.CANDY, CANDY_BOX, required=False)
    left, right = (piece(kind, HALF_BOX, required=split) for kind in (Kind.LEFT_HALF, Kind.RIGHT_HALF))
    target = read_target(_last(entries, Kind.TARGET))
    target.awake = not rules.flag("nightLevel")
    return World(
        width=size.length("width"),
        height=size.length("height"),
        night=rules.flag("nightLevel"),
        space=space,
        target=target,
        candy=candy,
        left=left,
        right=right,
        pieces=[left, right] if split else [candy],
        split=split,
    )


def _add_simple_things(world: World, entries: Entries) -> None:
    """In a file, a pump or a hat at an angle of 0 faces right: a quarter turn on from ours."""
    world.bulbs = [Bulb(world.space, entry.at, entry.length("litRadius")) for entry in entries[Kind.BULB]]
    world.bubbles = [Bubble(entry.at) for entry in entries[Kind.BUBBLE]]
    world.pumps = [Pump(entry.at, entry.number("angle") + 90) for entry in entries[Kind.PUMP]]
    world.hats = [
        Hat(entry.at, entry.number("angle", 0) + 90, read_path(entry), group=entry.number("group", 0))
        for entry in entries[Kind.HAT]
    ]
    world.discs = [Disc(entry.at, size=entry.number("size")) for entry in entries[Kind.DISC]]
    world.belts = [Belt(entry) for entry in entries[Kind.CONVEYOR]]
    if entries[Kind.GRAVITY_SWITCH]:
        world.gravity_switch = Prop(_last(entries, Kind.GRAVITY_SWITCH).at)
