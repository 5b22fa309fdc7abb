"""The play page's side of an episode: the observation that a model gets, with places to click."""

from dataclasses import asdict
from typing import Any

from scoring.core.play import Log, Play, Steps
from scoring.core.values import Record
from scoring.core.verdict import InvalidAnswerError
from scoring.drawing.svg import to_svg
from scoring.spatialworld.play.episode import SceneEpisode
from scoring.spatialworld.play.level import SceneLevel

_STEPS = "Choose a stride with its button, or with 1, 2 or 3. Every action costs a step, even one that fails."
_DONE = "Press Done when the task is complete. It takes a step, so keep one for it."
_INDOORS = (
    "Move with the buttons or with W, A, S and D, and turn with Q and E. The arrow keys work too.",
    _STEPS,
    "What is in reach is listed under the picture. Press its name, or the thing itself, to use it.",
    _DONE,
)
_OUTDOORS = (
    "Head for the pink pin, which stands for the place that the task names.",
    "Move and turn with the buttons, or with the keys that they show.",
    _STEPS,
    _DONE,
)
_RULES = (
    "The task is judged when you press Done, and there is no partial credit.",
    "Giving up loses it. So does running out of steps, except where two agents take turns.",
)


def setup(level: SceneLevel[Any]) -> Record:
    return {
        "instruction": level.instruction,
        "moves": [] if level.cannot_play else list(map(asdict, level.moves)),
    }


def view(level: SceneLevel[Any], log: Log, practice: bool) -> Record:
    """A last item `{"watch": 2}` is no action: it asks for that agent's view."""
    match log:
        case [*actions, {"watch": int(agent)}]:
            seen = (episode := _played(level, actions)).observe(agent=agent)
        case _:
            seen = (episode := _played(level, actions := log)).observe()
    assert seen.frame
    shown = episode.as_record(seen) | {
        "size": [seen.frame.width, seen.frame.height],
        "regions": [asdict(region) for region in seen.frame.regions],
        "steps": list(map(level.logged, episode.run.marks)),
        "agents": list(episode.run.world.bodies),
    }
    if practice:
        guide = level.guide(actions)
        shown |= {"map": to_svg(guide.map), "checklist": guide.checklist}
    return shown


def _played(level: SceneLevel[Any], actions: Log) -> SceneEpisode[Any]:
    if level.cannot_play:
        raise InvalidAnswerError("cannot_play", level.cannot_play)
    return level.start().play(actions)


def _play(tutorial: tuple[str, ...]) -> Play:
    return Play(
        element="episode-player",
        setup=setup,
        tutorial=(*tutorial, "Practice adds a map and the goal’s checklist, and lets you undo."),
        baseline_tutorial=(*tutorial, "There is no map, and no step can be taken back."),
        rules=_RULES,
        notes=lambda level: level.notes(),
        steps=Steps(view=view, answer=lambda level, log: _played(level, log).answer),
        label="schematic view",
        comparable=False,
    )


INDOOR_PLAY, OUTDOOR_PLAY = _play(_INDOORS), _play(_OUTDOORS)
