"""How people play a game: with a model's picture, actions and cap, one action a press."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from scoring.core.play import Log, Play, Steps
from scoring.core.values import Record
from scoring.drawing.svg import to_svg
from scoring.games.level import GameLevel

HINT = {"hint": True}
"""In practice, as a log's last item, it is no action: it asks for the solver's next move."""

Box = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class Control:
    """A button and its keys. With several actions, it plays the one of the chosen stride."""

    actions: Sequence[str]
    label: str
    face: str
    """What the button shows. The label is read out."""
    keys: Sequence[str]
    """As browsers name them, in lower case, perhaps after "shift+"."""
    colour: str = ""


def game_play(
    *,
    goal: str,
    pad: Sequence[Sequence[Control]],
    tutorial: tuple[str, ...],
    map_shows: str,
    close_ups: Sequence[Box] = (),
) -> Play:
    """`pad` holds the rows of buttons. `close_ups` are the picture's parts to show where room is short."""
    rows = [[asdict(control) for control in row] for row in pad]

    def setup(level: GameLevel[Any]) -> Record:
        picture = level.draw(level.first_state)
        return {"goal": goal, "pad": rows, "size": [picture.width, picture.height], "closeUps": close_ups}

    return Play(
        element="game-player",
        setup=setup,
        tutorial=(*tutorial, f"In practice you can undo, M shows {map_shows}, and H the solver’s next move."),
        baseline_tutorial=(
            *tutorial,
            "You see what a model sees. Every press costs a step, and none is undone.",
        ),
        steps=Steps(view=view, answer=lambda level, log: level.start().play(log[: level.cap]).answer),
        label="turn by turn",
        comparable=False,
        fastest_seconds=0.5,  # one press wins some levels
    )


def view(level: GameLevel[Any], log: Log, practice: bool) -> Record:
    wants_hint = practice and log[-1:] == [HINT]
    episode = level.start().play((log[:-1] if wants_hint else log)[: level.cap])
    shown: Record = {
        "frame": episode.frame().url,
        "description": level.draw(episode.state).description,
        "steps_used": episode.steps_used,
        "budget": episode.budget,
        "ended": episode.ended,
    }
    if practice:
        shown["map"] = to_svg(level.draw_map(episode.states))
    if wants_hint:
        shown["way"] = None if episode.ended else level.solve(episode.state)
    return shown
