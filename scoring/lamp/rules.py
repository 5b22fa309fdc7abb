"""From an answer to a verdict."""

from collections.abc import Iterable

from scoring.core.puzzle import sole_member
from scoring.core.values import Record, as_integer, counted, quoted
from scoring.core.verdict import InvalidAnswerError, Verdict
from scoring.lamp.arm import Arm

RULES = (
    "The arm is a chain of rods that starts at the base. The bulb is at the end of the last rod.",
    "Each rod’s angle is absolute: degrees anticlockwise from the +x axis, whatever the rod before it does.",
    "The target is lit when it lies within the light’s radius of the bulb. Light passes through walls.",
    "No rod may touch a wall, even at a corner. Rods may cross each other, and only the final pose counts.",
)


def judge(arm: Arm, answer: object) -> Verdict:
    pose = arm.pose(read_angles(arm, answer))
    bulb_x, bulb_y = pose.joints[-1]
    detail: Record = {
        "distance": pose.distance,
        "predicted_bulb": {"x": round(bulb_x, 2), "y": round(bulb_y, 2)},
        "blocking_obstacles": list(dict.fromkeys(wall for _, wall in pose.collisions)),
    }
    gap = _shown(pose.distance, arm.light_radius)
    where = "bulb is on the target" if gap == "0" else f"bulb is {gap} from the target"
    if pose.collisions:
        rod, wall = min(pose.collisions)
        light = "although the target is lit" if pose.lit else f"and the {where}"
        return Verdict.failure("rod_intersects_obstacle", f"Rod {rod} touches {wall}, {light}.", **detail)
    if not pose.lit:
        reason = f"The {where}, and its light reaches only {arm.light_radius:g}."
        return Verdict.failure("bulb_misses_target", reason, **detail)
    return Verdict.success(f"The {where}, which is lit, and no rod touches a wall.", **detail)


def read_angles(arm: Arm, answer: object) -> list[int]:
    """The answer's angles, from the base outwards."""
    actions = sole_member(answer, "actions")
    if not isinstance(actions, list):
        raise InvalidAnswerError("actions_not_list", f"'actions' must be a list, not {quoted(actions)}.")
    rods = len(arm.lengths)
    if len(actions) != rods:
        reason = (
            f"The arm has {counted(rods, 'joint')}, but the answer has {counted(len(actions), 'action')}."
        )
        raise InvalidAnswerError("actions_length_mismatch", reason)
    angles: dict[int, int] = {}
    for number, action in enumerate(actions, 1):
        joint, angle = _read_action(number, action)
        if not 1 <= joint <= rods:
            reason = f"Action {number} names joint {quoted(joint)}, but joints run from 1 to {rods}."
            raise InvalidAnswerError("joint_out_of_range", reason)
        if joint in angles:
            raise InvalidAnswerError("joint_repeated", f"Joint {joint} is set twice.")
        _check_angle(arm.angles, joint, angle)
        angles[joint] = angle
    return [angles[joint] for joint in sorted(angles)]


def write_answer(angles: Iterable[int]) -> Record:
    return {"actions": [{"joint": joint, "angle": angle} for joint, angle in enumerate(angles, 1)]}


def _read_action(number: int, action: object) -> tuple[int, int]:
    if not isinstance(action, dict):
        raise InvalidAnswerError("action_not_object", f"Action {number} is {quoted(action)}, not an object.")
    joint, angle = as_integer(action.get("joint")), as_integer(action.get("angle"))
    if joint is None or angle is None:
        reason = f"Action {number} needs whole numbers for 'joint' and 'angle', but is {quoted(action)}."
        raise InvalidAnswerError("not_integer", reason)
    return joint, angle


def _check_angle(allowed: range, joint: int, angle: int) -> None:
    given = f"Joint {joint} is set to {quoted(angle)}°"
    if not allowed.start <= angle < allowed.stop:
        reason = f"{given}, outside {allowed.start}° to {allowed.stop - 1}°."
        raise InvalidAnswerError("angle_out_of_range", reason)
    if angle not in allowed:
        raise InvalidAnswerError("angle_off_step", f"{given}, but angles go in steps of {allowed.step}°.")


def _shown(distance: float, radius: float) -> str:
    """One decimal place, unless more decide the verdict."""
    return f"{distance:g}" if abs(distance - radius) < 0.1 else f"{round(distance, 1):g}"
