from collections import Counter

import pytest

from scoring.cube import cube1, cube2
from tests.reference import reference_lines

BOTH = pytest.mark.parametrize("task", [cube1.TASK, cube2.TASK], ids=lambda task: task.name)


def published(task):
    return {
        level.id: level for level in map(task.read, reference_lines(f"data/simverse/{task.name}/test.jsonl"))
    }


def findings(task):
    return Counter(finding.kind for level in published(task).values() for finding in level.audit())


@BOTH
def test_every_vector_agrees(task):
    levels = published(task)
    for vector in reference_lines(f"conformance/{task.name}.jsonl"):
        level = levels[vector["id"]]
        verdict = level.judge_reply(vector["reply"]) if "reply" in vector else level.judge(vector["answer"])
        found = {
            "status": verdict.status,
            "score": verdict.score,
            "errors": verdict.errors,
            "extracted": not {"no_answer_found", "answer_not_json"} & set(verdict.errors),
            **verdict.detail,
        }
        expected = {
            key: value for key, value in vector["expect"].items() if key not in ("strict_ok", "runner")
        }
        assert {key: found.get(key) for key in expected} == expected, vector


@BOTH
def test_the_solver_passes_every_published_level(task):
    for level in published(task).values():
        assert level.judge(task.practice.solver.answer(level, None)).passed, level


def test_every_cube1_answer_follows_from_its_prints():
    assert findings(cube1.TASK) == {"symmetric pattern": 368}


def test_the_flaws_of_cube2_are_found():
    assert findings(cube2.TASK) == {
        "reference answer fails": 493,
        "published net misleads": 256,
        "symmetric pattern": 126,
        "solved at the start": 8,
    }


def test_cube2_is_graded_by_its_shortest_solution():
    grades = Counter(level.facets()["shortest"] for level in published(cube2.TASK).values())
    assert grades == {"1": 65, "2": 256, "3": 171, "4": 10}
