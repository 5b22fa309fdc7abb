"""The human row of a board, as data."""

from typing import TypedDict

from tasks_app.catalog.models import LevelSet
from tasks_app.play.baseline import HumanBaseline


class HumanData(TypedDict):
    pass_rate: float
    interval: list[float]
    bounds: list[float | None]
    people: int
    attempts: int
    gave_up: int
    left: int
    excluded: int
    median_seconds: float | None
    protocol: str
    comparable: bool


def human_data(human: HumanBaseline | None, level_set: LevelSet) -> HumanData | None:
    """None until enough people have played."""
    play = level_set.task.play
    if not (play and human and human.figures):
        return None
    return HumanData(
        pass_rate=human.figures.rate,
        interval=list(human.figures.interval),
        bounds=[human.lowest_rate, human.highest_rate],
        people=human.people,
        attempts=human.attempts,
        gave_up=human.gave_up,
        left=human.left,
        excluded=human.excluded,
        median_seconds=human.median_seconds,
        protocol=play.label,
        comparable=play.comparable,
    )
