"""From an answer to a verdict."""

from itertools import islice

from scoring.core.values import Record, counted, quoted
from scoring.core.verdict import InvalidAnswerError, Status, Verdict
from scoring.cutrope.engine.outcome import WIN_DELAY, Ending, Mishap
from scoring.cutrope.engine.stars import MOST_STARS
from scoring.cutrope.engine.units import FRAME_RATE, TIME_LIMIT
from scoring.cutrope.run import Run
from scoring.cutrope.script import BadScriptError, Command, parse_script
from scoring.cutrope.script.words import trimmed

RULES = (
    f"Get the candy into the creature’s mouth within {TIME_LIMIT} seconds, collecting stars on the way.",
    "The answer is a script: one command a line, such as “cut_rope 0 when candy_x > 900”.",
    "Commands run strictly in order, and each waits until its condition holds.",
    "Any win passes. It scores a third for each star, and a third if it has none.",
)

LONGEST_SCRIPT = 200_000
"""Characters: room for a long command in every frame of a run."""
GHOST_TAP = "tap_ghost"
MOST_GHOST_TAPS = 100
"""No other action can add objects without end, and each that is added slows every later frame."""
FAULTS_SPELT_OUT = 3
NOT_RUN: Record = {"won": False, "stars": 0, "frames": 0}

MISHAPS = {
    Mishap.LEFT_THE_WORLD: "left the level",
    Mishap.SPIKES: "broke on spikes",
    Mishap.DARKNESS: "was left in the dark when the last light bulb was lost",
}


def judge(layout: Record, answer: object) -> Verdict:
    run = Run(layout, read_commands(read_script(answer))).finish()
    world, stars = run.world, run.world.stars_collected
    if stars > MOST_STARS:
        return Verdict.unscorable("too_many_stars", f"The rules give no score for {stars} stars.")
    detail: Record = {
        "won": run.ending is Ending.WON,
        "stars": stars,
        "frames": world.frame,
        "reason": run.ending.value,
        "game_score": world.game_score,
    }
    if run.ending is not Ending.WON:
        return Verdict(Status.FAILED, 0.0, _why_not_won(run), ["candy_did_not_reach_target"], detail)
    seconds = (world.eaten_in or 0) / FRAME_RATE
    reason = f"The candy reached the target after {seconds:.1f} s with {stars} of {MOST_STARS} stars."
    errors = [] if stars == MOST_STARS else [f"stars_only_{stars}_of_{MOST_STARS}"]
    return Verdict(Status.PASSED, round(max(stars, 1) / MOST_STARS, 6), reason, errors, detail)


def _why_not_won(run: Run) -> str:
    world, waiting = run.world, run.script.current
    if world.eaten_in is not None:
        return f"The candy reached the target too late: a win takes {WIN_DELAY} s more to count."
    if world.mishap:
        what = f"{'Half of the' if world.split else 'The'} candy {MISHAPS[world.mishap]}"
    elif not world.pieces:
        what = "The candy was lost"
    else:
        what = f"The {TIME_LIMIT} seconds ran out{' with the candy still in halves' if world.split else ''}"
    if waiting is None:
        return f"{what}, with no command left to run."
    begun = len(run.script.started_in) > len(run.script.finished_in)
    return (
        f"{what} while line {waiting.line} was still {'puffing' if begun else 'waiting for its condition'}."
    )


def write_answer(script: str) -> Record:
    return {"commands": script}


def read_script(answer: object) -> str:
    """The text of an answer's script, once the answer's form has been checked."""
    if not isinstance(answer, dict):
        raise _refusal("commands_missing_or_empty", f"The answer must be an object, not {quoted(answer)}.")
    script = _joined(answer.get("commands"))
    if not script:
        raise _refusal("commands_missing_or_empty", "The answer has no script under 'commands'.")
    if "wait_frames" in script:
        raise _refusal("wait_frames_not_allowed", "A script may not contain wait_frames, even in a comment.")
    if len(script) > LONGEST_SCRIPT:
        reason = f"The script has {len(script):,} characters; the limit is {LONGEST_SCRIPT:,}."
        raise _refusal("script_too_long", reason)
    if (taps := _count_ghost_taps(script)) > MOST_GHOST_TAPS:
        reason = f"The script has {taps:,} {GHOST_TAP} commands; the limit is {MOST_GHOST_TAPS}."
        raise _refusal("too_many_ghost_taps", reason)
    if not _is_probability(confidence := answer.get("confidence", 0)):
        reason = f"'confidence' must be a number from 0 to 1, not {quoted(confidence)}."
        raise _refusal("confidence_out_of_range", reason)
    return script


def read_commands(script: str) -> list[Command]:
    try:
        return parse_script(script)
    except BadScriptError as error:
        told = [f"Line {line}: {why}" for line, why in islice(error.faults.items(), FAULTS_SPELT_OUT)]
        if untold := len(error.faults) - len(told):
            told.append(f"There {'is' if untold == 1 else 'are'} {counted(untold, 'more bad line')}")
        raise _refusal("bad_lines", ". ".join(told) + ".", bad_lines=list(error.faults)) from None


def _joined(commands: object) -> str:
    if not isinstance(commands, list):
        return commands.strip() if isinstance(commands, str) else ""
    # An item that is not text can only be a bad line, however it is spelt.
    lines = (item.strip() if isinstance(item, str) else quoted(item) for item in commands)
    return "\n".join(filter(None, lines))


def _count_ghost_taps(script: str) -> int:
    return sum(trimmed(line).startswith(GHOST_TAP) for line in script.split("\n"))


def _is_probability(value: object) -> bool:
    try:
        return isinstance(value, str | int | float) and 0 <= float(value) <= 1
    except (ValueError, OverflowError):
        return False


def _refusal(error: str, reason: str, **detail: object) -> InvalidAnswerError:
    return InvalidAnswerError(error, reason, **NOT_RUN, **detail)
