"""snake: steer a snake to its food through a cubic grid."""

from scoring.core.task import Baseline, Metric
from scoring.games.play import Control, game_play
from scoring.games.snake import generate
from scoring.games.snake.draw import LETTERS
from scoring.games.snake.level import SnakeLevel
from scoring.games.task import game_task


def _control(way: str, key: str) -> Control:
    letter, colour = LETTERS[f"move_{way}"]
    return Control([f"move_{way}"], way.title(), f"{letter} {way}", [key], colour)


TASK = game_task(
    SnakeLevel,
    title="3D Snake",
    summary="Steer a snake to its food through a grid of three dimensions.",
    rules=(
        "A step moves the head by one cell. Turning straight back does nothing, but costs the step.",
        "Leaving the grid or running into the body ends the game.",
        "Each food is a share of the score. In the published levels, four within 100 steps win.",
    ),
    answer_example={"actions": ["move_up", "move_left"]},
    metric=Metric.MEAN_SCORE,
    score_meaning="the share of the foods that were eaten",
    caveat="The benchmark's harness draws new food in every run, so its logs are taken at their word.",
    design=generate.game,
    heuristic=Baseline(
        "Heads for the food along x, then y, then z, blind to its own body.", generate.beeline
    ),
    play=game_play(
        goal="Eat the yellow food until the game ends.",
        pad=[
            [_control("forward", "w"), _control("up", "arrowup"), _control("backward", "s")],
            [_control("left", "arrowleft"), _control("down", "arrowdown"), _control("right", "arrowright")],
        ],
        tutorial=(
            "Steer the ringed head to the yellow food. The snake moves only when you press.",
            "The arrow keys move left, right, up and down. W comes forward, towards you, and S goes back.",
            "Each safe direction has its letter beside the head. A wall or your own body ends the game.",
        ),
        map_shows="the grid slice by slice",
        close_ups=[(160, 105, 440, 420)],
    ),
)
