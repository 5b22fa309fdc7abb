import pytest

from scoring.stats.effort import Effort, Price, dollars, frontier
from scoring.stats.tally import Outcome, tally


def figures(*answers, levels=4):
    outcomes = [
        Outcome(level, "failed", 0, None, "replayed", state, effort=effort)
        for level, state, effort in answers
    ]
    return tally(dict.fromkeys(range(levels), ""), outcomes)


def test_repeats_are_averaged_first_and_a_failed_request_is_no_answer():
    run = figures(
        (0, "complete", Effort(100, 10, 4, 0)),
        (0, "complete", Effort(300, 30, 8, 2)),
        (1, "truncated", Effort(1000, 980, 2, 0)),
        (2, "error", Effort(0, 0, 0, 0)),
        (9, "complete", Effort(10**6, 10**6, 99, 99)),  # an unranked level
    )

    assert run.effort == (600, 500, 4, 0.5)
    assert run.effort.cost(Price(2, 10)) == pytest.approx(0.0062)
    assert run.blinded(stepwise=True).effort == Effort()


def test_tokens_on_a_few_levels_make_no_cost():
    run = figures((0, "complete", Effort(5, 5)), (1, "complete", Effort(None, 7)))

    assert (run.effort, run.effort.cost(Price(1, 1))) == (Effort(None, 6), None)


def test_only_a_transcript_tells_of_refused_actions():
    detail = {"steps": 5, "invalid_actions": 0}

    assert [Effort.of(None, None, detail, turns).invalid_actions for turns in (None, 5, 8)] == [0, 0, 3]
    assert Effort.of(1, 2, {}, 1) == Effort(1, 2)


def test_the_frontier_keeps_twins_and_drops_what_only_ties():
    points = [(1, 0.2), (1, 0.1), (2, 0.2), (3, 0.5), (3, 0.5), (9, 0.4), (0, 0)]

    assert frontier(points) == [True, False, False, True, True, False, True]


def test_small_sums_keep_their_digits():
    assert [*map(dollars, (0, 0.00042, 0.0123, 0.5, 1234.5))] == [
        "$0.00",
        "$0.00042",
        "$0.012",
        "$0.50",
        "$1,234.50",
    ]
