"""The actions of VirtualHome: the unified ones, and the syntax of its golden sequences."""

from scoring.core.values import counted, listed, quoted
from scoring.spatialworld.actions import thor
from scoring.spatialworld.actions.syntax import Action, ActionError, Call, Dialect, unknown_action
from scoring.spatialworld.aliases import virtualhome_class

TURNS = {"small": 30.0, "normal": 90.0}
STATES = {"open": "Open", "close": "Close", "closed": "Close", "on": "SwitchOn", "off": "SwitchOff"}
VERBS = {"touch": "Touch", "look_at": "LookAt", "lookat": "LookAt", "drink": "Drink", "sit": "Sit"}
PUT_HELD = "PutHeld"
"""The card's `Place(target)`. Only the world knows what is held, and whether it goes in or on."""
OBJECTS_TAKEN = {
    **dict.fromkeys(("LookUp", "LookDown", "StandUp"), 0),
    **dict.fromkeys(("Grab", *STATES.values(), *VERBS.values()), 1),
    **dict.fromkeys(("PutBack", "PutIn"), 2),
}
NATIVE_NAMES = {
    **{name.lower(): name for name in ("WalkForward", "TurnLeft", "TurnRight", *OBJECTS_TAKEN)},
    "moveahead": "WalkForward",
}


def _native(written: str, argument: str) -> Action:
    if not (name := NATIVE_NAMES.get(written.strip().lower())):
        raise unknown_action(written)
    if name == "WalkForward":
        return Action(name, metres=_size(argument or "small", thor.STRIDES))
    if name in ("TurnLeft", "TurnRight"):
        return Action(name, degrees=_size(argument or "normal", TURNS))
    objects = tuple(virtualhome_class(part) for part in map(str.strip, argument.split(",")) if part)
    if len(objects) != OBJECTS_TAKEN[name]:
        raise ActionError(f"{name} takes {counted(OBJECTS_TAKEN[name], 'argument')}")
    return Action(name, objects, degrees=thor.TILT if name in thor.TILTS.values() else None)


def _size(word: str, sizes: dict[str, float]) -> float:
    if word.lower() not in sizes:
        raise ActionError(f"the size must be {listed(sizes, 'or')}, not {quoted(word)}")
    return sizes[word.lower()]


def _move(call: Call) -> Action:
    if call.stays_put:
        return Action("Wait")
    metres = thor.STRIDES.get(call.size, thor.STRIDES["small"])  # a number is not understood
    return Action(call.direction({"forward": "WalkForward"}), metres=metres)


def _rotate(call: Call) -> Action:
    degrees = TURNS["small" if call.size in ("small", "30", "30.0") else "normal"]
    return Action(call.direction({"left": "TurnLeft", "right": "TurnRight"}), degrees=degrees)


def _tilt(call: Call) -> Action:
    return Action(thor.DIALECT.unified["tilt"](call).name, degrees=thor.TILT)


def _place(call: Call) -> Action:
    name = "PutIn" if call.optional(2).lower() in ("in", "inside", "container") else "PutBack"
    return Action(name, (_object(call), _object(call, 1, "receptacle")))


def _object(call: Call, index: int = 0, what: str = "object") -> str:
    return class_name(call.required(index, what))


def class_name(written: str) -> str:
    return written.lower().replace(" ", "")


DIALECT = Dialect(
    unified={
        "move": _move,
        "rotate": _rotate,
        "tilt": _tilt,
        "changeposture": lambda call: Action(call.choice(0, "pose", dict.fromkeys(thor.STANDING, "StandUp"))),
        "pick": lambda call: Action("Grab", (_object(call),)),
        "place": _place,
        "changestate": lambda call: Action(call.choice(1, "state", STATES), (_object(call),)),
        "manipulate": lambda call: Action(call.choice(1, "verb", VERBS), (_object(call),)),
    },
    native=_native,
)
