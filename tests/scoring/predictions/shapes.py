"""Records of tools that the reader has no code for, and the ways in which people save them."""

import json

from tests.scoring.predictions.uploads import (
    edition,
    lines,
    table,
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
