import pytest

from scoring.stats.scores import Scores, rank_ranges
from scoring.stats.tally import Outcome
from scoring.stats.tally import tally as tally_of


def tally(levels, outcomes):
    return tally_of({level: str(level) for level in levels}, outcomes)


def outcome(
    level, status="passed", *, score=None, efficiency=None, evidence="replayed", state="complete", **more
):
    score = float(status == "passed") if score is None else score
    return Outcome(level, status, score, efficiency, evidence, state, **more)


def test_missing_levels_count_zero_and_unranked_ones_not_at_all():
    run = tally("abcd", [outcome("a"), outcome("b", "failed", score=0.5), outcome("unranked")])

    assert run.scores.summary() == {"passed": 1, "total": 4, "answered": 2, "mean_score": 0.375}
    assert run.scores.tried.pass_rate == 0.5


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
    assert (run.scores.answered, run.scores.judged) == (3, 2)


def test_a_run_is_as_sound_as_its_weakest_pass():
    checked, junk = outcome("a", evidence="state-checked"), outcome("b", "failed", evidence="approximate")

    assert tally("abc", [checked, junk]).evidence == "state-checked"
    assert tally("abc", [checked, outcome("c", evidence="reported")]).evidence == "reported"


def test_scores_survive_storage():
    scores = tally("abc", [outcome("b", "failed", score=1 / 3)]).scores

    assert Scores.from_bytes(scores.to_bytes()).summary() == scores.summary()


def claim(level, status="passed", *, agrees):
    return outcome(level, status, evidence="reported", cross_checked=True, replay_agrees=agrees)


def test_the_replayed_rate_is_of_every_level():
    claims = [claim(level, agrees=level < 20) for level in range(22)]
    given_up = [outcome(level, "failed", evidence="reported") for level in range(22, 127)]

    run = tally(range(127), claims + given_up)

    assert (run.scores.passed, run.replay_passed, run.replay_rate) == (22, 20, 20 / 127)
    assert list(map(str, run.caveats())) == ["Our replay confirms 20 of its 22 claimed passes."]


def test_the_replayed_rate_counts_disputed_failures_and_averages_repeats():
    outcomes = [claim(0, agrees=True), claim(0, agrees=False), claim(1, "failed", agrees=False)]

    assert (
        tally(range(4), [*outcomes, claim(2, agrees=None), claim(3, "failed", agrees=True)]).replay_passed
        == 1.5
    )


@pytest.mark.parametrize(
    ("claims", "confirmed", "others", "unranks"),
    [(10, 4, False, True), (10, 5, False, False), (9, 0, False, False), (10, 4, None, True)],
)
def test_claims_unrank_when_under_half_of_ten_are_confirmed(claims, confirmed, others, unranks):
    run = tally(range(claims), [claim(level, agrees=level < confirmed or others) for level in range(claims)])

    assert [caveat.unranks for caveat in run.caveats()] == [unranks]


def test_claims_that_we_cannot_replay_are_marked_and_not_contradicted():
    (caveat,) = tally(range(12), [outcome(level, evidence="reported") for level in range(12)]).caveats()

    assert (caveat.key, caveat.unranks) == ("unconfirmed", False)


@pytest.mark.parametrize(
    ("copied", "own", "untelling", "flagged"), [(4, 0, 96, 1), (3, 0, 0, 0), (6, 14, 0, 0)]
)
def test_copies_are_weighed_against_the_levels_where_a_match_tells(copied, own, untelling, flagged):
    marks = [True] * copied + [False] * own + [None] * untelling

    run = tally(range(len(marks)), [outcome(level, copied=mark) for level, mark in enumerate(marks)])

    assert [caveat.key for caveat in run.caveats()] == ["copied"] * flagged


def test_blinded_runs_are_ranked_by_their_totals_alone():
    def run(passes):
        return tally(range(40), [outcome(n, "passed" if n in passes else "failed") for n in range(40)])

    nested, disjoint = [run(range(20)), run(range(13))], [run(range(20)), run(range(20, 33))]

    assert rank_ranges([each.scores for each in nested]) == [(1, 1), (2, 2)]
    for pair in (nested, disjoint):
        assert rank_ranges([each.blinded().scores for each in pair]) == [(1, 2), (1, 2)]
    # 20 against 9 of 40: z = (11 - 1) / sqrt(80 * 0.3625 * 0.6375) = 2.33
    assert rank_ranges([run(range(n)).blinded().scores for n in (20, 9)]) == [(1, 1), (2, 2)]
