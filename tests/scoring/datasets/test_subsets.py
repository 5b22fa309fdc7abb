from collections import Counter
from dataclasses import replace

import pytest

import scoring
from scoring.datasets.subsets import fixed_order, lite

TASK = replace(scoring.TASKS["lamp"], facets={"rods": "Rods", "walls": "Walls"})
SIZES = {"2": 300, "3": 200, "4": 100, "5": 9, "6": 1}
FACETS = {
    f"level-{rods}-{number}": {"rods": rods, "walls": str(number % 2)}
    for rods, size in SIZES.items()
    for number in range(size)
}


def test_every_prefix_has_the_tasks_mix():
    order, seen = fixed_order(TASK, FACETS), Counter()

    assert sorted(order) == sorted(FACETS)
    for length, level_id in enumerate(order, 1):
        seen[FACETS[level_id]["rods"]] += 1
        assert all(abs(seen[rods] - length * size / 610) < 2 for rods, size in SIZES.items())
    assert abs(sum(FACETS[level_id]["walls"] == "1" for level_id in order[:122]) - 61) <= 2


def test_the_order_is_fixed_whatever_the_sources():
    order = fixed_order(TASK, dict(reversed(FACETS.items())))

    assert order == fixed_order(TASK, FACETS)
    assert order[:3] == [
        "level-2-83",
        "level-3-194",
        "level-4-54",
    ]  # Published figures on `lite` rest on this.


@pytest.mark.parametrize(("levels", "size"), [(610, 122), (127, 26), (38, 20), (17, 17), (0, 0)])
def test_lite_is_a_fifth_and_at_least_twenty(levels, size):
    facets = dict(list(FACETS.items())[:levels])

    assert lite(TASK, facets) == fixed_order(TASK, facets)[:size]
