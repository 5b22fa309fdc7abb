"""What each body can be told to do, as choices for people and as words for models."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from scoring.spatialworld.actions import Action, carla, thor
from scoring.spatialworld.actions.syntax import SIZE_WORDS
from scoring.spatialworld.aliases import spoken
from scoring.spatialworld.world.base import RefusedError
from scoring.spatialworld.world.home import HomeWorld
from scoring.spatialworld.world.things import Thing
from scoring.spatialworld.world.virtualhome import VirtualHomeWorld


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    action: str
    """As a unified action."""
    kind: Literal["move", "turn", "look", "posture", "wait", "use", "end"] = "use"
    key: str = ""
    """A suggestion, as a browser's `KeyboardEvent.key`. A capital letter is that key with Shift."""


@dataclass(frozen=True, slots=True)
class Reachable:
    """An object that is held or within reach. The frame's region for it has the same id."""

    id: str
    type: str
    """As actions spell it."""
    label: str
    held: bool
    choices: list[Choice]
    """Those that would work, on this very object. Of several of one type, only the nearest has any."""
    why_not: str = ""
    """If there are no choices, a sentence that says why."""


LIQUIDS = ("water", "coffee", "wine")
WAIT = Choice("Wait", "Move(forward, 0)", "wait", "x")
ENDINGS = (Choice("Done", "EndTask(DONE)", "end", "Enter"), Choice("Give up", "EndTask(FAIL)", "end"))

# The keys for a small, a medium and a large step.
_KEYS = {"forward": "wiW", "backward": "skS", "left": "ajA", "right": "dlD", "up": "ryR", "down": "fhF"}
_LOOKS = (Choice("Look up", "Tilt(up)", "look", "r"), Choice("Look down", "Tilt(down)", "look", "f"))
_STATES = {
    "openable": {"open": "Open", "close": "Close"},
    "toggleable": {"on": "Switch on", "off": "Switch off"},
    "sliceable": {"sliced": "Slice"},
    "cookable": {"cooked": "Cook"},
    "dirtyable": {"clean": "Clean", "dirty": "Make dirty"},
    "canFillWithLiquid": {**{f"filled, {name}": f"Fill with {name}" for name in LIQUIDS}, "empty": "Empty"},
    "canBeUsedUp": {"used_up": "Use up"},
    "breakable": {"broken": "Break"},
}


_NOTHING_TO_PUT = "Things can be put here, but you hold nothing that could be."
_ONLY_SCENERY = "It cannot be moved or changed."


def _no_placing(_held: Thing, _thing: Thing) -> Iterator[Choice]:
    return iter(())


@dataclass(frozen=True, slots=True)
class Controls:
    role: str
    moves: tuple[Choice, ...]
    manual: tuple[str, ...]
    """The actions, for a model. `{reach}` stands for the run's."""
    notes: tuple[str, ...]
    """All that the manual says and the buttons do not, for a person."""
    placings: Callable[[Thing, Thing], Iterator[Choice]] = _no_placing
    """The ways to let go of a held object that a click on an object may offer."""

    def objects(self, world: HomeWorld, read_action: Callable[[object], Action]) -> list[Reachable]:
        found = []
        for thing in world.in_reach():
            tried = {one: _refusal(world, thing, read_action(one.action)) for one in self._uses(world, thing)}
            choices = [one for one, refusal in tried.items() if refusal is None]
            idle = _NOTHING_TO_PUT if "receptacle" in thing.can else _ONLY_SCENERY
            why_not = "" if choices else next(filter(None, tried.values()), idle)
            held = thing.id in world.body.held
            found.append(Reachable(thing.id, thing.type, spoken(thing.type), held, choices, why_not))
        return found

    def _uses(self, world: HomeWorld, thing: Thing) -> Iterator[Choice]:
        if "pickupable" in thing.can:
            yield Choice("Pick up", f"Pick({thing.type})")
        for held in world.held:
            yield from self.placings(held, thing)
        for affordance, states in _STATES.items():
            if affordance in thing.can:
                yield from (Choice(label, f"ChangeState({thing.type}, {to})") for to, label in states.items())


def _refusal(world: HomeWorld, thing: Thing, action: Action) -> str | None:
    """An action names a type, not an object, so it may well fall on another object than the one clicked."""
    try:
        if not action.objects or world.target(action).id == thing.id:
            return world.fork().act(action, world.agent)
    except RefusedError:
        pass
    if isinstance(world, VirtualHomeWorld) and thing.type in world.bound:
        return f"You have handled another {spoken(thing.type)}, and only that one counts now."
    return f"Another {spoken(thing.type)} is nearer. Move closer to this one."


def _thor_placings(held: Thing, thing: Thing) -> Iterator[Choice]:
    if thing.id == held.id:
        yield Choice("Drop", f"Place({held.type})")
    elif "receptacle" in thing.can:
        yield Choice(f"Put the {spoken(held.type)} here", f"Place({held.type}, {thing.type})")


def _virtualhome_placings(held: Thing, thing: Thing) -> Iterator[Choice]:
    if "receptacle" in thing.can:
        if "openable" in thing.can:
            yield Choice(f"Put the {spoken(held.type)} inside", f"Place({held.type}, {thing.type}, in)")
        yield Choice(f"Put the {spoken(held.type)} on top", f"Place({held.type}, {thing.type}, on)")


