import json

import pytest

from scoring.predictions.files.unpack import zipfile
from tests.scoring.predictions import samples
from tests.scoring.predictions.uploads import (
    PRIVATE,
    REPLY,
    edition,
    lines,
    read,
    refusal,
    replies,
    rows_of,
    zipped,
)

ID = "lamp-000"
HEADER = {"eval": {"model": "m", "task": "cube2"}, "plan": {}, "status": "success"}


@pytest.mark.parametrize(
    ("write", "name"),
    [
        (samples.chat, "OpenAI batch output"),
        (samples.response, "OpenAI batch output"),
        (samples.anthropic, "Anthropic batch results"),
        (samples.gemini, "Gemini batch output"),
        (samples.vertex, "Vertex AI batch output"),
        (samples.inspect_sample, "Inspect log"),
    ],
)
def test_the_reply_comes_without_reasoning_and_with_its_tokens(write, name):
    reading = read(lines(write(ID, REPLY)))
    [row] = reading.rows
    assert (row.id, row.reply, row.state, row.input_tokens, row.output_tokens) == (
        ID,
        REPLY,
        "complete",
        10,
        5,
    )
    assert reading.files[0].format == name


@pytest.mark.parametrize(
    ("record", "state"),
    [
        (samples.chat(ID, None, stop="length"), "truncated"),
        (samples.chat(ID, None, refusal="No."), "refused"),
        (samples.response(ID, "", status="incomplete"), "truncated"),
        (samples.response(ID, "", "refusal"), "refused"),
        (samples.response(ID, "", status="failed"), "error"),
        (samples.rejected(ID), "error"),
        ({"custom_id": ID, "response": None, "error": {"message": PRIVATE}}, "error"),
        (samples.anthropic(ID, "", "max_tokens"), "truncated"),
        (samples.anthropic(ID, "", "refusal"), "refused"),
        (samples.anthropic(ID, "", "a new reason"), "error"),
        ({"custom_id": ID, "result": {"type": "expired"}}, "error"),
        (samples.gemini(ID, "", "MAX_TOKENS"), "truncated"),
        (samples.gemini(ID, "", "RECITATION"), "refused"),
        ({"metadata": {"item": ID}, "response": {"prompt_feedback": {"block_reason": "X"}}}, "refused"),
        ({"key": ID, "error": {"code": 3, "message": PRIVATE}}, "error"),
        ({"key": ID, "processed_time": "t", "status": PRIVATE, "response": {}}, "error"),
        (samples.inspect_sample(ID, "", limit={"type": "token"}), "truncated"),
        (samples.inspect_sample(ID, "", error={"traceback": PRIVATE}), "error"),
        (samples.lm_eval(ID, f"[LMMS_EVAL_REQUEST_FAILED {PRIVATE}]"), "error"),
        ({"index": ID, "prediction": f"Failed to obtain answer via API. {PRIVATE}"}, "error"),
        ({"id": ID, "reply": PRIVATE, "state": "error"}, "error"),
        (samples.runner(ID, "", evaluation_status="error"), "error"),
    ],
)
def test_how_a_reply_ended_is_kept_and_the_message_is_not(record, state):
    [row] = rows_of(lines(record))
    assert (row.state, row.reply) == (state, "")
    assert "secret" not in repr(row)


def test_a_providers_response_inside_a_plain_row_is_opened():
    body = samples.chat(ID, REPLY)["response"]["body"]
    assert replies(lines({"id": ID, "response": body})) == [(ID, 1, "complete", REPLY)]


@pytest.mark.parametrize(
    ("record", "advice"),
    [
        ({"custom_id": ID, "body": {}}, "batch’s input"),
        ({"key": ID, "request": {}}, "batch’s input"),
        ({"requests": [{"custom_id": ID}]}, "batch’s input"),
        ({"results": {}, "configs": {}}, "samples file"),
    ],
)
def test_the_wrong_file_is_refused_alone_and_skipped_beside_the_right_one(record, advice):
    assert advice in refusal(lines(record))
    assert len(rows_of(lines(record), lines(samples.chat(ID, REPLY)))) == 1


def test_a_killed_run_loses_only_its_half_line():
    reading = read(lines(samples.chat(ID, REPLY), samples.chat("lamp-001", REPLY))[:-40])
    assert (len(reading.rows), reading.problems) == (1, [])
    assert "half a line" in reading.warnings[0]


