"""The general reader, on the records of tools that it has no code for, and on random ones."""

import json
import os
from collections import Counter
from random import Random

import numpy
import pytest

from scoring import TASKS
from scoring.predictions import examine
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

IDS = ["lamp-000", "lamp-001", "lamp-002"]
EXAMPLE = 'FINAL_JSON: {"actions": [{"joint": 1, "angle": 5}]}'
PROMPT = f"Aim the lamp. End as in this example.\n{EXAMPLE}"
DRAFT = 'Perhaps FINAL_JSON: {"actions": [{"joint": 9, "angle": 9}]}'


def gold(level_id):
    return json.dumps(edition()["lamp"][level_id].solution())


def right(level_id):
    return f"I turn each joint.\nFINAL_JSON: {gold(level_id)}"


WRONG = 'I leave it.\nFINAL_JSON: {"actions": []}'
SAID = {"lamp-000": right("lamp-000"), "lamp-001": WRONG, "lamp-002": "I give up."}


def turns(text, role="role", content="content", names=("system", "user", "assistant")):
    said = zip([0, 1, 2, 1, 2], ["Solve.", PROMPT, EXAMPLE, PROMPT, text], strict=True)
    return [{role: names[who], content: words} for who, words in said]


def ai_message(text, ending):
    return {
        "content": text,
        "additional_kwargs": {"reasoning_content": DRAFT, "refusal": None},
        "response_metadata": {
            "model_name": "m",
            "finish_reason": ending,
            "token_usage": {"prompt_tokens": 7},
        },
        "type": "ai",
        "id": "run-1",
        "tool_calls": [],
    }


TOOLS = {  # each takes an id, a reply and an ending
    "bedrock converse": lambda key, text, ending: {
        "recordId": key,
        "modelInput": {"messages": [{"role": "user", "content": [{"text": PROMPT}]}]},
        "modelOutput": {
            "output": {
                "message": {
                    "role": "assistant",
                    "content": [{"reasoningContent": {"reasoningText": {"text": DRAFT}}}, {"text": text}],
                }
            },
            "stopReason": ending,
        },
    },
    "bedrock titan": lambda key, text, ending: {
        "recordId": key,
        "modelInput": {"inputText": PROMPT},
        "modelOutput": {
            "results": [{"tokenCount": 9, "outputText": text, "completionReason": ending.upper()}]
        },
    },
    "bedrock llama": lambda key, text, ending: {
        "recordId": key,
        "modelInput": {"prompt": PROMPT},
        "modelOutput": {"generation": text, "stop_reason": ending},
    },
    "langchain message": lambda key, text, ending: {
        "id": key,
        "expected": right(key),
        "result": ai_message(text, ending),
    },
    "langchain dumpd": lambda key, text, ending: {
        "id": key,
        "out": {
            "lc": 1,
            "type": "constructor",
            "id": ["langchain", "AIMessage"],
            "kwargs": ai_message(text, ending),
        },
    },
    "langchain history": lambda key, text, ending: {
        "id": key,
        "messages": [
            {"type": "human", "data": {"content": PROMPT}},
            {"type": "ai", "data": ai_message(text, ending)},
        ],
    },
    "langchain generations": lambda key, text, ending: {
        "id": key,
        "generations": [
            [
                {
                    "text": text,
                    "type": "ChatGeneration",
                    "generation_info": {"finish_reason": ending},
                    "message": ai_message(text, ending),
                }
            ]
        ],
    },
    "langsmith": lambda key, text, ending: {
        "id": f"00000000-0000-4000-8000-0000{key}",
        "inputs": {"question": PROMPT, "puzzle": key},
        "outputs": {"output": text, "finish_reason": ending},
        "reference": {"output": right(key)},
    },
    "responses": lambda key, text, ending: {
        "id": f"resp_{key[-1]}",
        "object": "response",
        "metadata": {"level": key},
        "instructions": PROMPT,
        "status": "completed" if ending == "stop" else "incomplete",
        "error": None,
        "text": {"format": {"type": "text"}},
        "reasoning": {"effort": "high"},
        "output": [
            {"type": "reasoning", "summary": [{"type": "summary_text", "text": DRAFT}]},
            {
                "type": "message",
                "role": "assistant",
                "status": "completed",
                "content": [{"type": "output_text", "text": text}],
            },
        ],
    },
    "gemini": lambda key, text, ending: {
        "level": key,
        "contents": [{"role": "user", "parts": [{"text": PROMPT}]}],
        "candidates": [
            {
                "content": {
                    "role": "model",
                    "parts": [{"text": DRAFT, "thought": True}, {"text": text[:5]}, {"text": text[5:]}],
                },
                "finishReason": "STOP" if ending == "stop" else "MAX_TOKENS",
            }
        ],
    },
    "vllm": lambda key, text, ending: {
        "request_id": str(IDS.index(key) + 7),
        "prompt": edition()["lamp"][key].prompt.user,
        "prompt_token_ids": [1, 2],
        "outputs": [
            {"index": 0, "text": text, "token_ids": [3], "finish_reason": ending, "stop_reason": "</s>"}
        ],
        "finished": True,
    },
    "sglang": lambda key, text, ending: {
        "uid": key,
        "text": text,
        "meta_info": {"finish_reason": {"type": ending}},
    },
    "ollama": lambda key, text, ending: {
        "id": key,
        "message": {"role": "assistant", "content": text, "thinking": DRAFT},
        "done_reason": ending,
    },
    "lighteval": lambda key, text, ending: {
        "doc": {
            "id": "0",
            "query": PROMPT,
            "choices": [right(key)],
            "specific": {"id": key},
            "fewshot_samples": [{"specific": {"id": IDS[0]}}],
        },
        "model_response": {
            "input": turns(text)[:-1],
            "text": [text],
            "text_post_processed": [text],
            "reasonings": [DRAFT],
            "output_tokens": [[1]],
            "finish_reason": ending,
        },
        "metric": {"em": 0},
    },
    "evalscope": lambda key, text, ending: {
        "index": 0,
        "model_output": {
            "choices": [
                {
                    "message": {
                        "role": "assistant",
                        "content": [
                            {"type": "reasoning", "reasoning": DRAFT},
                            {"type": "text", "text": text},
                        ],
                    },
                    "stop_reason": ending,
                }
            ],
            "error": None,
        },
        "messages": turns(text),
        "metadata": {"id": key, "answer": gold(key)},
    },
    "promptfoo": lambda key, text, ending: {
        "id": f"00000000-0000-4000-8000-0000{key}",
        "provider": {"id": "openai:m", "label": ""},
        "prompt": {"raw": PROMPT},
        "vars": {"id": key, "answer": gold(key)},
        "testCase": {"vars": {"id": key}, "assert": [{"type": "contains", "value": gold(key)}]},
        "response": {"output": text, "finishReason": ending},
        "error": f"Expected output to contain {gold(key)}",
        "gradingResult": {"pass": False, "componentResults": [{"assertion": {"value": gold(key)}}]},
    },
    "sharegpt": lambda key, text, ending: {
        "id": key,
        "conversations": turns(text, "from", "value", ("system", "human", "gpt")),
        "finish_reason": ending,
    },
    "worked example beside the reply": lambda key, text, ending: {
        "id": key,
        "example_id": IDS[0],
        "messages": turns(text)[:-1],
        "completion": text,
        "finish_reason": ending,
        "judge": {"response": right(key), "finish_reason": "abort", "model": key},
    },
    "the dataset's record with a reply": lambda key, text, ending: (
        edition()["lamp"][key].record | {"id": key, "said": text, "finish_reason": ending}
    ),
    "a printed object": lambda key, text, ending: {
        "id": key,
        "output": f"Choice(finish_reason={ending!r}, message=Message(content={text!r}, reasoning={DRAFT!r}))",
    },
}


