"""Fresh scrambles, and a player that never looks ahead."""

from random import Random

from scoring.core.values import Record
from scoring.games.rubik import cube
from scoring.games.rubik.level import RubikLevel, stickers_home

LOOK_ROUND = (*["rotate_cube_y_cw"] * 5, "rotate_cube_x_cw", *["rotate_cube_x_acw"] * 2)
"""These show each face once at least."""


def scramble(random: Random, difficulty: float) -> list[list[str]] | None:
    """Random quarter turns, if no fewer undo them."""
    turns = random.choices(list(cube.TURNS), k=1 + round((2 * cube.HALF_DEPTH - 1) * difficulty))
    stickers = cube.SOLVED
    for turn in turns:
        stickers = cube.turned(stickers, turn)
    if len(cube.solve(stickers) or ()) < len(turns):
        return None
    return [
        ["CLOCKWISE" if turn.endswith("_cw") else "ANTICLOCKWISE", turn.split("_")[1].upper()]
        for turn in turns
    ]


def greedy(level: RubikLevel, _random: Random) -> Record:
    episode = level.start().play(LOOK_ROUND)
    while not episode.ended:
        now = episode.state.stickers
        gains = {turn: stickers_home(cube.turned(now, turn)) - stickers_home(now) for turn in cube.TURNS}
        if gains[best := max(gains, key=gains.__getitem__)] <= 0:
            break
        episode.step(best)
    return episode.answer
