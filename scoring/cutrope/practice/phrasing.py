"""From a plan to a script that acts in the very same frames, with conditions that a person might write."""

import math
from collections.abc import Sequence

from scoring.core.values import Record
from scoring.cutrope.engine.geometry import Point
from scoring.cutrope.engine.units import DT
from scoring.cutrope.practice.plans import Plan, Play

ROUNDINGS = (50, 10, 5, 1)


def write_script(layout: Record, plan: Plan) -> str:
    play = Play(layout, plan).finish()
    names = dict(zip(play.world.slots, ("candy", "left_candy", "right_candy"), strict=True))
    sightings = [{names[piece]: at for piece, at in places.items()} for places in play.places]
    lines, free_from = [], [0, *play.run.script.finished_in]
    for move, after in zip(play.made, free_from, strict=False):
        watched = sightings[after + 1 : move.frame + 1]
        condition = _threshold(watched) or timer(len(watched))
        lines.append(move.action if len(watched) == 1 else f"{move.action} when {condition}")
    return "\n".join(lines)


def timer(frames: int) -> str:
    """A condition that first holds in its `frames`th frame, in any level that has a grab."""
    return f"grab_near 0,960,540,9999 for {(frames - 0.5) * DT:.2f}"


def _threshold(watched: Sequence[dict[str, Point]]) -> str | None:
    """The roundest line that a piece crosses for the first time in the last of these frames."""
    *earlier, last = watched
    for rounding in ROUNDINGS:
        for name, place in last.items():
            for axis, sign in ((0, 1), (0, -1), (1, 1), (1, -1)):
                line = (math.ceil(sign * place[axis] / rounding) - 1) * rounding
                seen = [sign * sighting[name][axis] for sighting in earlier if name in sighting]
                if seen and max(seen) <= line:
                    return f"{name}_{'xy'[axis]} {'>' if sign > 0 else '<'} {sign * line}"
    return None
