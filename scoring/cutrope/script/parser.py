"""Reading a script: one command a line, each `ACTION` or `ACTION when CONDITION`."""

import math
import re
from dataclasses import dataclass, replace

from scoring.cutrope.script.actions import Action, read_action
from scoring.cutrope.script.condition_parser import read_condition
from scoring.cutrope.script.conditions import Condition
from scoring.cutrope.script.words import BLANKS, BadLineError, above_zero, form, single_spaced, trimmed

LONGEST_COMMAND = 10_000
"""Characters. It bounds what one frame can spend on a condition."""
PUFF_INTERVAL = 0.05

_PUMP = form("activate_pump {WHOLE}(?: times {WHOLE})?(?: every {POSITIVE})?")
_UNTIL = re.compile(f"[{BLANKS}]until[{BLANKS}]")


@dataclass(frozen=True, slots=True)
class Command:
    """It waits for `when`, then acts `times` times, `every` so many seconds, unless `until` ends it first."""

    line: int
    """Counted from 1, comments and empty lines included."""
    action: Action
    when: Condition | None = None
    times: float = 1
    every: float = PUFF_INTERVAL
    until: Condition | None = None


class BadScriptError(ValueError):
    def __init__(self, faults: dict[int, str]) -> None:
        super().__init__(faults)
        self.faults = faults
        """What is wrong with each bad line, by its number."""


def parse_script(script: str) -> list[Command]:
    commands, faults = [], {}
    for number, line in enumerate(map(trimmed, script.split("\n")), 1):
        if line and not line.startswith(("#", "//")):
            try:
                commands.append(_read_command(number, line))
            except BadLineError as fault:
                faults[number] = str(fault)
    if faults:
        raise BadScriptError(faults)
    return commands


def _read_command(number: int, line: str) -> Command:
    if len(line) > LONGEST_COMMAND:
        raise BadLineError(f"a command may have at most {LONGEST_COMMAND:,} characters")
    action, has_condition, condition = line.partition(" when ")
    name, *words = single_spaced(trimmed(action)).split(" ")
    command = Command(number, read_action(name, words), read_condition(condition) if has_condition else None)
    return _with_series(command, trimmed(action)) if name == "activate_pump" else command


def _with_series(command: Command, action: str) -> Command:
    head, *until = _UNTIL.split(action, maxsplit=1)
    if not (found := _PUMP.fullmatch(single_spaced(trimmed(head)))):
        raise BadLineError("the form is activate_pump N [times N] [every SECONDS] [until CONDITION]")
    _, times, every = found.groups()
    if times and until:
        raise BadLineError("'times' and 'until' cannot be used together")
    if every and not (times or until):
        raise BadLineError("'every' needs 'times' or 'until'")
    return replace(
        command,
        times=math.inf if until else above_zero(times or "1", "times"),
        every=above_zero(every, "every") if every else PUFF_INTERVAL,
        until=read_condition(until[0]) if until else None,
    )
