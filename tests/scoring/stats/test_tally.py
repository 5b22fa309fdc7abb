from scoring.stats.tally import Outcome, Scores, tally


def outcome(level, status="passed", *, score=None, efficiency=None, evidence="replayed", state="complete"):
    return Outcome(
        level, status, float(status == "passed") if score is None else score, efficiency, evidence, state
    )


def test_missing_levels_count_zero_and_unranked_ones_not_at_all():
    run = tally("abcd", [outcome("a"), outcome("b", "failed", score=0.5), outcome("unranked")])

    assert run.scores.summary() == {"passed": 1, "total": 4, "answered": 2, "mean_score": 0.375}
    assert run.scores.tried_rate == 0.5


def test_repeats_are_averaged_within_a_level_first():
    run = tally(
        "ab", [outcome("a"), outcome("a", "failed"), outcome("a", "failed"), outcome("a"), outcome("b")]
    )

    assert run.scores.passed == 1.5


def test_step_efficiency_is_the_mean_over_passes():
    run = tally("abc", [outcome("a", efficiency=1), outcome("b", efficiency=0.5), outcome("c", "failed")])

    assert run.scores.step_efficiency == 0.75


def test_broken_replies_are_counted_apart():
    cut, failed = (
        outcome("a", "invalid_output", state="truncated"),
        outcome("b", "invalid_output", state="error"),
    )
    run = tally("abcd", [cut, failed, outcome("c", state="truncated"), outcome("d", "unscorable")])

    assert run.kinds == {"truncated": 1, "error": 1, "passed": 1, "unscorable": 1}
    assert run.judged == 3


def test_a_run_is_as_sound_as_its_weakest_pass():
    checked, junk = outcome("a", evidence="state-checked"), outcome("b", "failed", evidence="approximate")

    assert tally("abc", [checked, junk]).evidence == "state-checked"
    assert tally("abc", [checked, outcome("c", evidence="reported")]).evidence == "reported"


def test_scores_survive_storage():
    scores = tally("abc", [outcome("b", "failed", score=1 / 3)]).scores

    assert Scores.from_bytes(scores.to_bytes()).summary() == scores.summary()
