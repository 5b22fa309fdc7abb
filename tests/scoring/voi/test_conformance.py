import pytest

from scoring.voi import TASK
from tests.reference import reference_lines
from tests.scoring.voi.records import answer, place


@pytest.fixture(scope="module")
def levels():
    return {level.id: level for level in map(TASK.read, reference_lines("data/simverse/voi/test.jsonl"))}


def test_every_vector_agrees(levels):
    for vector in reference_lines("conformance/voi.jsonl"):
        expected = vector["expect"]
        if "refused" in expected:
            expected["errors"] = [expected.pop("refused")]
        verdict = levels[vector["id"]].judge(vector["answer"])
        found = {"status": verdict.status, "score": verdict.score, "errors": verdict.errors, **verdict.detail}
        assert found == expected, vector


def test_every_reply_agrees(levels):
    vectors = [
        vector for vector in reference_lines("conformance/extraction.jsonl") if vector["task"] == "voi"
    ]
    assert vectors
    for vector in vectors:
        verdict = levels[vector["id"]].judge_reply(vector["reply"])
        assert (verdict.status, verdict.score) == (vector["expect"]["status"], vector["expect"]["score"]), (
            vector
        )


def test_a_published_seam_passes_with_the_reference_score_beside_it(levels):
    seamed = answer(
        place("S1", 90, "V1", (2, 4)), place("S3", 90, "V1", (4, 3)), place("S4", 90, "V1", (3, 4))
    )
    verdict = levels["voi-063"].judge(seamed)
    assert verdict.passed
    assert verdict.detail["reference_verdict"] == {"status": "failed", "score": 0.975309}


def test_tiers_are_recovered_and_the_audit_is_clean(levels):
    tiers = [level.facets()["tier"] for level in levels.values()]
    assert [tiers.count(tier) for tier in "1234567"] == [72, 72, 145, 111, 75, 75, 50]
    assert not [finding for level in levels.values() for finding in level.audit()]


def test_the_solver_needs_only_the_silhouette(levels):
    for level in list(levels.values())[::5]:
        assert level.judge(TASK.practice.solver.answer(level, None)).passed, level
