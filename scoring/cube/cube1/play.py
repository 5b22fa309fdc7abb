"""cube1 as a game: the player fills in the net."""

from scoring.core.play import Play
from scoring.core.values import Record, counted
from scoring.cube.cube1.level import Cube1Level
from scoring.cube.cube1.rules import read_faces
from scoring.cube.die import Face, in_cube_frame, states
from scoring.cube.tiles import tile_svg, upright_tiles


def setup(level: Cube1Level) -> Record:
    trail = level.trail
    return {
        "rolls": list(trail.rolls),
        "prints": [_print(mark) for mark in trail.prints],
        "patterns": trail.patterns(),
        "tiles": upright_tiles(trail.patterns()),
    }


def preview(level: Cube1Level, answer: object) -> Record:
    """The prints that the player's cube would leave. It replaces what the verdict says of each face."""
    rolled = states(in_cube_frame(read_faces(answer)), level.trail.rolls)[1:]
    prints = [
        _print(cube["BOTTOM"]) | {"matches": cube["BOTTOM"] == real}
        for cube, real in zip(rolled, level.trail.prints, strict=True)
    ]
    matching = sum(mark["matches"] for mark in prints)
    if matching == len(prints):
        reason = "Every print matches. A face that left none must be “?”."
    else:
        reason = f"Your cube matches {matching} of the {counted(len(prints), 'print')}."
    return {"prints": prints, "reason": reason, "detail": {}}


def _print(mark: Face) -> Record:
    return mark.as_json() | {"picture": tile_svg(mark, printed=True)}


_STORY = (
    "A cube rolled over the ground. After each roll, the face that was down left a print: its pattern "
    "turned clockwise by the number, then mirrored top to bottom."
)
_PLACING = (
    "Drag a pattern onto the net, or tap it and then a face. Tap a face to turn it. By keyboard, the arrows "
    "choose a face, a pattern’s first character places it, Enter turns it and Delete clears it."
)
_FRAME = (
    "The net is the cube’s outside before it rolled, with 0° upright on the page. "
    "A face that left no print stays “?”."
)

PLAY = Play(
    element="cube1-player",
    setup=setup,
    preview=preview,
    tutorial=(
        _STORY,
        _PLACING,
        _FRAME,
        "Your net folds into a cube. Step it along the route, and compare its prints with the real ones.",
    ),
    baseline_tutorial=(
        _STORY,
        _PLACING,
        _FRAME,
        "Nothing folds or rolls here: do that in your head. You answer once.",
    ),
    fastest_seconds=4,
)
