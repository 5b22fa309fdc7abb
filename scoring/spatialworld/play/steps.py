"""The play page's side of an episode: the observation that a model gets, with places to click."""

from dataclasses import asdict

from scoring.core.episode import CannotPlayError, Observation
from scoring.core.level import Level
from scoring.core.play import Log, Play, Steps
from scoring.core.values import Record
from scoring.core.verdict import InvalidAnswerError
from scoring.drawing.svg import to_svg

_MOVING = (
    "Move with the buttons or with W, A, S and D, and turn with Q and E. The arrow keys work too.",
    "Choose a stride with 1, 2 or 3. Every action costs a step, even one that fails.",
    "What is in reach has a label. Click it, or Tab to its name, to see what you can do with it.",
    "Press Done when the task is complete. It takes a step, so keep one for it.",
)


def setup(level: Level) -> Record:
    moves = [] if level.cannot_play else level.observe([], frame=False).moves
    return {"instruction": level.headline, "moves": [asdict(move) for move in moves]}


def view(level: Level, log: Log, practice: bool) -> Record:
    """A last item `{"watch": 2}` is no action: it asks for that agent's view."""
    match log:
        case [*actions, {"watch": int(agent)}]:
            seen = _observe(level, actions, agent)
        case _:
            seen = _observe(level, actions := log)
    assert seen.frame
    shown = seen.as_record() | {
        "size": [seen.frame.width, seen.frame.height],
        "regions": [asdict(region) for region in seen.frame.regions],
        "steps": [asdict(step) for step in seen.steps],
        "agents": list(seen.steps_left),
    }
    if practice and (guide := level.guide(actions)):
        shown |= {"map": to_svg(guide.map), "checklist": guide.checklist}
    return shown


def answer(level: Level, log: Log) -> Record:
    return _observe(level, log).answer


def _observe(level: Level, actions: Log, agent: int | None = None) -> Observation:
    try:
        return level.observe(actions, agent=agent)
    except CannotPlayError as error:
        raise InvalidAnswerError("cannot_play", str(error)) from None


PLAY = Play(
    element="episode-player",
    setup=setup,
    tutorial=(*_MOVING, "Practice adds a map and the goal’s checklist, and lets you undo."),
    baseline_tutorial=(*_MOVING, "There is no map, and no step can be taken back."),
    steps=Steps(view=view, answer=answer),
    label="schematic view",
    comparable=False,
    open_to_models=True,
)
