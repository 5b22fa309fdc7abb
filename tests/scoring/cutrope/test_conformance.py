"""Verdicts against those of the reference implementation."""

from collections import Counter

import pytest

from scoring.cutrope import TASK
from tests.reference import reference_lines

DETAILS = ("won", "stars", "frames", "reason", "game_score", "bad_lines")


@pytest.fixture(scope="module")
def levels():
    records = reference_lines("data/simverse/cutrope/test.jsonl") + [
        {"level_id": line["id"], "level_json_without_solution": line["level"]}
        for line in reference_lines("conformance/cutrope-traces/levels.jsonl")
    ]
    return {level.id: level for level in map(TASK.read, records)}


def disagreement(level, vector):
    verdict = level.judge_reply(vector["reply"]) if "reply" in vector else level.judge(vector["answer"])
    found = {"status": verdict.status, "score": verdict.score, "errors": verdict.errors, **verdict.detail}
    keys = ["status", "score"]
    if vector["expect"].get("rejected") != "json_parse":  # such a reply never reaches this task's rules
        keys += [key for key in ("errors", *DETAILS) if key in vector["expect"]]
    return {
        key: (vector["expect"][key], found.get(key))
        for key in keys
        if vector["expect"][key] != found.get(key)
    }


@pytest.mark.parametrize(("name", "count"), [("cutrope.jsonl", 1498), ("cutrope-traces/quirks.jsonl", 98)])
def test_every_vector_agrees(levels, name, count):
    vectors = reference_lines(f"conformance/{name}")
    wrong = [(vector, found) for vector in vectors if (found := disagreement(levels[vector["id"]], vector))]
    assert len(vectors) == count
    assert wrong == []


def test_the_audit_names_the_solutions_that_fall_short(levels):
    published = [level for level in levels.values() if level.id.startswith("rope-")]
    kinds = Counter(finding.kind for level in published for finding in level.audit())
    assert kinds == {"reference answer has fewer than 3 stars": 23, "moving star": 38}
    assert [level.id for level in published if level.unranked_reason] == []
