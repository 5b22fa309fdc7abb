"""From an answer to a verdict."""

from scoring.core.values import Record, as_integer, listed, quoted
from scoring.core.verdict import InvalidAnswerError, Status, Verdict
from scoring.cube.die import SLOTS, UNKNOWN, Cube, Face, as_json, in_cube_frame
from scoring.cube.patterns import PATTERNS

RULES = (
    "A cube rolls over the ground, seen from above with north up. Its faces are named for where they start: "
    "FRONT faces south, BACK north, LEFT west and RIGHT east.",
    "After each roll, the face that is down leaves a print. The starting cell gets none.",
    "A print shows its pattern turned clockwise by the print’s number, then mirrored top to bottom.",
    "Give each face’s pattern and rotation as it lies on the net, which shows the outside of the cube. "
    "In every cell, 0° is upright on the page and angles run clockwise.",
    "A face that left no print must be given as “?”. Rotations must match even where they look the same.",
)


def judge(gold: Cube, answer: object) -> Verdict:
    faces = read_faces(answer)
    wrong = wrong_slots(gold, faces)
    if not wrong:
        return Verdict.success("All six faces are right.", wrong_faces=wrong)
    right = len(SLOTS) - len(wrong)
    if wrong_slots(in_cube_frame(gold), faces):
        why = "; ".join(_fault(slot, faces[slot], gold[slot]) for slot in wrong)
    else:
        why = (
            f"{listed(wrong)} would be right too if measured standing upright on the cube, "
            "but rotations are measured as the faces lie on the net"
        )
    reason = f"{right} of the 6 faces {'is' if right == 1 else 'are'} right: {why}."
    errors = [f"face_wrong_{slot}" for slot in wrong]
    return Verdict(Status.FAILED, round(right / len(SLOTS), 6), reason, errors, {"wrong_faces": wrong})


def wrong_slots(gold: Cube, faces: Cube) -> list[str]:
    """The rotation of an unknown face does not matter."""
    return [slot for slot in SLOTS if faces[slot] != gold[slot] and (faces[slot].known or gold[slot].known)]


def read_faces(answer: object) -> Cube:
    faces = answer.get("faces", answer) if isinstance(answer, dict) else answer
    if not isinstance(faces, dict):
        reason = f"'faces' must be an object with a member for each face, not {quoted(faces)}."
        raise InvalidAnswerError("faces_missing", reason)
    return {slot: _read_face(faces, slot) for slot in SLOTS}


def write_answer(faces: Cube) -> Record:
    return {"faces": as_json(faces)}


def _read_face(faces: Record, slot: str) -> Face:
    if slot not in faces:
        reason = f"The answer lacks {slot}: it needs {listed(SLOTS)}, in capitals."
        raise InvalidAnswerError(f"missing_face_{slot}", reason)
    face, error = faces[slot], f"bad_face_payload_{slot}"
    if not isinstance(face, dict):
        reason = f"{slot} must be an object with 'patternId' and 'rotation', not {quoted(face)}."
        raise InvalidAnswerError(error, reason)
    rotation = as_integer(face.get("rotation", 0))
    if rotation is None or rotation % 90:
        reason = f"The rotation of {slot} must be a multiple of 90, not {quoted(face['rotation'])}."
        raise InvalidAnswerError(error, reason)
    pattern = face.get("patternId", UNKNOWN)
    return Face(pattern if isinstance(pattern, str) else quoted(pattern), rotation % 360)


def _fault(slot: str, given: Face, wanted: Face) -> str:
    if not wanted.known:
        return f"{slot} left no print, so it should be ?"
    if not given.known:
        return f"{slot} left a print, which shows it to be {wanted}"
    if given.pattern == wanted.pattern:
        return f"{slot} should be turned by {wanted.rotation}°, not {given.rotation}°"
    named = given.pattern if given.pattern in PATTERNS else quoted(given.pattern)
    return f"{slot} should be {wanted}, not {named}"
