"""Reels: stretches of a run, in the replay's form, with a track of each handle's place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from scoring.core.play import Log
from scoring.core.values import Record
from scoring.core.verdict import InvalidAnswerError
from scoring.cutrope.draw.pictures import aftermath
from scoring.cutrope.draw.scene import Layer
from scoring.cutrope.draw.view import View
from scoring.cutrope.engine.stars import MOST_STARS
from scoring.cutrope.engine.units import FRAME_LIMIT, FRAME_RATE, VIEW_WIDTH
from scoring.cutrope.engine.world import World
from scoring.cutrope.level import CutropeLevel
from scoring.cutrope.play.handles import Handle, describe, handles_of
from scoring.cutrope.play.log import read_log, write_script
from scoring.cutrope.replay import Recorder, Tracks
from scoring.cutrope.rules import read_commands, read_script
from scoring.cutrope.run import Run
from scoring.drawing import Circle, Drawing, Group, Rect, Shape
from scoring.drawing.svg import to_svg

AHEAD = FRAME_RATE
"""Frames sent beyond the last that the player has watched."""
PATIENCE = 3 * FRAME_RATE
"""Frames after the last move at which a run that nothing can change is ended."""
MARGIN = 30
LAYERS = (Layer.GROUND, Layer.ROPES, Layer.PROPS, Layer.PIECES)


@dataclass(frozen=True, slots=True)
class Playfield(View):
    """The level alone, with no grid, so that it fills a phone."""

    rings: tuple[Shape, ...]
    """Where the moving stars are really collected."""

    @classmethod
    def of(cls, world: World) -> Self:
        boxes = [star.box for star in world.stars if star.path]
        centres = [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in boxes]
        rings = tuple(Circle(at, 34, stroke="amber", stroke_width=3, dashed=True) for at in centres)
        width = world.width + 2 * MARGIN
        return cls((VIEW_WIDTH - width) / 2, -MARGIN, width, world.height + 2 * MARGIN, rings)

    def backdrop(self) -> list[Shape]:
        size = self.width - 2 * MARGIN, self.height - 2 * MARGIN
        return [Rect(self.left + MARGIN, 0, *size, 18, fill="tile", fill_opacity=0.6), *self.rings]


def start_of(level: CutropeLevel) -> World:
    if level.initial_world is None:
        raise InvalidAnswerError("level_cannot_be_simulated", str(level.unranked_reason))
    return level.initial_world


def setup(level: CutropeLevel) -> Record:
    handles = describe(handles_of(level.initial_world)) if level.initial_world else []
    return {"rate": FRAME_RATE, "frameLimit": FRAME_LIMIT, "mostStars": MOST_STARS, "handles": handles}


def upcoming(level: CutropeLevel, log: Log, practice: bool) -> Record:
    """From the log's last frame to a second later, if the player does nothing more."""
    moves, watched = read_log(log)
    script = write_script(start_of(level), moves)
    run, handles = _run_to(watched, level, script)
    idle = watched - (moves[-1].frame if moves else 0) >= PATIENCE
    helpless = idle and run.has_candy and not _can_act(handles)
    hopeless = helpless and _is_hopeless(*_run_to(watched, level, script))
    reel = _record(level, run, handles, until=watched if hopeless else watched + AHEAD)
    reel["final"] = hopeless or _is_decided(run)
    if reel["final"] and practice:
        reel["aftermath"] = _aftermath(level, script)
    return reel


def whole(level: CutropeLevel, answer: object) -> Record:
    """All of a script's run, to show a solution."""
    start_of(level)
    script = read_script(answer)
    reel = _record(level, Run(level.layout, read_commands(script)), [], until=FRAME_LIMIT)
    return {"reel": reel | {"final": True, "aftermath": _aftermath(level, script)}}


def _run_to(frame: int, level: CutropeLevel, script: str) -> tuple[Run, list[Handle]]:
    run = Run(level.layout, read_commands(script))
    handles = handles_of(run.world)
    while run.world.frame < frame and not _is_decided(run):
        run.step()
    return run, handles


def _record(level: CutropeLevel, run: Run, handles: Sequence[Handle], until: int) -> Record:
    first = run.world.frame
    recorder, places = Recorder(Playfield.of(start_of(level)), LAYERS), Tracks()
    for world in run.frames():
        recorder.add(world)
        now = ([round(value) for point in handle.place() for value in point] for handle in handles)
        places.add(world.frame, dict(enumerate(now)))
        if world.frame >= until or _is_decided(run):
            break
    return {"first": first, "last": run.world.frame, "places": places.packed(), **recorder.as_json()}


def _is_decided(run: Run) -> bool:
    """A win is watched until it is reported, but nobody waits once the candy is lost."""
    return run.is_over or not (run.has_candy or run.world.eaten_in)


def _can_act(handles: Sequence[Handle]) -> bool:
    return any(handle.place() for handle in handles)


def _is_hopeless(run: Run, handles: Sequence[Handle]) -> bool:
    """Whether the candy will only drift or bounce, with nothing to work, until time runs out."""
    for _ in run.frames():
        if _can_act(handles) or run.world.eaten_in:
            return False
    return run.has_candy


def _aftermath(level: CutropeLevel, script: str) -> str:
    return to_svg(Drawing(0, 0, [Group(aftermath(level.layout, script))], "The candy’s path"))
