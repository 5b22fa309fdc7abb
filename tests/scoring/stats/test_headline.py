import numpy as np
import pytest

from scoring.core.benchmarks import ARENA_SCORE, MEAN_OF_TASKS, POOLED
from scoring.core.task import Metric
from scoring.stats.headline import headlines
from scoring.stats.scores import Scores
from tests.scoring.simulated_models import DESIGNS, coverage


def run(*passes):
    passes = np.array(passes, dtype=float)
    return Scores.of(passes, passes, passes * 0)


ROW = [run(1, 0, np.nan, 0), run(1, 1, 1, 1, 1, 1, 0, 0), run(0, 0)]


@pytest.mark.parametrize(
    ("formula", "score"),
    [(MEAN_OF_TASKS, (1 / 4 + 3 / 4 + 0) / 3), (POOLED, 7 / 14), (ARENA_SCORE, (1 / 4 + 1 / 2 - 1 / 4) / 3)],
)
def test_each_formula_by_hand(formula, score):
    (found,) = headlines(formula, [ROW], [None, 0.5, 0.2])

    assert found.score == pytest.approx(score)
    assert found.interval.low < score < found.interval.high


def test_a_figure_below_chance_is_zero():
    assert headlines(ARENA_SCORE, [[run(0, 0)]], [0.5])[0].score == 0


def test_a_task_ranked_by_score_adds_its_score():
    scores = Scores.of(np.array([1.0, 0]), np.array([1, 0.5]), np.zeros(2), Metric.MEAN_SCORE)

    assert headlines(POOLED, [[scores, run(0, 0)]], [None, None])[0].score == 1.5 / 4


def test_the_interval_is_as_wide_as_a_drawn_bootstraps():
    random = np.random.default_rng(0)
    tasks = [random.random(size) < rate for size, rate in ((600, 0.1), (270, 0.5), (500, 0.8))]
    draws = np.mean([random.choice(task, (4000, len(task))).mean(axis=1) for task in tasks], axis=0)

    (found,) = headlines(MEAN_OF_TASKS, [[run(*task) for task in tasks]], [None] * 3)

    assert found.interval == pytest.approx(np.quantile(draws, [0.025, 0.975]), abs=0.002)


def test_ranks_are_paired_unless_the_scores_are_blinded():
    rows = [[run(*(np.arange(100) < passed))] * 2 for passed in (50, 45, 44)]

    def ranks(rows):
        return [each.rank for each in headlines(MEAN_OF_TASKS, rows, [None, None])]

    assert ranks(rows) == [(1, 1), (2, 3), (2, 3)]
    assert ranks([[scores.blinded() for scores in row] for row in rows]) == [(1, 3)] * 3


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("skill", [-3.5, 0])
def test_the_interval_covers_a_known_skill(design, skill):
    assert 0.92 < coverage(design, skill, trials=400) < 0.99