def test_lm_eval_gives_one_filters_repeats_and_warns_of_its_defaults():
    reading = read(lines(*(samples.lm_eval(ID, "a", "b", name=name, until=["\n\n"]) for name in "xy")))
    assert [(row.id, row.repeat, row.reply) for row in reading.rows] == [(ID, 1, "a"), (ID, 2, "b")]
    assert "'until'" in reading.warnings[0]
    assert "'max_gen_toks'" in reading.warnings[1]


def test_numbered_rows_are_matched_by_place_and_checked():
    target = json.dumps(edition()["lamp"]["lamp-001"].record["answer"])

    def numbered(doc_id, target=target):
        return lines({"doc_id": doc_id, "target": target, "filtered_resps": REPLY})

    reading = read(zipped({"20260101_samples_lamp.jsonl": numbered(1)}))
    assert (reading.rows[0].id, reading.warnings) == ("lamp-001", [])
    assert rows_of(numbered(0), task="lamp")[0].id == "lamp-001"
    assert "not that of lamp-001" in refusal(numbered(0, "Solve lamp-001."), task="lamp")
    assert "do not confirm" in read(numbered(0, "other"), task="lamp").warnings[0]
    assert "no level with the number 3" in refusal(numbered(3, ""), task="lamp")
    assert "with 'task'" in refusal(numbered(1, ""))
    assert rows_of(lines(samples.inspect_sample(1, REPLY)), task="lamp")[0].id == ID


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_ZSTANDARD])
def test_inspect_logs_give_epochs_as_repeats(method):
    failed, good = (
        samples.inspect_sample("C001", "", error={"message": "x"}),
        samples.inspect_sample("C001", "b", 2),
    )
    packed = zipped({"_journal/start.json": HEADER, "samples/2.json": good, "samples/1.json": failed}, method)
    for log in (packed, zipped({"logs/a.eval": packed}), HEADER | {"samples": [good, failed]}):
        reading = read(log)
        assert [(row.task, row.repeat, row.state) for row in reading.rows] == [
            ("cube2", 2, "complete"),
            ("cube2", 1, "error"),
        ]
        assert reading.models == ["m"]


def test_a_runners_file_names_its_task_and_keeps_its_claim():
    files = {
        "a/C001.json": samples.runner(
            "C001", "Go north.", "predicted_move_count", normalized_answer={"x": 1}
        ),
        "b/C001.json": samples.runner("C001", "", "total_face_count", normalized_answer={"TOP": {}}),
        "c/level001.json": {
            "level_id": "level001",
            "pattern_iou": 1,
            "completion": {"raw_content_text": REPLY},
        },
        "d/lamp.json": {
            "task": "LAMP",
            "sample_id": ID,
            "raw_output": REPLY,
            "evaluation": {"status": "failed"},
        },
        "model_summary.json": {"results": [samples.runner(ID, "")]},
    }
    unreadable, fallback, renamed, documented = rows = rows_of(zipped(files))
    assert (unreadable.task, unreadable.reply, unreadable.claimed) == ("cube2", "Go north.", True)
    assert "finds none" in unreadable.note
    assert (fallback.task, fallback.answer, "fallback" in fallback.note) == ("cube1", {"TOP": {}}, True)
    assert (renamed.id, documented.task, documented.claimed) == ("voi-000", "lamp", False)
    assert "secret" not in repr(rows)


def test_two_models_need_a_choice():
    both = zipped({f"{name}/x.json": samples.runner(ID, name, model=name) for name in ("big", "small")})
    assert "'big' and 'small'. Choose one with 'source_model'" in refusal(both)
    assert read(both).models == ["big", "small"]
    assert [row.reply for row in rows_of(both, model="small")] == ["small"]


def test_failed_requests_go_with_their_folders_model():
    files = {f"{name}/out": lines(samples.chat(ID, name, model=f"{name}-v1")) for name in ("big", "small")}
    both = zipped(files | {"big/errors": lines(samples.rejected("lamp-001"))})
    assert [len(rows_of(both, model=name)) for name in ("big-v1", "small-v1", "big")] == [2, 1, 2]


def test_folders_tell_apart_the_models_of_a_tool_that_names_none():
    both = zipped(
        {f"out/{name}/samples.jsonl": lines(samples.lm_eval(ID, name)) for name in ("big", "small")}
    )
    assert "'big' and 'small'" in refusal(both)
    assert [row.reply for row in rows_of(both, model="big")] == ["big"]
