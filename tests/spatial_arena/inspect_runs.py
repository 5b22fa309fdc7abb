"""Runs our task in Inspect, by its installed name, against Inspect's mock provider.

It is a process of its own because Inspect takes over logging and the event loop. It reads runs from stdin,
and prints what Inspect made of each. A run's `replies` are keyed by a text that the request holds.
"""

import json
import sys

import anyio
import inspect_ai
from inspect_ai.model import ModelOutput, ModelUsage, get_model

USAGE = ModelUsage(input_tokens=10, input_tokens_cache_read=5, output_tokens=2, total_tokens=17)


def evaluate(replies, **options):
    scripts, requests = {text: iter(script) for text, script in replies.items()}, []

    async def answer(messages, *_):
        parts = [part.type for part in messages[-1].content]
        requests.append([*(message.role for message in messages), parts.count("image")])
        [script] = [script for text, script in scripts.items() if text in messages[1].text]
        if (reply := next(script)) is None:  # and a script that has run out raises
            await anyio.sleep_forever()
        return ModelOutput.from_content("mock-2", reply).model_copy(update={"usage": USAGE})

    model = get_model("mockllm/model", custom_outputs=answer)
    [log] = inspect_ai.eval(
        "spatial_arena/arena", model=model, display="none", fail_on_error=False, **options
    )
    return {
        "log": log.location,
        "accuracy": log.results.scores[0].metrics["accuracy"].value,
        "requests": requests,
        "errors": [sample.id for sample in log.samples if sample.error],
        "limits": [sample.limit.type for sample in log.samples if sample.limit],
    }


if __name__ == "__main__":
    print(json.dumps({name: evaluate(**run) for name, run in json.load(sys.stdin).items()}))
