"""rubik: restore a cube that is a few turns from solved."""

from scoring.core.task import Baseline
from scoring.games.play import Control, game_play
from scoring.games.rubik import generate
from scoring.games.rubik.draw import COLOURS
from scoring.games.rubik.level import RubikLevel
from scoring.games.task import game_task

_WAYS = (("cw", "clockwise", "↻", ""), ("acw", "anticlockwise", "↺", "shift+"))
_FACE_ROWS = [
    [
        Control(
            [f"rotate_{face.lower()}_{way}"],
            f"{face} {word}",
            f"{face[0]}{arrow}",
            [shift + face[0].lower()],
            COLOURS[face[0]],
        )
        for face in ("Front", "Back", "Left", "Right", "Up", "Down")
    ]
    for way, word, arrow, shift in _WAYS
]
_VIEW_ROWS = [
    [
        Control([f"rotate_cube_{axis}_{way}"], f"View {axis} {word}", f"View {axis}{sign}", [shift + axis])
        for axis in "xyz"
    ]
    for way, word, sign, shift in (("cw", "plus", "+", ""), ("acw", "minus", "−", "shift+"))
]

TASK = game_task(
    RubikLevel,
    title="Rubik’s cube",
    summary="Restore a cube that is a few turns from solved, turning it to see its faces.",
    rules=(
        "A step is a quarter turn of a face, or a turn of the view by 45°.",
        "At first only the front is visible. Faces are named by their centres, whatever the view.",
        "The cube must be solved within 50 steps. A reply that names no action wastes its step.",
    ),
    answer_example={"actions": ["rotate_cube_y_cw", "rotate_right_acw"]},
    caveat="Two published levels are identical, and two look solved at first.",
    design=generate.scramble,
    heuristic=Baseline(
        "Looks at every face, then takes whichever turn brings most stickers home, while any does.",
        generate.greedy,
    ),
    play=game_play(
        goal="Give each face one colour.",
        pad=[*_FACE_ROWS, *_VIEW_ROWS],
        tutorial=(
            "The cube is a few quarter turns from solved. At first you see only its front.",
            "X, Y and Z turn the view, to show other faces. That costs a step too.",
            "F, B, L, R, U and D turn the face with that letter clockwise, as seen from outside. "
            "Shift reverses any key.",
        ),
        map_shows="the cube unfolded",
    ),
)
