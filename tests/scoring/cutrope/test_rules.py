import pytest

from scoring.cutrope.engine.entries import Kind
from tests.scoring.cutrope.records import (
    CANDY,
    DROP,
    FAR_TARGET,
    GRAB,
    STARS,
    TARGET,
    layout,
    level,
    start,
    thing,
    wait,
)

CUT = {"commands": "cut_rope 0"}


@pytest.mark.parametrize(
    ("stars", "score", "errors"),
    [(3, 1, []), (2, 0.666667, ["stars_only_2_of_3"]), (0, 0.333333, ["stars_only_0_of_3"])],
)
def test_any_win_passes_and_stars_set_the_score(stars, score, errors):
    verdict = level(layout(CANDY, GRAB, TARGET, *STARS[:stars])).judge(CUT)
    assert (verdict.status, verdict.score, verdict.errors) == ("passed", score, errors)
    assert set(verdict.detail) == {"won", "stars", "frames", "reason", "game_score"}
    assert 1000 * stars + 2800 < verdict.detail["game_score"] < 1000 * stars + 3000
    assert f"with {stars} of 3 stars" in verdict.reason


def test_stars_count_for_nothing_without_a_win():
    verdict = level(layout(CANDY, GRAB, FAR_TARGET, *STARS)).judge(CUT)
    assert (verdict.status, verdict.score, verdict.detail["stars"]) == ("failed", 0, 3)
    assert verdict.reason == "The candy left the level, with no command left to run."


@pytest.mark.parametrize(
    ("line", "state"),
    [("cut_rope 0 when no_rope", "waiting for its condition"), ("activate_pump 0 until no_rope", "puffing")],
)
def test_a_timeout_names_the_line_that_held_things_up(line, state):
    verdict = level(DROP).judge({"commands": f"# hm\n{line}"})
    assert (verdict.detail["reason"], verdict.detail["frames"]) == ("timeout", 1800)
    assert verdict.reason == f"The 30 seconds ran out while line 2 was still {state}."


def test_taps_on_ghosts_are_limited():
    haunted = level(layout(CANDY, GRAB, TARGET, thing(Kind.GHOST, 20, 20, bubble=True)))
    taps = ["# tap_ghost 0", *["\ufefftap_ghost 0"] * 100]
    assert haunted.judge({"commands": [*taps, "cut_rope 0"]}).passed
    verdict = haunted.judge({"commands": [*taps, "tap_ghost 0"]})
    assert (verdict.status, verdict.errors) == ("invalid_output", ["too_many_ghost_taps"])
    assert verdict.reason == "The script has 101 tap_ghost commands; the limit is 100."


def test_a_win_must_be_reported_within_the_limit():
    fall = start(DROP, f"{wait(1600)}\ncut_rope 0").finish().world.eaten_in - 1600
    in_time, late = (level(DROP).judge({"commands": [wait(n - fall), "cut_rope 0"]}) for n in (1764, 1765))
    assert (in_time.passed, in_time.detail["frames"]) == (True, 1800)
    assert (late.passed, late.detail["reason"]) == (False, "timeout")
    assert "too late" in late.reason


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ("cut_rope 0", "commands_missing_or_empty"),
        ({"commands": [" ", ""]}, "commands_missing_or_empty"),
        ({"commands": "cut_rope 0\n# wait_frames"}, "wait_frames_not_allowed"),
        ({"commands": "#" * 200_001}, "script_too_long"),
        ({"commands": [10**5000]}, "bad_lines"),
        ({**CUT, "confidence": None}, "confidence_out_of_range"),
        ({**CUT, "confidence": 10**400}, "confidence_out_of_range"),
        ({**CUT, "confidence": "1.01"}, "confidence_out_of_range"),
    ],
)
def test_an_answer_in_the_wrong_form_is_not_run(answer, error):
    verdict = level(DROP).judge(answer)
    assert (verdict.status, verdict.errors, verdict.detail["frames"]) == ("invalid_output", [error], 0)


def test_every_bad_line_is_listed_and_the_first_few_are_explained():
    verdict = level(DROP).judge({"commands": "\n\na\ncut_rope 0\nb\nc\nd\ne"})
    assert verdict.detail["bad_lines"] == [1, 3, 4, 5, 6]
    assert verdict.reason.endswith("Line 4: 'c' is not an action. There are 2 more bad lines.")


@pytest.mark.parametrize(
    "source",
    [
        DROP,
        layout(CANDY, GRAB, FAR_TARGET, *STARS),
        layout(CANDY, GRAB, TARGET, *STARS, thing(Kind.SPIKES, 160, 300)),
        layout(thing(Kind.LEFT_HALF, 50, 100), thing(Kind.RIGHT_HALF, 250, 100), TARGET, twoParts=True),
    ],
)
def test_stopping_early_changes_no_result(source):
    quick, whole = start(source, "cut_rope 0").finish().world, list(start(source, "cut_rope 0").frames())[-1]
    for name in ("frame", "ending", "stars_collected", "game_score"):
        assert getattr(quick, name) == getattr(whole, name)
