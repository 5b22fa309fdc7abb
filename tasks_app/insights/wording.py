"""The rules' error names in plain words."""

from typing import NamedTuple

# A key stands for every name that starts with it, since some go on to name a face or quote the reply.
WORDS = {
    "no_answer_found": "No answer in the reply",
    "answer_not_json": "The answer is not valid JSON",
    "top_level_keys": "The answer has the wrong keys",
    "not_an_object": "The answer is not an object",
    "pattern_mismatch_top_face": "The wrong face ends on top",
    "rotation_mismatch_top_face": "The right face ends on top, wrongly turned",
    "directions_missing_or_empty": "No rolls are given",
    "directions_length_exceeds_max": "Too many rolls",
    "bad_direction_token": "A roll is not a direction",
    "face_wrong": "One or more faces are wrong",
    "faces_missing": "No faces are given",
    "missing_face": "A face is left out",
    "bad_face_payload": "A face is malformed",
    "pattern_mismatch": "The pieces do not make the target",
    "placements_missing_or_empty": "No pieces are placed",
    "placement_": "A placement is malformed",
    "grid_not": "A position is not a pair of whole numbers",
    "unknown_shape": "A piece does not exist",
    "unknown_vertex": "A piece has no such corner",
    "shape_reused": "A piece is used twice",
    "angle_not_allowed": "A piece is turned by an angle that is not allowed",
    "rod_intersects_obstacle": "A rod touches a wall",
    "bulb_misses_target": "The bulb misses the target",
    "actions_length_mismatch": "Too many or too few joints are set",
    "joint_out_of_range": "A joint does not exist",
    "joint_repeated": "A joint is set twice",
    "angle_out_of_range": "An angle is out of range",
    "angle_off_step": "An angle lies between the allowed steps",
    "not_integer": "A joint or angle is not a whole number",
    "candy_did_not_reach_target": "The candy never arrives",
    "stars_only": "The candy arrives without every star",
    "commands_missing_or_empty": "No script is given",
    "bad_lines": "Lines of the script cannot be read",
    "actions_missing": "No actions are given",
    "actions_not_list": "The actions are not a list",
    "action_not_object": "An action is malformed",
    "bad_action": "An action cannot be read",
    "bad_agent": "A step names no known agent",
    "bad_state": "The final state is malformed",
    "goal_not_met": "The episode ends short of its goal",
    "reported_failure": "The submitter reports a failure",
    "gave_up": "The agent gives up",
    "over_budget": "The steps run out",
    "no_done": "The episode never ends",
    "actions_only": "Only actions were sent, and we cannot replay them",
    "incomplete_state": "The final state lacks what the goal needs",
    "unsupported_action": "An action is beyond our replay",
}


class Wording(NamedTuple):
    key: str
    words: str


def wording(error: str) -> Wording:
    """A name that is not listed is read aloud as it stands."""
    key = max((key for key in WORDS if error.startswith(key)), key=len, default=error)
    return Wording(key.rstrip("_"), WORDS.get(key, error.replace("_", " ").capitalize()))
