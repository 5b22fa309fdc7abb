import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.stats.comparison import Paired, rank_among, unpaired_interval
from scoring.stats.intervals import holm_adjusted, paired_ranks

SHARES = st.sampled_from([0.0, 0.0, 1 / 3, 0.5, 1.0, 1.0])
TWO_RUNS = st.lists(st.tuples(SHARES, SHARES), min_size=1, max_size=60).map(lambda levels: np.array(levels).T)


def test_only_disagreements_count_and_no_answer_fails():
    paired = Paired.of(np.array([1, 1, 1, 0, np.nan, 0.5]), np.array([1, 0, np.nan, 0, 1, 0.25]))

    assert paired == Paired(gained=2.25, lost=1, levels=6)
    assert paired.difference == pytest.approx(1.25 / 6)


@pytest.mark.parametrize(
    ("gained", "lost", "p_value"), [(0, 0, 1), (6, 0, 2 / 64), (1, 9, 22 / 1024), (4, 4, 1)]
)
def test_the_p_value_is_the_exact_binomial_one(gained, lost, p_value):
    assert Paired(gained, lost, 100).p_value == pytest.approx(p_value)


def test_thousands_of_disagreements_do_not_overflow():
    assert 0.04 < Paired(1045, 955, 5000).p_value < 0.05


@pytest.mark.parametrize("repeats", [1, 3])
@pytest.mark.parametrize("entries", [1, 2, 25])
def test_a_run_gets_the_rank_that_a_board_would_give_it(entries, repeats):
    skills = np.linspace(0.1, 0.9, entries)[:, None]
    runs = np.random.default_rng(2).binomial(repeats, skills, size=(entries, 80)) / repeats

    ranks = [rank_among(run, list(np.delete(runs, place, axis=0))) for place, run in enumerate(runs)]

    assert ranks == paired_ranks(runs)


@given(TWO_RUNS)
def test_the_interval_holds_the_difference_and_flips_with_the_order(runs):
    paired, flipped = Paired.of(*runs), Paired.of(*runs[::-1])
    low, high = paired.interval

    assert -1 <= low <= paired.difference <= high <= 1
    assert low < high
    assert flipped.interval == pytest.approx((-high, -low))


@pytest.mark.parametrize(("levels", "gain", "loss"), [(38, 0.1, 0.02), (80, 0.3, 0.3), (502, 0.1, 0.05)])
def test_the_interval_covers_the_true_gap(levels, gain, loss):
    draws = np.random.default_rng(1).multinomial(levels, [gain, loss, 1 - gain - loss], size=4000)

    intervals = [Paired(gained, lost, levels).interval for gained, lost, _ in draws]

    assert 0.935 < np.mean([low <= gain - loss <= high for low, high in intervals]) < 0.99


def test_the_detectable_gap_shrinks_with_the_levels():
    assert Paired(8, 8, 80).detectable == pytest.approx(0.14, abs=0.01)
    assert Paired(61, 61, 610).detectable == pytest.approx(0.051, abs=0.001)


def test_the_unpaired_interval_adds_the_two_wilson_arms_in_quadrature():
    arm = 1.96**2 / (10 + 1.96**2)

    assert unpaired_interval(10, 0, 10) == pytest.approx((1 - arm * 2**0.5, 1), abs=1e-4)
    assert unpaired_interval(0, 0, 10) == pytest.approx((-arm, arm), abs=1e-4)


def test_holm_raises_each_p_value_by_its_place_and_keeps_their_order():
    assert holm_adjusted([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    assert holm_adjusted([0.6, 0.7]).tolist() == [1, 1]
    assert holm_adjusted([]).tolist() == []
