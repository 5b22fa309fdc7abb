"""Replaying uploads, and playing step by step."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring import CannotPlayError, InputError
from scoring.drawing import Text
from scoring.spatialworld.scenes.record import scene_record
from scoring.spatialworld.world.thor import ThorWorld
from tests.scoring.spatialworld import scenes
from tests.scoring.spatialworld.records import OPEN_FRIDGE, SHUT_FRIDGE, WALK_START, make_level
from tests.scoring.spatialworld.scenes import OPENING, OTHER_SCENES, house, playable, staged, thing

DONE = "EndTask(DONE)"
LEVELS = [
    *map(playable, ("ai2thor", "procthor", "multi-ai2thor", "multi-procthor", "embodiedcity")),
    *map(playable, ("virtualhome", "carla")),
    make_level("carla", executor="vehicle", init={**WALK_START, "initial_location": [9, 2, 0]}).configured(
        OTHER_SCENES
    ),
]


def test_actions_alone_are_replayed_at_the_runs_reach():
    answer = {"actions": ["Move(forward, medium)", *OPENING[1:]]}
    short, long = (staged(reach=reach).judge(answer) for reach in (1, 1.5))
    assert (short.status, short.evidence, short.detail["failed_steps"]) == ("failed", "approximate", [2])
    assert (long.status, long.detail["reach"], long.detail["scene_digest"]) == (
        "passed",
        1.5,
        scenes.KITCHEN["digest"],
    )


@pytest.mark.parametrize("reach", [0, 99, float("nan")])
def test_a_senseless_reach_is_refused(reach):
    with pytest.raises(InputError, match="The reach must be"):
        staged(reach=reach)


def test_a_frame_has_a_region_for_what_can_be_clicked():
    seen = staged().observe(OPENING[:1])
    assert [region.id for region in seen.frame.regions] == [one.id for one in seen.objects] == ["Fridge"]


def test_init_actions_run_first_and_cost_nothing():
    level = staged(init={"actions": ["nonsense", "MoveAhead(1)", "Done"]})
    assert level.judge({"actions": OPENING[1:]}).detail["steps"] == 2
    assert level.judge({"actions": OPENING[1:]}).passed


@pytest.mark.parametrize(
    ("level", "missing"),
    [
        (make_level("ai2thor"), "ai2thor/FloorPlan3 is not loaded"),
        (make_level("virtualhome").configured(OTHER_SCENES), "no start pose"),
        (make_level("ai2thor").configured({"ai2thor/FloorPlan3": {"format": 2}}), "its format is 2"),
    ],
)
def test_a_level_says_what_it_lacks(level, missing):
    verdict = level.judge({"actions": [DONE]})
    assert (verdict.status, level.calibrated(), level.pictures()) == ("unscorable", None, [])
    assert missing in verdict.reason
    with pytest.raises(CannotPlayError, match=missing):
        level.observe([])


def test_scenes_are_asked_for_only_when_needed_and_once():
    asked = []

    class Spy(dict):
        def get(self, key):
            asked.append(key)
            return scenes.KITCHEN

    level = make_level("ai2thor").configured(Spy())
    level.page.facts(), level.page.public_fields(), level.agent_prompt
    assert not asked
    level.observe([]), level.judge({"actions": OPENING})
    assert asked == [level.scene_key]


@pytest.mark.parametrize(
    ("actions", "claim", "passed", "agrees"),
    [
        (OPENING, {"success": True}, True, True),
        (OPENING, {"success": False}, False, False),
        (OPENING, {"final_state": SHUT_FRIDGE}, False, False),
        ([DONE], {"final_state": OPEN_FRIDGE}, True, False),
        (["Manipulate(Fridge, pull)", DONE], {"success": True}, True, None),
        (OPENING[:2], {"success": True}, False, None),
    ],
)
def test_the_replay_cross_checks_and_never_overrules(actions, claim, passed, agrees):
    verdict = staged().judge({"actions": actions, **claim})
    assert (verdict.passed, verdict.detail.get("replay_agrees")) == (passed, agrees)
    assert ("our replay" in verdict.reason) == (agrees is not None)


def test_a_miss_that_may_rest_on_physics_is_not_scored():
    assert staged().judge({"actions": ["Manipulate(Fridge, pull)", DONE]}).errors == ["unsupported_action"]


def test_calibration_needs_golden_actions_that_pass_and_matter():
    assert staged().calibrated() is True
    assert staged(reach=0.5).calibrated() is False
    assert staged(init=["MoveAhead(1)", "OpenObject(Fridge)"]).calibrated() is False
    assert staged("multi-ai2thor").calibrated() is None


def test_an_episode_is_played_to_its_verdict():
    level = staged()
    shut, opened = (level.observe(OPENING[:count], frame=False) for count in (1, 2))
    assert [(one.id, [choice.action for choice in one.choices]) for one in shut.objects] == [
        ("Fridge", [OPENING[1]])
    ]
    assert "egg" not in repr(shut).lower()
    assert [one.label for one in opened.objects] == ["fridge", "egg"]
    assert (opened.verdict, opened.frame, opened.images) == (None, None, [])
    assert level.observe([*OPENING[:2], "Pick(Egg)"]).held == ["egg"]
    end = level.start().play(["Dance", *OPENING, "Rotate(left)"])
    assert [step.taken for step in end.steps] == [False, True, True, True, False]
    assert (end.verdict.passed, end.answer, end.observe().moves) == (True, {"actions": OPENING}, [])


def test_the_budget_ends_an_episode():
    episode = staged().start().play(["Rotate(left)"] * 99)
    assert (episode.steps_used, episode.verdict.errors) == (episode.budget, ["over_budget"])


def test_a_click_is_offered_only_on_the_object_that_it_would_act_on():
    mugs = thing("Mug|far", (0.3, 1.2, 0.9), "pickupable"), thing("Mug|near", can="pickupable")
    level = make_level("ai2thor").configured({"ai2thor/FloorPlan3": scene_record(house(*mugs), "ours")})
    assert {one.id: len(one.choices) for one in level.observe([]).objects} == {"Mug|far": 0, "Mug|near": 1}


def test_either_ai2thor_agent_may_act_and_be_looked_through():
    level = staged("multi-ai2thor", reach=1.1)
    assert (level.observe([]).may_act, level.observe([]).objects) == ([1, 2], [])
    assert level.start().observe(agent=2).objects
    assert level.observe([{"agent": 2, "action": OPENING[1]}, {"agent": 1, "action": DONE}]).verdict.passed


def test_a_model_changes_to_the_other_agent_by_naming_it():
    level = staged("multi-ai2thor", reach=1.1)
    seen = level.start().play([level.start().action_in(f"<ACTION>agent 2: {OPENING[1]}</ACTION>"), DONE])
    assert seen.verdict.passed
    assert [item["agent"] for item in seen.answer["actions"]] == [2, 2]
    assert level.start().play(["Agent 3: Rotate(left)"]).steps[0].failure == "This task has no such agent."


def test_procthor_agents_alternate_and_a_wrong_done_retires_only_one():
    level = staged("multi-procthor")
    assert not level.start().play([{"agent": 2, "action": "Rotate(left)"}]).steps[0].taken
    alone = level.start().play([DONE, "Move(forward)"])
    assert (alone.may_act, alone.steps[0].failure is None, alone.ended) == ([2], False, False)
    assert level.observe([DONE, "Move(forward)", *OPENING[1:]]).verdict.passed


def test_the_drone_takes_unified_actions_and_answers_in_its_own():
    level = make_level("embodiedcity")
    seen = level.start().play(["Move(forward, large)", "Pick(Mug)", "Move(up, large)", DONE])
    assert seen.verdict.passed
    assert seen.answer == level.golden_answer() == level.start().play(level.golden_actions).answer


@pytest.mark.parametrize("level", LEVELS, ids=repr)
def test_every_move_on_offer_is_taken_and_has_its_own_key(level):
    moves = level.observe([]).moves
    keys = [move.key for move in moves if move.key]
    assert len(set(keys)) == len(keys)
    assert all(level.start().play([move.action]).steps[0].taken for move in moves)
    assert level.start().play([level.start().action_in(level.agent_prompt.system)]).steps_used == 1
    assert level.instruction in level.agent_prompt.user
    assert [met for _, met in level.guide([]).checklist] == [False]


def test_only_the_practice_map_shows_where_the_goals_objects_are():
    level = staged(success_conditions=[{"type": "object_in_hand", "object_type": "Egg"}])

    def words(drawing):
        return [shape.text for shape in drawing.shapes if isinstance(shape, Text)]

    assert "egg" in words(level.guide([]).map)
    assert "egg" not in words(level.page.cover())
    assert "1 failed" in level.page.draw_answer({"actions": ["Pick(Egg)", DONE]}).description


SIZES = st.sampled_from(["1e308", "-1e308", "199", "-7", "1e-320", "0", "45", "large", "\x00"])
FORMS = [
    "Move(forward, {})",
    "Rotate(left, {})",
    "Tilt(up, {})",
    "Nudge(distance={})",
    "Pick({})",
    "Place(Egg, {})",
]
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(OPENING),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["agent", "action"]), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("level", LEVELS, ids=repr)
@settings(max_examples=40, deadline=None)
@given(st.lists(st.builds(str.format, st.sampled_from(FORMS), SIZES) | JSON, max_size=8))
def test_any_actions_are_played_without_a_fault_and_judged_alike_when_uploaded(level, actions):
    seen = level.start().play([*actions, DONE, DONE])
    assert not level.judge({"actions": [*actions, DONE]}).is_fault
    assert seen.verdict.status in ("passed", "failed")
    assert level.judge(json.loads(json.dumps(seen.answer, allow_nan=False))) == seen.verdict
    assert level.page.draw_answer(seen.answer)


@pytest.mark.parametrize(
    ("reply", "action"),
    [
        ("<think>Maybe <ACTION>Rotate(left)</ACTION></think> <ACTION>Tilt(up)</ACTION>", "Tilt(up)"),
        ("<ACTION>Tilt(up)</ACTION><THINK>Next, <ACTION>Rotate(left)</ACTION></THINK>", "Tilt(up)"),
        ("Maybe <ACTION>Rotate(left)</ACTION>, or </think>Tilt(up)", "Tilt(up)"),
        ("Not <ACTION>Rotate(left)</ACTION> but <ACTION> Tilt(up) </ACTION>.", "Tilt(up)"),
        ("<think>Maybe <ACTION>Rotate(left)</ACTION>, or", ""),
    ],
)
def test_a_replys_action_is_the_last_outside_its_reasoning(reply, action):
    assert staged().start().action_in(reply) == action


def test_place_drops_only_what_is_held():
    things = thing("Mug", can="pickupable"), thing("Bowl", (0.3, 1.2, 0.8), "receptacle")
    level = make_level("ai2thor").configured({"ai2thor/FloorPlan3": scene_record(house(*things), "ours")})
    for placing, stored in (("Place(Mug)", "Place(Mug)"), ("Place(Bowl)", "Place(Mug, Bowl)")):
        assert level.start().play(["Pick(Mug)", placing]).answer == {"actions": ["Pick(Mug)", stored]}


def test_a_step_acts_on_the_world_once_however_many_came_before(monkeypatch):
    acts, act = [], ThorWorld.act
    monkeypatch.setattr(ThorWorld, "act", lambda *arguments: acts.append(1) or act(*arguments))
    episode = staged().start()
    for _ in range(10):
        episode.step("Tilt(up)")
        episode.observe(images=False)
    assert len(acts) == 10


def test_fifty_actions_that_cannot_be_taken_end_an_episode():
    episode = staged().start().play([OPENING[0], *["Dance"] * 49])
    assert (episode.ended, episode.verdict) == (False, None)
    episode.step({"not": "text"})
    assert (episode.steps_used, episode.verdict.errors, episode.may_act) == (1, ["no_done"], [])
