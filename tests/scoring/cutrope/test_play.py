import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.core.verdict import InvalidAnswerError
from scoring.cutrope import TASK
from scoring.cutrope.engine.entries import Kind
from scoring.cutrope.play import PLAY
from scoring.cutrope.play.log import LONGEST_ACTION, read_log
from scoring.cutrope.play.reels import AHEAD, PATIENCE
from tests.reference import reference_lines
from tests.scoring.cutrope.records import CANDY, DROP, FAR_TARGET, GRAB, layout, level, moves_of, thing

view, answer = PLAY.steps.view, PLAY.steps.answer


@settings(max_examples=20, deadline=None)
@given(st.sets(st.integers(1, 1800), max_size=30))
def test_each_move_is_made_in_its_own_frame(frames):
    moves = [(frame, "pop_bubble") for frame in sorted(frames)]
    script = answer(level(DROP), [list(move) for move in moves])["commands"]
    assert [move for move in moves_of(DROP, script) if move[1] == "pop_bubble"] == moves


def test_the_last_reel_ends_where_the_verdict_does():
    log = [[24], [30, "cut_rope 0"], [1800]]
    reel, verdict = view(level(DROP), log, False), level(DROP).judge(answer(level(DROP), log))
    assert verdict.passed
    assert (reel["final"], reel["last"]) == (True, verdict.detail["frames"])
    assert reel["stars"] == [[reel["last"], 3]]


def test_a_reel_runs_a_short_way_past_what_was_watched():
    reel = view(level(DROP), [[500]], False)
    assert (reel["first"], reel["last"], reel["final"]) == (500, 500 + AHEAD, False)


def test_a_lost_candy_ends_the_run_and_only_practice_shows_the_miss():
    missed, log = level(layout(CANDY, GRAB, FAR_TARGET)), [[1, "cut_rope 0"], [100]]
    reel = view(missed, log, True)
    assert reel["final"]
    assert reel["last"] < missed.judge(answer(missed, log)).detail["frames"]
    assert "nearest" in reel["aftermath"]
    assert "aftermath" not in view(missed, log, False)


def test_a_run_that_nothing_can_change_is_ended():
    things = CANDY, FAR_TARGET, thing(Kind.BOUNCER, 160, 300, angle=0, size=2)
    assert not view(level(layout(*things)), [[PATIENCE - 1]], False)["final"]
    reel = view(level(layout(*things)), [[PATIENCE]], False)
    assert (reel["final"], reel["last"]) == (True, PATIENCE)
    assert not view(level(layout(*things, thing(Kind.PUMP, 20, 20, angle=0))), [[PATIENCE]], False)["final"]


@pytest.mark.parametrize(
    "log",
    [
        [5],
        [[]],
        [[True]],
        [[1.5]],
        [[1801]],
        [[9], [9]],
        [[0, "cut_rope 0"]],
        [[9], [8, "cut_rope 0"]],
        [[9, "pop_bubble"], [9, "cut_rope 0"]],
        [[9, "cut_rope 0 when no_rope"]],
        [[9, "cut_rope 0\ncut_rope 1"]],
        [[9, "activate_pump 0 times 5"]],
        [[9, "rotate_circle 0 cw"]],
        [[9, "cut_rope " + "0" * LONGEST_ACTION]],
    ],
)
def test_a_bad_log_is_refused_by_its_entry(log):
    with pytest.raises(InvalidAnswerError) as refusal:
        view(level(DROP), log, False)
    assert refusal.value.verdict.reason.startswith(f"Entry {len(log)} of the log")


@pytest.mark.parametrize("step", [1, 2])
@pytest.mark.parametrize("action", ["cut_rope ".ljust(LONGEST_ACTION, "9"), "tap_ghost 0"])
def test_the_busiest_play_is_a_valid_script(action, step):
    log = [[frame, action] for frame in range(1, 1801, step)]
    assert level(DROP).judge(answer(level(DROP), log)).detail["reason"] == "timeout"


def test_a_level_that_cannot_be_simulated_says_why():
    broken = level(layout(CANDY))
    assert PLAY.setup(broken)["handles"] == []
    with pytest.raises(InvalidAnswerError) as refusal:
        view(broken, [], True)
    assert "cannot be simulated" in refusal.value.verdict.reason


def test_every_handle_has_keys_of_its_own_and_an_action_that_a_log_takes():
    published = map(TASK.read, reference_lines("data/simverse/cutrope/test.jsonl"))
    rare = [level(line["level"]) for line in reference_lines("conformance/cutrope-traces/levels.jsonl")]
    for each in [*published, *rare]:
        handles = PLAY.setup(each)["handles"]
        keys = [key for handle in handles for key in handle["keys"]]
        assert all(keys)
        assert len(set(keys)) == len(keys)
        actions = [handle["action"] + " 900" * (handle["gesture"] == "drag") for handle in handles]
        assert len(read_log([[frame, action] for frame, action in enumerate(actions, 1)]).moves) == len(
            actions
        )
    for each in rare:
        assert len(view(each, [], False)["places"]) == len(PLAY.setup(each)["handles"])