def _steps(directions: str, lengths: dict[str, float]) -> Iterator[Choice]:
    for direction in directions.split():
        for size, key in zip(SIZE_WORDS, _KEYS[direction], strict=True):
            yield Choice(
                f"{direction.title()} {lengths[size]:g} m", f"Move({direction}, {size})", "move", key
            )


def _turns(**angles: int) -> Iterator[Choice]:
    """The first size takes the plain keys, and the second the shifted ones."""
    for (size, degrees), keys in zip(angles.items(), ("qe", "QE"), strict=False):
        for side, key in zip(("left", "right"), keys, strict=True):
            yield Choice(f"Turn {side} {degrees}°", f"Rotate({side}, {size})", "turn", key)


_LABELS = "An action names a type of object, and takes the nearest one in reach."
_MARKER = "The goal is marked in the picture."

THOR = Controls(
    "a household robot",
    (
        *_steps("forward backward left right", thor.STRIDES),
        *_turns(large=90),
        *_LOOKS,
        Choice("Crouch", "ChangePosture(crouch)", "posture", "c"),
        Choice("Stand", "ChangePosture(stand)", "posture", "C"),
    ),
    (
        "Move(forward|backward|left|right, small|medium|large) goes 0.25, 0.5 or 1 m, unless blocked.",
        "Rotate(left|right) turns by 90°. Tilt(up|down) moves the camera by 30°, from 30° up to 60° down.",
        "ChangePosture(crouch|stand) lowers or raises the camera.",
        "Pick(Type) takes an object into your one hand. Place(Type, Receptacle) puts it down.",
        "Place(Type) drops what you hold.",
        "ChangeState(Type, open|close|on|off|clean|dirty|sliced|broken|cooked|empty|used_up) needs no tool.",
        "ChangeState(Type, filled, water|coffee|wine) fills a vessel.",
        "Spell a type without spaces, each word with a capital: CoffeeMachine, TVStand, BreadSliced.",
        f"You can use only what is in view and within {{reach:g}} m. {_LABELS}",
    ),
    (
        "You can use only what is in view and within {reach:g} m. Of several of a kind, you get the nearest.",
        "You have one hand. Slicing, cooking, cleaning and filling need no tool.",
        "You can look 30° up and 60° down, and crouch to see what is low.",
    ),
    _thor_placings,
)
VIRTUALHOME = Controls(
    "a person in a flat",
    (*_steps("forward", {"small": 0.75, "medium": 1.5, "large": 3}), *_turns(small=30, large=90), *_LOOKS),
    (
        "Move(forward, small|medium|large) walks about 0.75, 1.5 or 3 m, sliding along obstacles.",
        "Rotate(left|right, small|large) turns by 30° or 90°. Tilt(up|down) moves the camera by 30°.",
        "Pick(type) takes an object into one of your two hands. Place(type, receptacle, on|in) puts it down.",
        "ChangeState(type, open|close|on|off) works a door or a switch.",
        "Spell a type in lower case without spaces: coffeetable, lightswitch.",
        f"You can use only what is close and in view. {_LABELS} From then on, the type means that object.",
    ),
    (
        "You can use only what is close and in view. Of several of a kind, you get the nearest.",
        "Once you have handled an object, no other of its kind counts.",
        "You have two hands. Strides are rough, as you slide along what is in the way.",
    ),
    _virtualhome_placings,
)
WALKER = Controls(
    "a pedestrian in a town",
    (*_steps("forward backward", carla.STRIDES), *_turns(small=30, large=90)),
    (
        "Move(forward|backward, small|medium|large) walks 2.5, 5 or 10 m.",
        f"Rotate(left|right, small|large) turns by 30° or 90°. {_MARKER}",
    ),
    ("You are on foot, and nothing blocks your way.",),
)
VEHICLE = Controls(
    "the driver of a car",
    (
        *_steps("forward", {"small": 4, "medium": 6, "large": 10}),
        Choice("Change lane to the left", "Move(left)", "move", "a"),
        Choice("Change lane to the right", "Move(right)", "move", "d"),
        Choice("Turn left at the junction", "Rotate(left)", "turn", "q"),
        Choice("Turn right at the junction", "Rotate(right)", "turn", "e"),
        WAIT,
    ),
    (
        "Move(forward, small|medium|large) follows the lane for 4, 6 or 10 m. Move(left|right) changes lane.",
        "Rotate(left|right) drives through the next junction, if one lies within 50 m, and turns that way.",
        "Move(forward, 0) waits. Lights start red and change after every third unblocked action.",
        _MARKER,
    ),
    (
        "You drive a car, which follows its lane. It can change only to a lane that runs the same way.",
        "A turn takes you through the next junction, if one lies within 50 m.",
    ),
)
DRONE = Controls(
    "the pilot of a drone",
    (*_steps("forward backward left right up down", carla.STRIDES), *_turns(medium=30, large=90)),
    (
        "Move(forward|backward|left|right|up|down, small|medium|large) flies 2.5, 5 or 10 m.",
        f"Rotate(left|right, medium|large) turns by 30° or 90°. {_MARKER} Its height counts.",
    ),
    ("You fly a drone, and nothing blocks your way. The goal’s height counts.",),
)
