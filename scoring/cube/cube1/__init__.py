"""cube1: name a cube's faces from the prints that it left as it rolled."""

from scoring.core.benchmarks import SIMVERSE
from scoring.core.task import Baseline, Practice, Task
from scoring.cube.cube1.generate import generate, generate_one
from scoring.cube.cube1.level import Cube1Level
from scoring.cube.cube1.play import PLAY
from scoring.cube.cube1.rules import RULES, write_answer
from scoring.cube.cube1.solve import copy_prints, random_faces, reconstruct
from scoring.cube.die import BLANK, SLOTS, Face

TASK = Task(
    name="cube1",
    title="Cube prints",
    benchmark=SIMVERSE,
    summary="Work out a cube’s six faces from the prints that it left as it rolled.",
    rules=RULES,
    rules_version=1,
    read=Cube1Level,
    signature=frozenset({"roll_sequence", "observed_path_faces"}),
    answer_example=write_answer(
        dict.fromkeys(SLOTS, BLANK) | {"FRONT": Face("K", 90), "LEFT": Face("heart", 0)}
    ),
    facets={"tier": "Tier", "rolls": "Rolls"},
    score_meaning="the share of the six faces that are right, which rewards answering “?” on short routes",
    chance="“?” for every face",
    caveat=(
        "Rotations are measured as the faces lie on the net, which SimVerse’s prompt does not say, and a "
        "rotation that looks the same as the right one is still wrong."
    ),
    cost_ms=0.05,
    twin="cube2",
    reasons_reveal=True,
    play=PLAY,
    practice=Practice(
        version=1,
        count=100,
        generate=generate,
        generate_one=generate_one,
        random=Baseline(
            "Gives every face one of the printed patterns, or “?”, at a random rotation.",
            lambda level, random: write_answer(random_faces(level.trail, random)),
        ),
        heuristic=Baseline(
            "Tracks which face made each print, but copies the print’s rotation as it is.",
            lambda level, _: write_answer(copy_prints(level.trail)),
        ),
        solver=Baseline(
            "Follows every face and its rotation through the rolls.",
            lambda level, _: write_answer(reconstruct(level.trail)),
        ),
    ),
)
