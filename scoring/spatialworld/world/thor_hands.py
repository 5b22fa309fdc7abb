"""Picking up, carrying, putting down and dropping in THOR."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from scoring.core.values import listed
from scoring.spatialworld.actions import Action
from scoring.spatialworld.aliases import spoken
from scoring.spatialworld.world.base import RefusedError
from scoring.spatialworld.world.home import HomeWorld, changed, refusal
from scoring.spatialworld.world.plan import ahead
from scoring.spatialworld.world.things import Thing, Vector, at_height, in_plan, shifted

HAND_AHEAD, HAND_BELOW_EYE = 0.38, 0.16
SPOTS = (0.1, 0.3, 0.5, 0.7, 0.9)

CONTAINERS = frozenset({"Drawer", "Cabinet", "Microwave", "Fridge", "Safe", "Box", "LaundryHamper"})
"""Whatever is in one of these is hidden while it is shut."""
BASINS = ("SinkBasin", "BathtubBasin")
HOLLOW = CONTAINERS | {
    *("Sink", "Bathtub", *BASINS, "GarbageCan", "Bowl", "Pot", "Mug", "Cup"),
    *("Sofa", "ArmChair", "Chair", "CoffeeMachine"),
}
TAKES_ONLY = {
    "CoffeeMachine": ("Mug",),
    "Toaster": ("BreadSliced",),
    "StoveBurner": ("Pot", "Pan", "Kettle"),
    "ToiletPaperHanger": ("ToiletPaper",),
    "TowelHolder": ("Towel",),
    "HandTowelHolder": ("HandTowel",),
}


def contents(world: HomeWorld, holder: Thing) -> list[Thing]:
    return [thing for thing in world.things.values() if holder.id in thing.parents]


def carry(world: HomeWorld) -> None:
    """Bring what is held to where the hand now is."""
    for thing in world.held:
        eye = world.camera.position
        hand = at_height(ahead(in_plan(eye), world.body.yaw, HAND_AHEAD), eye[1] - HAND_BELOW_EYE)
        _move(world, thing, shifted(hand, thing.position, -1), parents=())


def _pick_up(world: HomeWorld, action: Action) -> None:
    if world.held:
        raise RefusedError(f"Your hand is full. Put the {spoken(world.held[0].type)} down first.")
    thing = changed(world.target(action), "isPickedUp", True)
    world.update(thing)
    world.body = world.body._replace(held=(thing.id,))
    world.taken_away |= {thing.id}
    carry(world)


def _put(world: HomeWorld, action: Action) -> None:
    thing, holder = _in_hand(world), world.target(action)
    if "receptacle" not in holder.can or thing.id in (holder.id, *holder.parents):
        raise refusal(holder, "cannot hold it")
    if holder.is_shut and holder.type in CONTAINERS - {"Safe"}:
        raise refusal(holder, "is closed")
    if thing.type not in (allowed := TAKES_ONLY.get(holder.type, (thing.type,))):
        raise refusal(holder, f"takes no {spoken(thing.type)}, only: {listed(map(spoken, allowed), 'or')}")
    _release(world, thing, _spot(world, holder), _parents_through(world, holder))


def _drop(world: HomeWorld, _action: Action) -> None:
    thing = _in_hand(world)
    hand = in_plan(thing.position)
    below = [
        holder
        for holder in world.things.values()
        if "receptacle" in holder.can
        and holder.type not in CONTAINERS
        and thing.id not in (holder.id, *holder.parents)
        and holder.box.footprint.holds(hand)
        and holder.box.low[1] < thing.position[1]
        and not world.is_hidden(holder)
    ]
    if holder := max(below, key=lambda holder: holder.box.high[1], default=None):
        _release(world, thing, at_height(hand, _surface(holder)), _parents_through(world, holder))
    else:
        _release(world, thing, at_height(hand, world.house.floor), ())


def _in_hand(world: HomeWorld) -> Thing:
    if not world.held:
        raise RefusedError("Nothing is held.")
    return world.held[0]


def _spot(world: HomeWorld, holder: Thing) -> Vector:
    """The nearest place on a receptacle, one in view if there is any."""
    area, shares = holder.box.footprint, (0.5,) if "pickupable" in holder.can else SPOTS
    height = _surface(holder)
    spots = [
        (area.west + x * area.width, height, area.south + z * area.depth) for x in shares for z in shares
    ]
    seen = list(world.camera.in_view(spots))
    return min(seen or spots, key=lambda spot: math.dist(in_plan(spot), world.body.at))


def _surface(holder: Thing) -> float:
    return holder.box.centre[1] if holder.type in HOLLOW else holder.box.high[1]


def _parents_through(world: HomeWorld, holder: Thing) -> tuple[str, ...]:
    """A sink or a bath and its basin count as one receptacle."""
    halves = (
        [holder.id.rpartition("|")[0]]
        if holder.type in BASINS
        else [f"{holder.id}|{name}" for name in BASINS]
    )
    inherited = holder.parents if "pickupable" in holder.can else ()
    return (holder.id, *inherited, *(half for half in halves if half in world.things))


def _release(world: HomeWorld, thing: Thing, spot: Vector, parents: tuple[str, ...]) -> None:
    underside = at_height(in_plan(thing.box.centre), thing.box.low[1])
    _move(world, thing.with_state("isPickedUp", False), shifted(spot, underside, -1), parents)
    world.body = world.body._replace(held=())


def _move(world: HomeWorld, thing: Thing, offset: Vector, parents: tuple[str, ...]) -> None:
    for inner in contents(world, thing):
        if "pickupable" in inner.can:
            world.update(replace(inner.moved(offset), parents=(thing.id, *parents)))
    world.update(replace(thing.moved(offset), parents=parents))


ACTIONS: dict[str, Callable[[HomeWorld, Action], None]] = {
    "PickupObject": _pick_up,
    "PutObject": _put,
    "DropHandObject": _drop,
}
