"""The dataset card's unified actions, some of which the benchmark's harness rejects or reads otherwise."""

from scoring.spatialworld.actions import thor, virtualhome
from scoring.spatialworld.actions.syntax import Action, Call, Dialect, action_text, read_number

STATUSES = {"success": "DONE", "stopped": "FAIL"}
WAIT = "Move(forward, 0)"


def read(dialect: Dialect, item: object) -> Action:
    """An item of an answer's list, as the card means it. May raise `ActionError`."""
    text = action_text(item)
    if not (target := place_target(text)):
        return dialect.parse(respell(dialect, text))
    if dialect is virtualhome.DIALECT:
        return Action(virtualhome.PUT_HELD, (virtualhome.class_name(target),))
    return Action("PutObject", (target,))


def place_target(text: str) -> str | None:
    """The x of `Place(x)`: where to put what is held on the card, and what to drop in the harness."""
    call = Call.read(text)
    return call.arguments[0] if call.name.lower() == "place" and len(call.arguments) == 1 else None


def respell(dialect: Dialect, text: str) -> str:
    """The harness's spelling of what the card means by an action. `Place(x)` is left as it is."""
    call, in_flat = Call.read(text), dialect is virtualhome.DIALECT
    match call.name.lower(), call.optional(0).lower(), call.optional(1).lower():
        case "endtask", status, _ if status in STATUSES:
            return f"EndTask({STATUSES[status]})"
        case "changeposture", "standing", _:
            return "ChangePosture(stand)"
        case "changeposture", "sitting" | "lying", _:
            return WAIT if in_flat else "ChangePosture(crouch)"
        case "manipulate", _, "drop":
            return WAIT if in_flat else thor.DROP
        case "manipulate", _, verb if verb in thor.STATES:
            return "ChangeState" + text[text.index("(") :]
        case "move", direction, size if in_flat and size != "0" and (metres := read_number(size)) is not None:
            nearest = min(thor.STRIDES, key=lambda word: abs(thor.STRIDES[word] - min(metres, 1)))
            return f"Move({direction}, {nearest})"
    return text
