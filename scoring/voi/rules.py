"""From an answer to a verdict."""

from collections.abc import Iterable

from scoring.core.puzzle import sole_member
from scoring.core.values import Record, as_integer, counted, listed, quoted
from scoring.core.verdict import InvalidAnswerError, Status, Verdict
from scoring.voi.board import Board, Mask
from scoring.voi.pieces import ANGLES, GridPoint, Inventory, Placement

RULES = (
    "Place pieces on the board so that they make the target’s silhouette exactly.",
    "Overlaps cancel: a spot is filled when an odd number of pieces cover it, and empty otherwise.",
    "A piece may be turned clockwise by 0°, 90°, 180° or 270°, but not flipped. Its vertices lie on grid "
    "points.",
    "Use each piece at most once; some may not be needed. Whatever hangs off the board is ignored.",
)
FIELDS = ("shape", "angle", "vertex", "grid")


def judge(board: Board, inventory: Inventory, target: Mask, answer: object) -> Verdict:
    made = board.xor(placement.corners(inventory) for placement in read_placements(inventory, answer))
    made_pixels, target_pixels = made.pixels.bit_count(), target.pixels.bit_count()
    shared = (made.pixels & target.pixels).bit_count()
    union = made_pixels + target_pixels - shared
    detail: Record = {
        "intersection_pixels": shared,
        "union_pixels": union,
        "predicted_pixels": made_pixels,
        "target_pixels": target_pixels,
    }
    if shared == union:
        return Verdict.success("The pieces make the target exactly.", **detail)
    score = round(shared / union, 6)
    if made.area == target.area:
        reason = (
            f"The pieces make the target exactly, though SimVerse’s own scorer gives {score:g} "
            "for a hairline seam along a slanted edge."
        )
        reference = {"status": Status.FAILED.value, "score": score}
        return Verdict.success(reason, reference_verdict=reference, **detail)
    return Verdict.failure("pattern_mismatch", _mismatch(board, made, target), score=score, **detail)


def read_placements(inventory: Inventory, answer: object) -> list[Placement]:
    entries = sole_member(answer, "placements")
    if not isinstance(entries, list) or not entries:
        reason = f"'placements' must be a list of at least one placement, not {quoted(entries)}."
        raise InvalidAnswerError("placements_missing_or_empty", reason)
    placements: dict[str, Placement] = {}
    for number, entry in enumerate(entries, 1):
        shape, angle, vertex, point = _read_fields(number, entry)
        if not isinstance(shape, str) or shape not in inventory:
            reason = f"Placement {number} names {quoted(shape)}, but the pieces are {listed(inventory)}."
            raise InvalidAnswerError("unknown_shape", reason)
        if shape in placements:
            raise InvalidAnswerError("shape_reused", f"{shape} is placed twice, but may be used only once.")
        if angle not in ANGLES:
            reason = f"{shape} is turned by {quoted(angle)}°, but the angle must be {listed(ANGLES, 'or')}."
            raise InvalidAnswerError("angle_not_allowed", reason)
        if not isinstance(vertex, str) or vertex not in inventory[shape]:
            reason = f"{shape} has no vertex {quoted(vertex)}, only {listed(inventory[shape])}."
            raise InvalidAnswerError("unknown_vertex", reason)
        placements[shape] = Placement(shape, angle, vertex, _read_point(shape, point))
    return list(placements.values())


def write_answer(placements: Iterable[Placement]) -> Record:
    return {
        "placements": [
            {"shape": shape, "angle": angle, "vertex": vertex, "grid": list(point)}
            for shape, angle, vertex, point in sorted(placements)
        ]
    }


def _read_fields(number: int, entry: object) -> tuple[object, int, object, object]:
    if not isinstance(entry, dict):
        reason = f"Placement {number} is {quoted(entry)}, not an object."
        raise InvalidAnswerError("placement_not_object", reason)
    if absent := [f"'{field}'" for field in FIELDS if field not in entry]:
        raise InvalidAnswerError("placement_malformed", f"Placement {number} lacks {listed(absent)}.")
    if (angle := as_integer(entry["angle"])) is None:
        reason = f"The angle of placement {number} must be a whole number, not {quoted(entry['angle'])}."
        raise InvalidAnswerError("placement_malformed", reason)
    return entry["shape"], angle, entry["vertex"], entry["grid"]


def _read_point(shape: str, point: object) -> GridPoint:
    if not isinstance(point, list) or len(point) != 2:
        reason = f"The 'grid' of {shape} must be a list [x, y], not {quoted(point)}."
        raise InvalidAnswerError("grid_not_pair", reason)
    x, y = map(as_integer, point)
    if x is None or y is None:
        reason = f"The 'grid' of {shape} must hold whole numbers, not {quoted(point)}."
        raise InvalidAnswerError("grid_not_integer", reason)
    return x, y


def _mismatch(board: Board, made: Mask, target: Mask) -> str:
    if not made.area:
        return "Nothing is filled: the pieces cancel each other or lie off the board."
    differing = made.area ^ target.area
    faults = []
    if missing := differing & target.area:
        faults.append(f"leave {_cells(board, missing)} of the target empty")
    if extra := differing & made.area:
        faults.append(f"fill {_cells(board, extra)} outside {'it' if missing else 'the target'}")
    return f"The pieces {listed(faults)}."


def _cells(board: Board, area: int) -> str:
    whole, quarters = divmod(board.quarters(area), 4)
    if not whole:
        return ("a sliver", "a quarter of a cell", "half a cell", "three quarters of a cell")[quarters]
    return f"{whole}{'¼½¾'[quarters - 1]} cells" if quarters else counted(whole, "cell")
