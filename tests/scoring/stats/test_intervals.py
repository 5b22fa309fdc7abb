from math import comb

import numpy as np
import pytest

from scoring.stats.intervals import clustered_interval, paired_ranks, wilson


def test_wilson_matches_known_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(20, 20) == pytest.approx((0.8389, 1), abs=1e-4)


@pytest.mark.parametrize("levels", [38, 127, 610])
def test_wilson_covers_a_low_rate(levels):
    covering = [k for k in range(levels + 1) if wilson(k, levels).low <= 0.02 <= wilson(k, levels).high]

    assert 0.93 < sum(comb(levels, k) * 0.02**k * 0.98 ** (levels - k) for k in covering) < 0.985


def runs(*passed_levels, levels=100):
    return np.array([[float(level in passed) for level in range(levels)] for passed in passed_levels])


def test_pairing_tells_apart_runs_whose_intervals_overlap():
    assert wilson(56, 100).low < wilson(50, 100).high
    assert paired_ranks(runs(range(56), range(50))) == [(1, 1), (2, 2)]  # 6 to 0: p = 0.031
    assert paired_ranks(runs(range(55), range(50))) == [(1, 2), (1, 2)]  # 5 to 0: p = 0.063


def test_the_same_gap_means_nothing_between_runs_that_disagree_widely():
    assert paired_ranks(runs(range(56), range(50, 100))) == [(1, 2), (1, 2)]


def test_more_comparisons_ask_for_more_evidence():
    assert paired_ranks(runs(range(56), range(50), range(50)))[0] == (1, 3)


def test_a_lone_run_and_equal_runs():
    assert paired_ranks(runs(range(5))) == [(1, 1)]
    assert paired_ranks(runs(range(100), range(100), [])) == [(1, 2), (1, 2), (3, 3)]


def test_averaged_repeats_are_compared_level_by_level():
    half = np.full(100, 0.5)

    assert paired_ranks(np.array([half, half])) == [(1, 2), (1, 2)]
    assert paired_ranks(np.array([half + 0.25, half])) == [(1, 1), (2, 2)]


def test_clusters_widen_the_interval():
    values = np.repeat([1.0, 0.0] * 5, 20)
    apart = clustered_interval(values, [str(level) for level in range(200)])
    together = clustered_interval(values, [str(level // 20) for level in range(200)])

    assert together.high - together.low > 3 * (apart.high - apart.low)


def test_a_collapsed_bootstrap_falls_back_on_wilson():
    assert clustered_interval(np.zeros(30), [str(level) for level in range(30)]) == wilson(0, 30)
