"""From an answer to a verdict."""

from collections.abc import Iterable

from scoring.core.values import Record, counted, listed, quoted
from scoring.core.verdict import InvalidAnswerError, Verdict
from scoring.cube.die import DIRECTIONS, Cube, Face, in_cube_frame, states

MOST_ROLLS = 20
LONGEST_TOKEN = 60  # characters of a bad direction that its error keeps
RULES = (
    "A cube stands on the ground, seen from above with north up. FRONT faces south, BACK north, LEFT west "
    "and RIGHT east.",
    f"Roll it 1 to {MOST_ROLLS} times, each time N, S, E or W, so that its top face ends as the target: the "
    "same pattern at the same rotation, even where two rotations look alike.",
    "A face’s number is its clockwise rotation, seen from outside. At 0° the top of the pattern points to "
    "the sky on a side face, north on TOP and south on BOTTOM.",
    "Only the top face after the last roll counts. A shorter route earns nothing more.",
)


def judge(cube: Cube, target: Face, answer: object) -> Verdict:
    directions = read_directions(answer)
    *earlier, top = (state["TOP"] for state in states(cube, directions))
    detail: Record = {"final_top": top.as_json()}
    ending = f"After {counted(len(directions), 'roll')} the top face is {top if top.known else 'unknown'}"
    if top == target:
        return Verdict.success(f"{ending}, as wanted.", **detail)
    if top.pattern == target.pattern:
        error, reason = "rotation_mismatch_top_face", f"{ending}, but it should be at {target.rotation}°"
    else:
        error, reason = "pattern_mismatch_top_face", f"{ending}, not {target}"
    if target in earlier[1:]:
        reason += f"; the route should have stopped after roll {earlier.index(target, 1)}"
    elif states(in_cube_frame(cube), directions)[-1]["TOP"] == target:
        reason += (
            "; the route would pass if the faces’ numbers were measured on the flat net, "
            "but a side face is measured standing upright"
        )
    return Verdict.failure(error, f"{reason}.", **detail)


def read_directions(answer: object) -> list[str]:
    entries = answer.get("directions") if isinstance(answer, dict) else None
    if not isinstance(entries, list) or not entries:
        found = quoted(answer if entries is None else entries)
        reason = f"The answer needs 'directions', a list of at least one roll, but gives {found}."
        raise InvalidAnswerError("directions_missing_or_empty", reason)
    if len(entries) > MOST_ROLLS:
        reason = f"The answer has {counted(len(entries), 'roll')}, but at most {MOST_ROLLS} are allowed."
        raise InvalidAnswerError("directions_length_exceeds_max", reason)
    return [_read_direction(number, entry) for number, entry in enumerate(entries, 1)]


def write_answer(directions: Iterable[str]) -> Record:
    return {"directions": list(directions)}


def _read_direction(number: int, entry: object) -> str:
    # The long s is not ASCII, yet its capital is S.
    if isinstance(entry, str) and (letter := entry.strip()).isascii() and letter.upper() in DIRECTIONS:
        return letter.upper()
    reason = f"Roll {number} is {quoted(entry)}, but a roll must be {listed(DIRECTIONS, 'or')}."
    raise InvalidAnswerError(f"bad_direction_token_{_token(entry)}", reason)


def _token(entry: object) -> str:
    """The reference names the error after Python's own spelling of the entry."""
    try:
        return repr(entry)[:LONGEST_TOKEN]
    except (RecursionError, ValueError):
        return quoted(entry)[:LONGEST_TOKEN]
