"""Telling a copy of the answer key from honest work."""

import pytest

import scoring
from scoring.datasets.practice import baseline_lines, baselines_of, practice_dataset, practice_tasks
from tests.reference import reference_path


def matches(baseline, levels):
    lines = baseline_lines(baseline, levels)
    return sum(
        bool(level.repeats_reference(line["answer"])) for level, line in zip(levels, lines, strict=True)
    )


@pytest.mark.parametrize("task", practice_tasks(), ids=lambda task: task.name)
def test_no_built_in_baseline_repeats_the_practice_key(task):
    levels = list(practice_dataset([task])[task.name].values())[::4]
    assert {matches(baseline, levels) for baseline in baselines_of(task).values()} == {0}


@pytest.fixture(scope="module")
def published():
    return scoring.load(reference_path("data/simverse"))


@pytest.mark.parametrize("name", ["voi", "lamp", "cutrope"])
def test_a_copy_of_the_published_key_matches_wherever_a_match_counts(published, name):
    levels = list(published[name].values())
    found = [level.repeats_reference(level.reference_answer) for level in levels]
    assert False not in found
    assert found.count(True) > 0.4 * len(levels)
    assert [level.repeats_reference({}) for level in levels] == [match and False for match in found]


@pytest.mark.parametrize("name", ["cube1", "cube2"])
def test_a_match_proves_nothing_where_there_are_few_right_answers(published, name):
    assert {level.repeats_reference(level.solution()) for level in published[name].values()} == {None}
