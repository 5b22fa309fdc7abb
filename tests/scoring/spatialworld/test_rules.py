import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.core.values import printable
from scoring.drawing.svg import to_svg
from tests.scoring.spatialworld.records import BY_NAME, FIELDS, OPEN_FRIDGE, SHUT_FRIDGE, make_level

TURN = "Rotate(left)"


def by(agent, action):
    return {"agent": agent, "action": action}


def test_budgets():
    assert {env: make_level(env).budget for env in FIELDS} == {
        "ai2thor": 14,
        "procthor": 14,
        "virtualhome": 12,
        "carla": 14,
        "embodiedcity": 18,
        "multi-ai2thor": 24,
        "multi-procthor": 12,
    }


@pytest.mark.parametrize("offer", [{"final_state": OPEN_FRIDGE}, {"success": True}, {}])
@pytest.mark.parametrize(
    ("actions", "status", "error"),
    [
        ([TURN] * 14 + ["DONE"], "failed", "over_budget"),
        ([TURN] * 14 + ["Jump"], "failed", "over_budget"),
        ([TURN], "failed", "no_done"),
        (["FAIL", "DONE"], "failed", "gave_up"),
        (["Jump", "DONE"], "invalid_output", "bad_action"),
        ([by(1, "DONE")], "invalid_output", "bad_agent"),
        ("DONE", "invalid_output", "actions_not_list"),
    ],
)
def test_no_evidence_saves_a_lost_episode_and_the_verdict_still_carries_it(offer, actions, status, error):
    verdict = make_level("ai2thor").judge({"actions": actions, **offer})
    evidence = {"final_state": "state-checked", "success": "reported", None: "approximate"}[
        next(iter(offer), None)
    ]
    assert (verdict.status, verdict.errors, verdict.evidence) == (status, [error], evidence)
    assert (verdict.efficiency, verdict.detail["budget"]) == (None, 14)


@pytest.mark.parametrize(
    ("offer", "status", "evidence"),
    [
        ({"final_state": SHUT_FRIDGE, "success": True}, "failed", "state-checked"),
        ({"final_state": OPEN_FRIDGE, "success": False}, "passed", "state-checked"),
        ({"final_state": None, "success": True}, "passed", "reported"),
        ({"success": False}, "failed", "reported"),
        ({"success": "false"}, "invalid_output", "reported"),
        ({"success": None}, "unscorable", "approximate"),
    ],
)
def test_a_state_outranks_a_claim_and_actions_alone_are_unscorable(offer, status, evidence):
    verdict = make_level("procthor").judge({"actions": ["DONE"], **offer})
    assert (verdict.status, verdict.evidence) == (status, evidence)


def test_a_flight_is_replayed_whatever_is_claimed():
    level = make_level("embodiedcity")
    crabwise = [
        ("yaw_right", "large"),
        ("left", "large"),
        ("up", "large"),
        ("down", "small"),
        ("done", "none"),
    ]
    verdict = level.judge(
        {"actions": [{"action": a, "granularity": g} for a, g in crabwise], "success": False}
    )
    assert (verdict.status, verdict.evidence) == ("passed", "replayed")
    assert verdict.detail["distance_m"] == pytest.approx(2.5)
    assert level.judge({"actions": [{"action": "done"}], "success": True}).errors == ["goal_not_met"]


@pytest.mark.parametrize(("turns", "efficiency"), [(0, 1), (2, 1), (5, 0.5), (13, 3 / 14)])
def test_efficiency_counts_the_ending_and_nothing_after_it(turns, efficiency):
    verdict = make_level("ai2thor").judge({"actions": [*[TURN] * turns, "DONE", None], "success": True})
    assert (verdict.efficiency, verdict.detail["steps"]) == (efficiency, turns + 1)


