"""Changing an object's state in THOR, and what appliances do while they are on."""

import math

from msgspec.structs import replace

from scoring.spatialworld.actions import Action
from scoring.spatialworld.world.home import HomeWorld, changed, refusal
from scoring.spatialworld.world.things import Box, Thing, shifted
from scoring.spatialworld.world.thor_hands import BASINS, contents

CHANGES = {
    "OpenObject": ("isOpen", True),
    "CloseObject": ("isOpen", False),
    "ToggleObjectOn": ("isToggled", True),
    "ToggleObjectOff": ("isToggled", False),
    "SliceObject": ("isSliced", True),
    "CookObject": ("isCooked", True),
    "CleanObject": ("isDirty", False),
    "DirtyObject": ("isDirty", True),
    "FillObjectWithLiquid": ("isFilledWithLiquid", True),
    "EmptyLiquidFromObject": ("isFilledWithLiquid", False),
    "UseUpObject": ("isUsedUp", True),
    "BreakObject": ("isBroken", True),
}
SHATTERING = ("Bottle", "Cup", "Mug", "Plate", "Bowl", "Vase", "WineBottle", "Statue")
COOKABLE_PIECES = ("BreadSliced", "PotatoSliced", "EggCracked")
COOKERS = ("Microwave", "Toaster", "StoveBurner")
SLICES = 3
TAP_TO_BASIN = 1.0


def change(world: HomeWorld, action: Action) -> None:
    state, value = CHANGES[action.name]
    thing = changed(world.target(action), state, value)
    if thing.type == "Microwave" and value and {"isOpen", "isToggled"} <= thing.states:
        raise refusal(thing, "cannot be open and on at once")
    if state == "isToggled":
        if value and "isBroken" in thing.states:
            raise refusal(thing, "is broken")
        worked = (world.things[name] for name in thing.controls if name in world.things)
        world.update(*(other.with_state(state, value) for other in worked))
    elif state == "isFilledWithLiquid":
        thing = replace(thing, liquid=action.liquid)
    elif state == "isSliced" or (state == "isBroken" and thing.type == "Egg"):
        thing = _destroyed(world, thing)
        world.update(*_pieces(thing))
    elif state == "isBroken":
        thing = (_destroyed(world, thing) if thing.type in SHATTERING else thing).with_state(
            "isToggled", False
        )
    world.update(thing)


def run_appliances(world: HomeWorld) -> None:
    for appliance in [thing for thing in world.things.values() if "isToggled" in thing.states]:
        if appliance.type == "CoffeeMachine":
            world.update(*(_filled(thing, "coffee") for thing in contents(world, appliance)))
        elif appliance.type in COOKERS:
            inside = contents(world, appliance)
            inside += [inner for thing in inside for inner in contents(world, thing)]
            world.update(*(thing.with_state("isCooked", True) for thing in inside if "cookable" in thing.can))
        elif appliance.type == "Faucet" and (basin := _basin_under(world, appliance)):
            washed = (thing.with_state("isDirty", False) for thing in contents(world, basin))
            world.update(*(_filled(thing, "water") for thing in washed))


def _destroyed(world: HomeWorld, thing: Thing) -> Thing:
    for agent, body in world.bodies.items():
        if thing.id in body.held:
            world.bodies[agent] = body._replace(held=())
    return replace(thing.with_state("isPickedUp", False), gone=True)


def _pieces(whole: Thing) -> list[Thing]:
    """They lie side by side within the box of the whole, and share its pivot."""
    kind, count = ("EggCracked", 1) if whole.type == "Egg" else (f"{whole.type}Sliced", SLICES)
    width, height, depth = whole.box.size
    size = (width / count, height, depth)
    return [
        Thing(
            id=f"{whole.id}|{kind}_{index + 1}",
            type=kind,
            box=Box(shifted(whole.box.centre, (size[0], 0, 0), index - (count - 1) / 2), size),
            position=whole.position,
            can=frozenset({"pickupable", "cookable"} if kind in COOKABLE_PIECES else {"pickupable"}),
            states=whole.states & {"isCooked"},
            parents=whole.parents,
        )
        for index in range(count)
    ]


def _filled(thing: Thing, liquid: str) -> Thing:
    if "canFillWithLiquid" not in thing.can or "isFilledWithLiquid" in thing.states:
        return thing
    return replace(thing.with_state("isFilledWithLiquid", True), liquid=liquid)


def _basin_under(world: HomeWorld, tap: Thing) -> Thing | None:
    def gap(basin: Thing) -> float:
        return math.dist(basin.box.centre[::2], tap.box.centre[::2])

    basins = (thing for thing in world.things.values() if thing.type in BASINS and gap(thing) <= TAP_TO_BASIN)
    return min(basins, key=gap, default=None)
