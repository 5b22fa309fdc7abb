"""Records of our own levels. The search is slow, so its output for the practice edition is kept in a file.

1. A candy is played through one to three stages, each of which puts its object in the candy's way. The stars
   and the target are then placed on the path.
2. The level is dropped unless every move and device is needed, each move can be two frames early or late,
   and doing nothing loses. Its grade caps the share of aimless plays that may win.
3. The solver, which sees only the level, must find a three-star script that uses every device.

After a change here, run `python -m scoring.cutrope.practice` (about 75 s) and raise the practice version.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

from scoring.core.task import grade_at, practice_id
from scoring.core.values import Record
from scoring.cutrope.engine.load import load_world
from scoring.cutrope.level import LAYOUT_FIELD
from scoring.cutrope.practice.design import GRADES, make_level
from scoring.cutrope.practice.prompt import write_prompt
from scoring.cutrope.rules import write_answer

STORE = Path(__file__).with_name("levels.jsonl")
STORED_SEED = "practice"
STORED_COUNT = 60


def generate(seed: str, count: int) -> Iterator[Record]:
    is_stored = (seed, count) == (STORED_SEED, STORED_COUNT)
    for index in range(count):
        found = stored_levels()[index] if is_stored else search(seed, index, count)
        yield _record(seed, index, _grade_number(index, count), found["layout"], found["script"])


def generate_one(seed: str, difficulty: float) -> Record:
    random, number = Random(seed), grade_at(range(len(GRADES)), difficulty)
    grade = GRADES[number]
    return _record(seed, 0, number, *make_level(grade, random.choice(grade.journeys), random))


def _record(seed: str, index: int, grade_number: int, layout: Record, script: str) -> Record:
    return {
        "level_id": practice_id("cutrope", index),
        "difficulty": grade_number + 1,
        LAYOUT_FIELD: layout,
        "answer": write_answer(script),
        "prompt": write_prompt(seed, load_world(layout)),
    }


def search(seed: str, index: int, count: int) -> Record:
    """One level and the solver's script for it. Each level has its own random numbers."""
    grade = GRADES[_grade_number(index, count)]
    journey = grade.journeys[index % len(grade.journeys)]
    layout, script = make_level(grade, journey, Random(f"{seed}/cutrope/{index}"))
    return {"layout": layout, "script": script}


@cache
def stored_levels() -> list[Record]:
    return [json.loads(line) for line in STORE.read_text(encoding="utf-8").splitlines()]


def _grade_number(index: int, count: int) -> int:
    return index * len(GRADES) // count
