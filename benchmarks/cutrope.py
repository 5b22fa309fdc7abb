"""What judging one cutrope script costs: `python -m benchmarks.cutrope REFERENCE_FOLDER`."""

import json
import sys
import time
from pathlib import Path

from scoring.cutrope import TASK
from scoring.cutrope.engine.masses import load_kernels
from scoring.values import Record


def measure(reference: Path) -> float:
    """Mean CPU milliseconds a script, over the conformance scripts that run on the 272 levels."""
    levels = {
        level.id: level for level in map(TASK.read, _lines(reference / "data/simverse/cutrope/test.jsonl"))
    }
    vectors = [
        vector
        for vector in _lines(reference / "conformance/cutrope.jsonl")
        if vector["id"] in levels and "answer" in vector and vector["expect"]["frames"]
    ]
    load_kernels()
    start = time.process_time()
    for vector in vectors:
        levels[vector["id"]].judge(vector["answer"])
    return (time.process_time() - start) * 1000 / len(vectors)


def _lines(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


if __name__ == "__main__":
    print(f"{measure(Path(sys.argv[1])):.1f} ms a script")
