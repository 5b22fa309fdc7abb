import json
from random import Random

import pytest

import scoring
from scoring.games import TASKS
from scoring.games.block3d.shapes import count_look_alikes
from scoring.games.entries import object_in
from scoring.games.play import HINT, view
from tests.support.factories import records

every_game = pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
DESIGNS = {
    "maze": [["E", " ", " ", " ", "S"]],
    "maze3d_pro": [["ST"], ["ET"]],
    "block3d": [[3, 2, 0]],
    "rubik": [["CLOCKWISE", "UP"]],
    "snake": {"side": 4, "foods": 4, "seed": 1},
}


def level_of(task, **fields):
    return scoring.TASKS[task].read({"id": "one", task: DESIGNS[task]} | fields)


@pytest.mark.parametrize(
    ("task", "entry", "played"),
    [
        ("maze", {"action": "move_forward", "granularity": " MIDIUM "}, "move_forward(medium)"),
        ("maze", {"action": "move_forward", "granularity": 3}, "move_forward(small)"),
        ("maze", {"action": "move_forward(large)"}, "default_move_forward(small)"),
        ("maze", "move_backward(large)", "default_move_forward(small)"),
        ("maze", {"action": "turn_left", "key": "d"}, "turn_left"),
        ("maze3d_pro", "default_move_backward(Large)", "default_move_backward(large)"),
        ("block3d", "move_forward(large)", "move_forward"),
        ("block3d", "Place_Block", "default_move_right"),
        ("block3d", "default_", "default_place_block"),
        ("block3d", {"action": ["move_left"]}, "default_place_block"),
        ("rubik", {"action": "rotate_up_cw", "face": "f", "direction": "CCW"}, "rotate_front_cw"),
        ("rubik", {"action": "rotate_up_cw", "face": "F", "direction": ""}, "rotate_up_cw"),
        ("rubik", {"action": "spin", "face": "F", "direction": "CCW"}, "default_rotate"),
        ("rubik", {"action": "rotate_cube", "face": "F", "direction": "CW"}, "default_rotate"),
        ("rubik", {"face": "F", "direction": "CW"}, "default_rotate"),
        ("rubik", "rotate_face(LEFT,ANTICLOCKWISE)", "rotate_left_acw"),
        ("snake", "EndTask(DONE)", "default_move_right"),
    ],
)
def test_an_entry_is_played_as_the_benchmark_plays_it(task, entry, played):
    assert level_of(task).start().play([entry]).answer == {"actions": [played]}
    assert level_of(task).start().play([played]).answer == {"actions": [played]}


@pytest.mark.parametrize(
    ("reply", "action"),
    [
        ('Say {"a": 1}, then ```{"action": "x", "why": {"b": 2}}``` or {"action": "y"}', "x"),
        (json.dumps({"text": json.dumps({"action": "x"})}), "x"),
        (json.dumps('so {"action": "x"}'), "x"),
        ('{"action": "x", "a": {"b": {"c": 1}}}', "x"),
        ('So {"action": "x", "a": {"b": {"c": 1}}}', None),
        ('{"result": {"action": "x"}}', None),
        ('[{"action": "x"}]', None),
        ("{" * 100_000, None),
    ],
    ids=range(8),
)
def test_the_action_in_a_reply(reply, action):
    assert (object_in(reply) or {}).get("action") == action


def test_a_win_on_the_last_step_counts_and_one_after_it_does_not():
    level = level_of("rubik")
    assert [level.judge({"actions": [None] * idle + ["rotate_up_acw"]}).errors for idle in (49, 50)] == [
        [],
        ["over_budget"],
    ]
    assert level.judge({"actions": ["rotate_up_acw", 7]}).status == "invalid_output"


def test_only_a_published_level_takes_a_reported_score_and_only_a_possible_one():
    answer = {"actions": [], "reported": {"score": 0.75, "steps": 9}}
    assert level_of("snake").judge(answer).score == 0
    level = level_of("snake", published=True)
    assert (level.judge(answer).score, level.judge(answer).evidence) == (0.75, "reported")
    assert level.page.replay(answer).keys() == {"missing"}
    assert level.judge(answer | {"reported": {"score": 0.8, "steps": 9}}).errors == ["bad_report"]


@every_game
def test_a_model_is_told_only_the_step_and_nothing_of_the_level(task):
    first, *_, last = map(task.read, records(task.name))
    episode = last.start().play([None])
    seen = episode.observe(images=False)
    assert (seen.report, seen.prompt, episode.history) == (
        "Step 2.",
        first.start().observe(images=False).prompt,
        29,
    )


@every_game
def test_people_have_every_action_and_help_only_in_practice(task):
    level = task.read(records(task.name)[-1])
    offered = [
        action for row in task.play.setup(level)["pad"] for control in row for action in control["actions"]
    ]
    assert sorted(offered) == sorted(level.actions)
    assert view(level, [level.shortest[0], HINT], True)["way"][0] in level.actions
    assert len(view(level, [level.shortest[0], HINT], True)["way"]) == len(level.shortest) - 1
    assert not {"way", "map"} & view(level, [HINT], False).keys()


@every_game
def test_generated_levels_are_distinct_graded_and_fit(task):
    levels = list(map(task.read, task.practice.generate("another seed", 60)))
    lengths = [len(level.shortest) for level in levels]
    assert len({level.fingerprint for level in levels}) == 60
    assert lengths == sorted(lengths)
    assert lengths[0] < lengths[-1] <= levels[0].cap / 2
    for level in levels:
        match task.name:
            case "maze3d_pro":
                assert "climb_up" in level.shortest
            case "block3d":
                assert count_look_alikes(level.target) == 1
            case "rubik":
                assert len(level.shortest) == len(level.record["rubik"])


def test_the_snakes_search_is_as_short_as_a_blind_one():
    for seed in Random(0).sample(range(1000), 12):
        level = level_of("snake", snake={"side": 3, "foods": 3, "seed": seed})
        layer, depth = {level.first_state}, 0
        while not any(level.score(state) == 1 for state in layer):
            moved = (level.after(state, move) for state in layer for move in level.actions)
            layer, depth = {state._replace(moves=0) for state in moved if not state.crash}, depth + 1
        assert len(level.shortest) == depth