def flattened(record, prefix=""):
    cells = {}
    for key, value in record.items():
        cells |= flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return cells


def frame(records):
    names = list(dict.fromkeys(name for record in records for name in record))
    return table(names, *([record.get(name) for name in names] for record in records))


SAVERS = {
    "json lines": lambda records: lines(*records),
    "wrapped": lambda records: {
        "config": {"tests": [{"id": IDS[0], "output": EXAMPLE}]},
        "results": {"results": records},
    },
    "csv": frame,
    "flattened csv": lambda records: frame([*map(flattened, records)]),
}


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


REPLY_NAMES = [
    "response",
    "output",
    "model_output",
    "completion",
    "prediction",
    "text",
    "said",
    "gpt4",
    "result",
]
OTHER_NAMES = [
    *REPLY_NAMES,
    "answer",
    "target",
    "expected_output",
    "prompt",
    "reasoning",
    "extra",
    "baseline",
]
WRAPPERS = [
    lambda text: text,
    lambda text: [text],
    lambda text: {"text": text},
    lambda text: {
        "role": "assistant",
        "content": [{"type": "thinking", "thinking": DRAFT}, {"type": "text", "text": text}],
    },
    lambda text: {"choices": [{"message": {"content": text}, "finish_reason": "stop"}]},
    lambda text: json.dumps({"content": text}),
    turns,
]


def random_upload(random):
    """Some records, and the replies that they hold. Beside them lie gold, prompts and drafts."""
    said = {key: random.choice([right(key), WRONG, "I give up."]) for key in IDS}
    decoys = [right, gold, lambda key: json.loads(gold(key)), lambda key: "Looks fine", lambda key: None]
    name, *others = dict.fromkeys(
        [random.choice(REPLY_NAMES), *random.sample(OTHER_NAMES, random.randint(0, 3))]
    )
    makers = {
        other: {"prompt": lambda key: PROMPT, "reasoning": lambda key: DRAFT}.get(
            other, random.choice(decoys)
        )
        for other in others
    }
    wrap = random.choice(WRAPPERS)
    makers |= {
        name: lambda key: wrap(said[key]),
        random.choice(["id", "uid", "x"]): str,
    }
    places = {key: random.sample(["data", "meta", "run", "item"], random.randint(0, 2)) for key in makers}
    records = []
    for key in IDS:
        records.append(record := {})
        for field in random.sample(sorted(makers), len(makers)):
            owner = record
            for step in places[field]:
                owner = owner.setdefault(step, {})
            owner[field] = makers[field](key)
    return records, said


def test_random_records_get_the_right_score_or_a_refusal():
    outcomes, levels = Counter(), edition()["lamp"]
    for seed in range(int(os.environ.get("FUZZ_ROUNDS", "400"))):
        random = Random(seed)
        records, said = random_upload(random)
        reading = read(random.choice([*SAVERS.values()])(records))
        outcomes["refused" if reading.problems else "read"] += 1
        if not reading.problems:
            verdicts = [(row.id, row.judge(levels[row.id]).passed) for row in reading.rows]
            assert verdicts == [(key, levels[key].judge_reply(text).passed) for key, text in said.items()], (
                seed
            )
    assert outcomes["read"] > outcomes["refused"] > 0
