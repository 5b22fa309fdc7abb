"""Whatever is done to a file, reading it gives rows or problems, and never an exception."""

import os
from random import Random

import pytest

from tests.scoring.predictions import samples
from tests.scoring.predictions.test_plain import SAVED
from tests.scoring.predictions.uploads import REPLY, as_bytes, edition, lines, read, zipped

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
ID = "lamp-000"
WRITERS = ("chat", "response", "anthropic", "gemini", "vertex", "inspect_sample", "lm_eval", "runner")
RECORDS = [
    *(getattr(samples, writer)(ID, REPLY) for writer in WRITERS),
    samples.episode(["Done"], False, "Reached maximum step limit", failure_type=None),
    samples.log(["Done"], "success", max_steps=14, token_usage={"prompt_tokens": 1}),
    {"id": "embodiedcity_1", "final_dist": 0, "trajectory": [{"action": "done", "position": [0, 0, 0]}]},
    {"Task ID": "carla400", "Completed": "false", "actual_actions": "Stop()", "failure_reason": "x"},
    {"doc_id": 1, "input": "x", "target": "{}", "filtered_resps": ["a"], "token_counts": [None]},
    {"task": "cube1", "id": "C001", "answer": {"faces": {}}, "state": "error", "repeat": 1, "model": "m"},
    {"index": 0, "name": "C001", "prediction": ["a", "b"]},
    {"id": "ai2thor500", "actions": [{"agent": 1, "action": "Done"}], "success": True},
]
ODD_VALUES = [
    None,
    True,
    -1,
    10**400,
    float("nan"),
    "",
    "\0\ud800",
    "²",
    "C001",
    [],
    {},
    [[]],
    [{}],
    {"a": []},
]


def scrambled(value, random):
    if random.random() < 0.08:
        return random.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: scrambled(member, random) for key, member in value.items() if random.random() > 0.04}
    return [scrambled(item, random) for item in value] if isinstance(value, list) else value


def damaged(content, random):
    content = bytearray(content)
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(content) + 1)
        patch = random.choice([b"", random.randbytes(1), bytes([random.choice(b'"{}[],\n\0\xff')])])
        content[start : start + random.choice([0, 1, 1, 1, 1, 40])] = patch
    return bytes(content)


def check(reading):
    assert reading.rows or reading.problems
    assert all(row.id in edition()[row.task] for row in reading.rows)


@pytest.mark.parametrize("form", SAVED)
def test_damaged_bytes(form):
    random = Random(form)
    for _ in range(ROUNDS):
        check(read(damaged(as_bytes(SAVED[form]), random)))


@pytest.mark.parametrize("number", range(len(RECORDS)))
def test_scrambled_records(number):
    random = Random(number)
    for _ in range(ROUNDS * 2):
        records = [scrambled(RECORDS[number], random) for _ in range(random.randint(1, 2))]
        content = lines(*records).encode(errors="backslashreplace")
        check(read(zipped({"procthor001/samples_lamp.json": content})))
