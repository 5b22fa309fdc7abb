"""A play's log, and the script that it amounts to.

An entry is `[frame, action]` for a move, or `[frame]` to say that the player has watched so far.

Frames never go back, and a frame holds one move; a second falls in the next frame. In the script, puffs of a
pump that does not exist fill the gaps, one a frame. Taps on ghosts past a script's limit are left out.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scoring.core.play import Log
from scoring.core.values import quoted
from scoring.core.verdict import InvalidAnswerError
from scoring.cutrope.engine.units import FRAME_LIMIT
from scoring.cutrope.engine.world import World
from scoring.cutrope.practice.plans import Move
from scoring.cutrope.rules import GHOST_TAP, MOST_GHOST_TAPS

LONGEST_ACTION = 80
"""Characters. A move in every frame then still fits in a script."""
NO_PUMP = 99

# What a hand can do. Each takes one frame, waits for nothing and leaves nothing running.
_ACTION = re.compile(
    r"cut_rope \d+(,\d+)*|move_grab \d+ -?\d+|rotate_circle \d+ c?cw \d+"
    r"|pop_bubble(_left|_right)?|pop_lightbulb_bubble \d+|toggle_gravity|tap_mouse"
    r"|(activate_pump|fire_gun|kick_rope|tap_ghost|toggle_steam_tube|release_lantern) \d+",
    re.ASCII,
)


class Progress(NamedTuple):
    moves: list[Move]
    watched: int
    """The last frame of the log. No later move can come before it."""


def read_log(log: Log) -> Progress:
    moves: list[Move] = []
    watched = 0
    for number, entry in enumerate(log, 1):
        match entry:
            case [int(frame)]:
                earliest = watched + 1
            case [int(frame), str(action)] if len(action) <= LONGEST_ACTION and _ACTION.fullmatch(action):
                earliest = max(watched, moves[-1].frame + 1 if moves else 1)
                moves.append(Move(frame, action))
            case _:
                raise _refusal(number, f"should be [frame] or [frame, a single action], not {quoted(entry)}")
        if isinstance(frame, bool) or not earliest <= frame <= FRAME_LIMIT:
            raise _refusal(number, f"needs a frame from {earliest} to {FRAME_LIMIT}, not {quoted(frame)}")
        watched = frame
    return Progress(moves, watched)


def _refusal(number: int, fault: str) -> InvalidAnswerError:
    return InvalidAnswerError("bad_log", f"Entry {number} of the log {fault}.")


def write_script(world: World, moves: Sequence[Move]) -> str:
    """Puffs of a pump that does not exist fill the gaps: the one timer that works in every level."""
    pump = max(NO_PUMP, len(world.pumps))
    lines = [f"# Played live. There is no pump {pump}: each of its puffs waits for one frame."]
    done, ghost_taps = 0, 0
    for frame, action in moves:
        if action.startswith(GHOST_TAP) and (ghost_taps := ghost_taps + 1) > MOST_GHOST_TAPS:
            continue
        if gap := frame - done - 1:
            lines.append(f"activate_pump {pump} times {gap} every 0.01")
        lines.append(action)
        done = frame
    return "\n".join(lines)