@pytest.mark.parametrize(
    ("env", "actions", "errors"),
    [
        ("multi-ai2thor", [by(1, TURN)] * 23 + [by(2, "DONE")], []),
        ("multi-ai2thor", [by(1, TURN), by(2, TURN)] * 12 + [by(1, "DONE")], ["over_budget"]),
        ("multi-ai2thor", [by(1, "FAIL"), by(2, "DONE")], ["gave_up"]),
        ("multi-ai2thor", [TURN, "DONE"], []),
        ("multi-ai2thor", [by(3, "DONE")], ["bad_agent"]),
        ("multi-procthor", [by(1, TURN), by(2, TURN)] * 12, []),
        ("multi-procthor", [by(1, "Jump"), by(2, "FAIL")], []),
        ("multi-procthor", [by(2, TURN)] * 13, ["over_budget"]),
        ("multi-procthor", [TURN] * 24, []),
        ("multi-procthor", [TURN] * 25, ["over_budget"]),
        ("multi-procthor", [{"agent": 1}], ["bad_action"]),
    ],
)
def test_two_agents(env, actions, errors):
    assert make_level(env).judge({"actions": actions, "final_state": OPEN_FRIDGE}).errors == errors


def test_a_reply_carries_its_evidence_even_without_an_answer():
    level = make_level("ai2thor")
    assert level.judge_reply('FINAL_JSON: {"actions": ["DONE"], "success": true}').evidence == "reported"
    assert level.judge_reply("I cannot.").evidence == "approximate"


@pytest.mark.parametrize("env", FIELDS)
def test_the_guides_example_is_well_formed(env):
    level, example = make_level(env), BY_NAME[env].answer_example
    assert level.resembles(example)
    assert level.judge(example).errors in ([], ["goal_not_met"])


def _places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value[key], (*path, key))


def _replaced(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = _replaced(value[path[0]], path[1:], new)
    return copy


def _nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


POINT = {"x": 1, "y": 2, "z": 3}
FULL_STATE = {
    "objects": [{"objectType": "Fridge", "isOpen": True, "parentReceptacles": ["Floor"], "position": POINT}],
    "inventoryObjects": [{"objectType": "Mug"}],
    "agent": {"position": POINT},
    "rooms": [{"roomType": "Kitchen", "floorPolygon": [POINT, {"x": 5, "z": 0}, {"x": 5, "z": 9}]}],
    "character_id": 1,
    "nodes": [{"id": 2, "class_name": "fridge", "states": ["OPEN"]}],
    "edges": [{"from_id": 1, "relation_type": "HOLDS_RH", "to_id": 2}],
    "bound_instances": {"fridge": 2},
    "position": POINT,
}
ODDITIES = [None, True, -1, 1e9, 1e308, float("nan"), 10**5000, "", "\0\ud800", [], {}, [None], _nested(5000)]


def assert_proper(level, answer):
    verdict = level.judge(answer)
    assert not verdict.is_fault
    assert verdict.reason == printable(verdict.reason)
    assert verdict.reason.endswith(".")
    assert len(verdict.reason) < 400
    json.dumps(verdict.detail, allow_nan=False)
    level.page.checklist(verdict.detail), level.resembles(answer)
    if verdict.status != "invalid_output" and (drawing := level.page.draw_answer(answer)):
        assert len(to_svg(drawing)) < 20_000


@pytest.mark.parametrize("env", FIELDS)
def test_an_odd_value_anywhere_in_an_answer_gets_a_proper_verdict(env):
    level = make_level(env)
    answer = {**BY_NAME[env].answer_example, "final_state": FULL_STATE, "success": True}
    for path in _places(answer):
        for oddity in ODDITIES:
            assert_proper(level, _replaced(answer, path, oddity))


NAMES = ["Move", "Rotate", "Tilt", "Place", "ChangeState", "MoveAhead", "WalkForward", "Nudge", "PutIn", "{"]
PIECES = st.sampled_from(
    ["forward", "left", ",", "distance=", "inf", "1e999", "9" * 5000, "0", "'", "(", "\0"]
)
CALLS = st.builds(
    "{}({})".format, st.sampled_from(NAMES), st.lists(PIECES | st.text(max_size=3)).map("".join)
)


@settings(max_examples=60, deadline=None)
@given(CALLS)
def test_any_call_gets_a_proper_verdict(call):
    for env in FIELDS:
        assert_proper(make_level(env), {"actions": [call, "done"], "success": True})
