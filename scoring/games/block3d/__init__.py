"""block3d: rebuild a shape from its three silhouettes."""

from scoring.core.task import Baseline
from scoring.games.block3d import generate
from scoring.games.block3d.draw import BLUE, GREEN, PANEL_TOPS, RED
from scoring.games.block3d.level import PLACE, Block3dLevel
from scoring.games.play import Control, game_play
from scoring.games.task import game_task

_PAD = [
    [
        Control(["move_left"], "x minus 1", "↖ x−", ["arrowleft"], RED),
        Control(["move_up"], "y minus 1", "y− ↗", ["arrowup"], GREEN),
        Control(["move_forward"], "z plus 1", "↑ z+", ["w"], BLUE),
    ],
    [
        Control(["move_down"], "y plus 1", "↙ y+", ["arrowdown"], GREEN),
        Control(["move_right"], "x plus 1", "x+ ↘", ["arrowright"], RED),
        Control(["move_backward"], "z minus 1", "↓ z−", ["s"], BLUE),
    ],
    [Control([PLACE], "Place or remove a block", "Place or remove a block", [" "])],
]

TASK = game_task(
    Block3dLevel,
    title="Block3D",
    summary="Rebuild a shape of blocks from its top, front and side silhouettes.",
    rules=(
        "A step moves the cursor by one cell of a 6 × 6 × 6 grid, or fills or empties its cell.",
        "The cursor passes through blocks, and there is no gravity.",
        "The filled cells must equal the target within 60 steps. Matching the silhouettes is not enough.",
    ),
    answer_example={"actions": ["move_left", PLACE]},
    caveat="In six published levels several shapes match the silhouettes, and only one wins.",
    design=generate.shape,
    heuristic=Baseline("Reads the top view alone, and builds it flat on the floor.", generate.build_flat),
    play=game_play(
        goal="Build the shape that the three grey silhouettes show.",
        pad=_PAD,
        tutorial=(
            "The three panels show one shape from the top, the front and the side. "
            "Build it, and nothing else.",
            "Move the wire cursor along the red and green axes with the arrow keys, and up and "
            "down with W and S.",
            "Space fills the cursor’s cell, or empties it. Blocks do not fall.",
        ),
        map_shows="the target layer by layer",
        close_ups=[*((22, top - 26, 160, 138) for top in PANEL_TOPS.values()), (330, 0, 730, 580)],
    ),
)
