"""Fresh games of Snake, and a player that sees only the food."""

from random import Random

from scoring.core.values import Record
from scoring.games.snake.level import MOVES, SnakeLevel

SEED_BITS = 52  # too many to search, and few enough for any reader of JSON


def game(random: Random, difficulty: float) -> Record:
    side, foods = 3 + round(2 * difficulty), 1 + round(4 * difficulty)
    return {"side": side, "foods": foods, "seed": random.getrandbits(SEED_BITS)}


def beeline(level: SnakeLevel, _random: Random) -> Record:
    episode = level.start()
    while not episode.ended:
        head, food = episode.state.body[0], level.draws[episode.state.food]
        gaps = [there - here for here, there in zip(head, food, strict=True)]
        episode.step(next(move for move, step in MOVES.items() if sum(map(int.__mul__, step, gaps)) > 0))
    return episode.answer
