import numpy as np
import pytest

from scoring.stats.human import Trial, expected_margin, human_rate, joint_rate
from scoring.stats.intervals import wilson
from tests.scoring import simulated_tourists
from tests.scoring.simulated_players import Design, measure

RUNS = 600


def test_people_weigh_the_same_however_much_they_play():
    found = human_rate([Trial("keen", level, True) for level in "abc"] + [Trial("brief", "a", False)])
    assert found.rate == pytest.approx(0.5)
    assert found.level_weights == pytest.approx({"a": 1 / 6 + 1 / 2, "b": 1 / 6, "c": 1 / 6})


@pytest.mark.parametrize("passed", [False, True])
def test_identical_results_count_each_person_once(passed):
    found = human_rate([Trial(person, level, passed) for person in range(5) for level in range(20)])
    assert found.rate == passed
    assert passed in found.interval
    assert found.interval.high - found.interval.low >= wilson(0, 5).high


def test_one_trial_says_next_to_nothing():
    assert human_rate([Trial("one", "a", True)]).interval == pytest.approx(wilson(1, 1))


def test_more_play_by_the_same_few_people_does_not_narrow_the_interval_for_ever():
    trials = [Trial(person, level, person < 3) for person in range(6) for level in range(500)]
    low, high = human_rate(trials).interval
    assert high - low > 0.6


@pytest.mark.parametrize(
    "design",
    [
        Design(5, 500, 6, spreads=(2, 0.5)),
        Design(10, 500, 10),
        Design(30, 500, 1),
        Design(20, 40, 10, uneven=True),
        Design(20, 40, 10, centre=3),
        Design(50, 10, 10, spreads=(0.5, 2)),
    ],
    ids=str,
)
def test_the_interval_covers_the_truth_about_95_times_in_100(design):
    coverage, _ = measure(design, RUNS)
    assert 0.93 <= coverage <= 0.98


def test_at_the_minimum_the_interval_errs_on_the_wide_side():
    coverage, _ = measure(Design(5, 500, 6), RUNS)
    assert 0.95 <= coverage < 0.995


@pytest.mark.parametrize("size", [(5, 500, 6), (30, 500, 1), (30, 50, 10), (50, 10, 10), (100, 200, 20)])
def test_the_forecast_is_within_a_tenth_of_what_simulation_gives(size):
    _, margin = measure(Design(*size), 100)
    assert expected_margin(*size) == pytest.approx(margin, rel=0.1)


@pytest.mark.slow
def test_the_interval_over_all_tasks_holds_the_truth_for_people_who_play_one_level_of_each():
    held, _ = simulated_tourists.measure(simulated_tourists.Crowd(30, talent=2), 300)
    assert 0.92 <= held <= 0.98


def test_a_person_is_one_cluster_across_tasks():
    def joint(second_task):
        tasks = [[Trial(n, n, passed(n)) for n in range(40)] for passed in (lambda n: n < 20, second_task)]
        rate, (low, high) = joint_rate(list(map(human_rate, tasks)), np.ones(2))
        return rate, (high - low) / 2

    # Wilson's half-widths for 39 trials and for 78, the unbiased worth of 40 and 80, widened by Student's t.
    assert joint(lambda n: n < 20) == pytest.approx((0.5, 0.152), abs=0.001)
    assert joint(lambda n: n % 2) == pytest.approx((0.5, 0.110), abs=0.001)
