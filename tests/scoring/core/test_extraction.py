import json

import pytest

from scoring.core.extraction import extract_answer
from scoring.core.verdict import InvalidAnswerError
from tests.reference import reference_lines


def extracted(reply):
    try:
        return extract_answer(reply)
    except InvalidAnswerError:
        return None


def test_every_vector_agrees():
    vectors = reference_lines("conformance/extraction.jsonl")

    assert vectors
    for vector in vectors:
        assert json.dumps(extracted(vector["reply"])) == json.dumps(vector["expect"]["extracted"]), vector[
            "kind"
        ]


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ('FINAL_JSON: {"a": 1}\nNo, rather FINAL_JSON: {"a": 2} and so on', {"a": 2}),
        ('Take {x}. **FINAL_JSON:**\n```json\n{"a":\n "}"}\n```', {"a": "}"}),
        ('```\nnot this\n```\n{broken\n```{"a": 3}```', {"a": 3}),
        ('I say {"a": 4} and then {"a": 5}', {"a": 4}),
        (
            'FINAL_JSON: {"why": "I end on FINAL_JSON: {}", "a": 6}',
            {"why": "I end on FINAL_JSON: {}", "a": 6},
        ),
        ('Here: {"a": 7, "why": "no FINAL_JSON: line"}', {"a": 7, "why": "no FINAL_JSON: line"}),
        ('{"FINAL_JSON:": {"a": 8}}', {"a": 8}),
        ('A draft: {"a": 1}\nFINAL_JSON: {"a": ', None),
        ('FINAL_JSON: {"a": 1}\nThat was my FINAL_JSON: line.', None),
        ('\\frac{1}{2} so {"a": 1}', None),
        ("FINAL_JSON: {'a': 1}", None),
    ],
)
def test_which_object_is_the_answer(reply, answer):
    assert extracted(reply) == answer


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("  ", "empty"),
        ("I give up.", "has no FINAL_JSON: marker"),
        ('FINAL_JSON: {"a": [1, ', "cut off"),
        ('FINAL_JSON: {"a": +65}', "not valid JSON at '\\+65}'"),
    ],
)
def test_a_refusal_names_its_cause(reply, cause):
    with pytest.raises(InvalidAnswerError, match=cause):
        extract_answer(reply)


def test_only_so_many_code_fences_are_searched():
    assert extract_answer("```{" * 1998 + '```{"a": 1}```') == {"a": 1}
    with pytest.raises(InvalidAnswerError):
        extract_answer("```{" * 900_000 + '```{"a": 1}```')
