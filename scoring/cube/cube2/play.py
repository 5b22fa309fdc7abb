"""cube2 as a game: the player rolls the cube, or in baseline mode lists the rolls blind."""

from scoring.core.play import Play
from scoring.core.values import Record
from scoring.cube.cube2.level import Cube2Level
from scoring.cube.cube2.rules import MOST_ROLLS, read_directions
from scoring.cube.die import NET_TO_CUBE, in_net_frame, states
from scoring.cube.tiles import upright_tiles


def setup(level: Cube2Level) -> Record:
    """On the net, a face's tile is turned by `turn`, and its number is measured from the edge at `zero`."""
    net = in_net_frame(level.cube)
    return {
        "faces": {
            slot: face.as_json() | {"turn": net[slot].rotation, "zero": -NET_TO_CUBE[slot] % 360}
            for slot, face in level.cube.items()
        },
        "target": level.target.as_json(),
        "tiles": upright_tiles(face.pattern for face in (*level.cube.values(), level.target)),
        "mostRolls": MOST_ROLLS,
    }


def preview(level: Cube2Level, answer: object) -> Record:
    """A route under way has not failed yet, so it gets a shorter sentence than the verdict's."""
    top = states(level.cube, read_directions(answer))[-1]["TOP"]
    if top == level.target:
        return {"reason": f"{top} is on top. That is the target: check it."}
    return {"reason": f"{top if top.known else 'An unknown face'} is on top."}


def notes(level: Cube2Level) -> list[str]:
    if level.cube["TOP"] != level.target:
        return []
    return ["The target is on top already, but an answer must roll at least once: bring it back to the top."]


_GOAL = "Bring the target to the top of the cube: the same pattern at the same number, seen with north up."
_FRAME = (
    "The net shows the cube’s outside at the start. A face’s number is its clockwise turn from the amber "
    "bar, which on a side face is the edge towards the sky."
)

PLAY = Play(
    element="cube2-player",
    setup=setup,
    preview=preview,
    notes=notes,
    tutorial=(
        _GOAL,
        f"Roll with the arrow keys, the buttons or a swipe, up to {MOST_ROLLS} times. Backspace rolls back.",
        _FRAME,
        "When the top face matches the target, press Check or Enter.",
    ),
    baseline_tutorial=(
        _GOAL,
        _FRAME,
        f"List 1 to {MOST_ROLLS} rolls with the arrow keys, the buttons or swipes. Backspace takes one back.",
        "The cube stays still: roll it in your head. You answer once.",
    ),
)
