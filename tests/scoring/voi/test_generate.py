import json
from random import Random

import pytest

from scoring.voi import TASK
from scoring.voi.pieces import bounds, moved

PRACTICE = TASK.practice


@pytest.fixture(scope="module")
def levels():
    return [TASK.read(json.loads(json.dumps(record))) for record in PRACTICE.generate("test", PRACTICE.count)]


def test_every_level_is_solvable_and_needs_all_its_pieces(levels):
    for level in levels:
        assert level.judge(level.reference_answer).passed
        assert len(level.search.fewest_pieces(level.needed)) == level.needed


def test_levels_rise_through_the_tiers(levels):
    tiers = [level.facets()["tier"] for level in levels]
    assert tiers == sorted(tiers)
    assert set(tiers) == set("1234567")


def test_no_silhouette_repeats_even_shifted(levels):
    figures = set()
    for level in levels:
        left, bottom, _, _ = bounds(point for edge in level.silhouette for point in edge)
        figures.add(frozenset(moved(edge, -left, -bottom) for edge in level.silhouette))
    assert len(figures) == PRACTICE.count


def test_the_seed_decides_the_levels():
    assert (
        list(PRACTICE.generate("a", 7)) == list(PRACTICE.generate("a", 7)) != list(PRACTICE.generate("b", 7))
    )


def test_baselines_give_well_formed_answers_and_rank_as_they_should(levels):
    passes, random = [], Random(0)
    for baseline in (PRACTICE.random, PRACTICE.heuristic, PRACTICE.solver):
        verdicts = [level.judge(baseline.answer(level, random)) for level in levels]
        assert {verdict.status for verdict in verdicts} <= {"passed", "failed"}
        passes.append(sum(verdict.passed for verdict in verdicts))
    assert passes[0] < passes[1] < passes[2] == PRACTICE.count
