"""Files as data frames and home-made scripts write them."""

import json

import pytest

from tests.scoring.predictions.uploads import (
    REPLY,
    lines,
    read,
    refusal,
    replies,
    rows_of,
    table,
    workbook,
    zipped,
)

ANSWER = {"actions": [{"joint": 1, "angle": 5}]}
STEPS = ["MoveAhead(1)", "Done"]


@pytest.mark.parametrize("write", [json.dumps, repr])
def test_lists_and_objects_in_cells_are_unpacked(write):
    assert rows_of(table(["id", "answer"], ["lamp-000", write(ANSWER)]))[0].answer == ANSWER
    assert [row.reply for row in rows_of(table(["id", "reply"], ["lamp-000", write([REPLY, "No"])]))] == [
        REPLY,
        "No",
    ]
    response = {"choices": [{"message": {"content": REPLY}}]}
    assert rows_of(table(["id", "response"], ["lamp-000", write(response)]))[0].reply == REPLY
    episode = table(["id", "actions", "success", "final_state"], ["ai2thor001", write(STEPS), 1, "NA"])
    assert rows_of(episode)[0].answer == {"actions": STEPS, "success": True}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (repr(ANSWER), "as Python or numpy prints them"),
        (json.dumps(REPLY), "backslash"),
        (REPLY.replace('"', '""'), "escaped"),
        (REPLY.replace('"', "&quot;"), "escaped"),
        (json.dumps({"answer": ANSWER}), "wrapped"),
        (REPLY[:20] + "...", "shortened"),
    ],
)
def test_spoilt_replies_are_refused_and_never_repaired(reply, cause):
    assert cause in refusal(table(["id", "reply"], ["lamp-000", reply], ["lamp-001", reply]))
    assert rows_of(table(["id", "reply"], ["lamp-000", reply], ["lamp-001", REPLY]))[0].reply == reply


def test_the_user_says_who_wrapped_the_answers():
    text = lines(
        *({"id": name, "reply": json.dumps({"answer": ANSWER})} for name in ("lamp-000", "lamp-001"))
    )
    assert rows_of(text, reply_column="reply")[0].extracted() == {"answer": ANSWER}
    assert rows_of(text, reply_column="reply.answer")[0].extracted() == ANSWER


def test_a_table_may_hold_replies_and_answers():
    head, answered = ["id", "reply", "answer"], ["lamp-000", "", json.dumps(ANSWER)]
    assert rows_of(table(head, answered, ["lamp-001", REPLY, ""]))[0].answer == ANSWER
    beside_gold = rows_of(table(head, answered, ["lamp-001", REPLY, json.dumps(ANSWER)]))[0]
    assert (beside_gold.reply, beside_gold.answer) == ("", None)
    assert "Choose your model’s replies" in refusal(table(head, answered))


@pytest.mark.parametrize("other", [{"pred": None}, {"mine": {"actions": []}}, {"tries": [REPLY]}])
def test_gold_beside_replies_of_an_unknown_name_is_not_scored(other):
    assert "Choose your model’s replies" in refusal(lines({"id": "lamp-000", "answer": ANSWER, **other}))


def test_metadata_does_not_cast_doubt_on_an_answer():
    assert rows_of(lines({"id": "lamp-000", "answer": ANSWER, "meta": {"seed": 1}}))[0].answer == ANSWER


def test_the_raw_reply_beats_what_a_script_made_of_it():
    assert rows_of(lines({"id": "lamp-000", "prediction": "1: 5", "raw_output": REPLY}))[0].reply == REPLY


@pytest.mark.parametrize(
    "record", [{"prediction": STEPS}, {"answer": STEPS}, {"actions": STEPS, "success": 0, "response": "Done"}]
)
def test_a_list_of_actions_is_one_episode(record):
    (row,) = rows_of(lines({"id": "ai2thor001", "task": "Open it", "env": "ai2thor", **record}))
    assert row.answer["actions"] == STEPS


def test_a_failed_repeat_counts_when_repeats_start_from_zero():
    text = lines(
        {"id": "lamp-000", "repeat": 0, "reply": REPLY},
        {"id": "lamp-000", "repeat": 1, "reply": float("nan"), "error": "timeout"},
    )
    assert replies(text) == [("lamp-000", 1, "complete", REPLY), ("lamp-000", 2, "error", "")]


def test_a_shared_id_follows_its_own_label_rather_than_other_files():
    clear, unclear = {"id": "C001", "answer": {"faces": {}}}, {"id": "C001", "reply": "No idea."}
    for upload in (
        zipped({"a.jsonl": lines(clear), "cube2.jsonl": lines(unclear)}),
        zipped({"cube1/a.jsonl": lines(clear), "cube2/a.jsonl": lines(unclear)}),
        workbook(cube1=[["id", "reply"], ["C001", "No"]], cube2=[["id", "reply"], ["C001", "No"]]),
        lines(clear, unclear | {"config": "cube2"}),
    ):
        assert [row.task for row in rows_of(upload)] == ["cube1", "cube2"]


def test_a_sheet_can_be_picked_as_the_model():
    book = workbook(**{name: [["id", "reply"], ["lamp-000", name]] for name in ("small", "large")})
    assert [row.reply for row in rows_of(book, model="large")] == ["large"]


def test_columns_of_unequal_length_are_refused():
    assert "differ in length" in refusal({"id": ["lamp-000", "lamp-001"], "reply": [REPLY]})


def test_a_file_of_another_edition_is_told_so_first():
    text = lines(*({"id": f"lamp-p{number:03}", "reply": ""} for number in range(10)))
    assert "Check the edition" in read(text).problems[0].message


def test_deep_metadata_never_raises():
    line = '{{"id": "lamp-000", "answer": {0}, "meta": {0}}}\n'
    text = "".join(line.format('{"a":' * depth + "1" + "}" * depth) for depth in range(800, 1000, 2))
    assert len(read(text).problems) == 100
