"""Known replies in random nestings, names and decoys get the right score or a refusal."""

import json
import os
from collections import Counter
from random import Random

from tests.scoring.predictions.shapes import (
    DRAFT,
    IDS,
    PROMPT,
    SAVERS,
    WRONG,
    gold,
    right,
    turns,
)
from tests.scoring.predictions.uploads import (
    edition,
    read,
)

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
