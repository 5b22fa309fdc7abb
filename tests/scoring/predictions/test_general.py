"""The general reader, on chosen records."""

import numpy
import pytest

from scoring import TASKS
from scoring.predictions import examine
from tests.scoring.predictions.shapes import IDS, SAID, SAVERS, TOOLS, WRONG, gold, right
from tests.scoring.predictions.uploads import (
    edition,
    lines,
    parquet,
    read,
    refusal,
    replies,
    rows_of,
    sources,
    table,
    workbook,
    zipped,
)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_tools_records_are_read_however_they_are_saved(tool):
    records = [TOOLS[tool](key, text, "length" if key == IDS[2] else "stop") for key, text in SAID.items()]
    expected = [(key, 1, "truncated" if key == IDS[2] else "complete", text) for key, text in SAID.items()]
    for name, save in SAVERS.items():
        if (tool, name) != ("vllm", "wrapped"):  # a list is told from its wrapper by its ids
            assert replies(save(records)) == expected, name


@pytest.mark.parametrize("tool", TOOLS)
def test_a_model_that_is_always_right_needs_no_choice(tool):
    records = [TOOLS[tool](key, right(key), "stop") for key in IDS]
    assert [row.reply for row in rows_of(lines(*records))] == [*map(right, IDS)]


@pytest.mark.parametrize(
    "failure",
    [
        {"response": None},
        {"response": "", "error": "Boom"},
        {"response": "Error code: 429 - slow down"},
        {"response": "Sorry, try later", "error": "RateLimitError"},
        {"response": "Let me", "finish_reason": "abort"},
        {"response": {"error": {"code": 502}}},
        {"response": "Too many requests", "status_code": 429},
        {"status": "failed"},
        {},
    ],
)
def test_a_failed_request_beside_its_retry_is_no_repeat(failure):
    text = lines({"id": IDS[0], **failure}, {"id": IDS[0], "response": WRONG})
    assert replies(text) == [(IDS[0], 1, "complete", WRONG)]


def test_a_miss_that_a_script_calls_an_error_is_a_repeat():
    text = lines(
        {"id": IDS[0], "response": "I give up.", "error": "No JSON"}, {"id": IDS[0], "response": WRONG}
    )
    assert [row.state for row in rows_of(text)] == ["complete"] * 2


def test_a_blocked_sample_is_one_of_the_repeats():
    candidates = [
        {"finishReason": "SAFETY"},
        {"content": {"parts": [{"text": WRONG}]}, "finishReason": "STOP"},
    ]
    assert [row.state for row in rows_of(lines({"id": IDS[0], "candidates": candidates}))] == [
        "refused",
        "complete",
    ]


@pytest.mark.parametrize("write", [str, repr])
def test_numpy_prints_repeats_without_commas(write):
    cell = write(numpy.array([WRONG, right(IDS[0])], dtype=object))
    assert [row.reply for row in rows_of(table(["id", "reply"], [IDS[0], cell]))] == [WRONG, right(IDS[0])]


def test_arrows_padding_is_no_part_of_an_answer():
    answers = {IDS[0]: {"actions": []}, "C001": {"directions": ["N"]}}
    rows = rows_of(parquet([{"id": key, "answer": answer} for key, answer in answers.items()]))
    assert {row.id: row.answer for row in rows} == answers


@pytest.mark.parametrize("names", [("output", "model_output"), ("sft", "said"), ("answer", "said")])
def test_gold_is_not_scored_for_a_model_that_never_answers(names):
    text = lines(*({"id": key, names[0]: right(key), names[1]: "I give up."} for key in IDS))
    assert [*read(text).questions[0].candidates] == [*names]
    assert {row.reply for row in rows_of(text, reply_column=names[1])} == {"I give up."}


def test_gold_is_not_scored_where_every_request_failed():
    text = lines(*({"id": key, "answer": gold(key), "error": "timeout"} for key in IDS))
    assert "may be the gold" in refusal(text)


def test_a_published_answer_that_fails_is_still_known_for_gold():
    level = TASKS["lamp"].read(edition()["lamp"][IDS[0]].record | {"answer": {"actions": []}})
    files = sources({"p": lines({"id": IDS[0], "output": WRONG, "model_output": "I give up."})})
    assert "may be the gold" in examine(files, {"lamp": {IDS[0]: level}}).problems[0].message


def test_the_parts_of_a_reply_are_not_its_repeats():
    blocks = lines(*({"id": key, "response": [{"text": "First. "}, {"text": WRONG}]} for key in IDS))
    assert [row.reply for row in rows_of(blocks)] == [f"First. {WRONG}"] * 3
    texts = lines(*({"id": key, "response": ["First. ", WRONG]} for key in IDS))
    assert "parts of one reply" in refusal(texts)
    assert len(rows_of(texts, reply_column="response[]")) == 6


def test_a_sealed_editions_refusals_do_not_tell_right_from_wrong():
    files = [
        sources({"p": lines({"id": IDS[0], "output": text, "reply": "No"})})
        for text in (right(IDS[0]), WRONG)
    ]
    assert [bool(examine(each, edition()).problems) for each in files] == [True, False]
    assert [bool(examine(each, edition(), sealed=True).problems) for each in files] == [True, True]


def test_whole_numbers_are_ids_where_the_task_is_known():
    def numbered(*pairs):
        return workbook(one=[["index", "prediction"], *pairs])

    assert [row.id for row in rows_of(numbered([2, WRONG], [0, WRONG]), task="lamp")] == [IDS[2], IDS[0]]
    assert rows_of(zipped({"m_cube2.xlsx": numbered([1, "No"])}))[0].id == "C001"
    assert "no level with the number 0" in refusal(numbered([0, "No"]), task="cube2")
    assert "count rows from 1" in refusal(numbered([1, right(IDS[0])], [2, right(IDS[1])]), task="lamp")
    assert read(numbered([1, WRONG])).questions[0].option == "task"


def test_a_list_for_each_model_needs_a_choice():
    both = {name: [{"id": IDS[0], "reply": name}] for name in ("big", "small")}
    assert "'big' and 'small'" in refusal(both)
    assert [row.reply for row in rows_of(both, model="small")] == ["small"]
