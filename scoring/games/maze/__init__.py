"""maze and maze3d_pro: find the exit from within, on one floor or on several."""

from scoring.core.task import Baseline
from scoring.games.maze import generate
from scoring.games.maze.level import BACKWARD, FORWARD, MazeLevel, ProMazeLevel
from scoring.games.play import Control, game_play
from scoring.games.task import game_task

_LEFT = Control(["turn_left"], "Turn left", "↶", ["a", "arrowleft"])
_FORWARD = Control(FORWARD, "Forward", "↑", ["w", "arrowup"])
_RIGHT = Control(["turn_right"], "Turn right", "↷", ["d", "arrowright"])
_BACK = Control(BACKWARD, "Back", "↓", ["s", "arrowdown"])
_UP = Control(["climb_up"], "Climb up", "Climb up", ["q"])
_DOWN = Control(["climb_down"], "Climb down", "Climb down", ["e"])

_WALKING = (
    "Walk with W and turn with A and D. The arrow keys and the buttons work too.",
    "Choose a stride of 1, 2 or 3 cells. A wall stops you, and any stride costs one step.",
)
_RULES = (
    "The player sees the maze from within, and starts facing north.",
    "A step is a quarter turn, or a walk of up to 1, 2 or 3 cells that stops before a wall.",
    "Entering the exit within 100 steps wins. A reply that names no action walks one cell forward.",
)
_EXPLORER = Baseline(
    "Walks without a map, a cell at a time, to the neighbour that it has visited least.", generate.explore
)

TASKS = [
    game_task(
        MazeLevel,
        title="Maze",
        summary="Find the way out of a maze, seen from within.",
        rules=_RULES,
        answer_example={"actions": ["turn_left", {"action": "move_forward", "granularity": "medium"}]},
        caveat="Random actions win 38% of the published levels.",
        design=generate.maze,
        heuristic=_EXPLORER,
        play=game_play(
            goal="Find the gold exit.",
            pad=[[_LEFT, _FORWARD, _RIGHT]],
            tutorial=(
                "Find the gold exit. The top bar says where you are and which way you face.",
                *_WALKING,
            ),
            map_shows="a map",
        ),
    ),
    game_task(
        ProMazeLevel,
        title="Maze Pro",
        summary="Find the way out of a maze of several floors.",
        rules=(*_RULES, "The player may also walk backwards and, while on stairs, climb up or down."),
        answer_example={"actions": ["move_backward(medium)", "climb_up"]},
        design=generate.pro_maze,
        heuristic=_EXPLORER,
        play=game_play(
            goal="Find the gold exit, on whichever floor it is.",
            pad=[[_UP, _FORWARD, _DOWN], [_LEFT, _BACK, _RIGHT]],
            tutorial=(
                "Find the gold exit. It shows only straight ahead, so look into side passages.",
                *_WALKING,
                "S walks back. A teal panel is stairs: walk into it, then climb up with Q or down with E.",
            ),
            map_shows="a map",
        ),
    ),
]
