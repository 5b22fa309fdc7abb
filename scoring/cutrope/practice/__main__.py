"""Rebuilds the file of practice levels: `python -m scoring.cutrope.practice`."""

import json

from scoring.cutrope.practice.generate import STORE, STORED_COUNT, STORED_SEED, search

lines = []
for index in range(STORED_COUNT):
    lines.append(json.dumps(search(STORED_SEED, index, STORED_COUNT), separators=(",", ":")) + "\n")
    print(f"Made level {index + 1} of {STORED_COUNT}", flush=True)
STORE.write_text("".join(lines), encoding="utf-8")
