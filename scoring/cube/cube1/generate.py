"""Our own cube1 levels: roll a cube whose patterns cannot be mistaken, along a route that wanders."""

from collections.abc import Iterator
from random import Random

from scoring.core.prompts import compose_prompt
from scoring.core.task import grade_at, practice_id
from scoring.core.values import Record
from scoring.cube.cube1 import rules
from scoring.cube.cube1.level import Cube1Level, write_trail
from scoring.cube.cube1.solve import Trail, reconstruct
from scoring.cube.die import DIRECTIONS, states
from scoring.cube.patterns import random_cube

ROLLS_BY_TIER = [(2, 3), (4, 5), (6, 7), (8, 9), (10,)]


def generate(seed: str, count: int) -> Iterator[Record]:
    seen: set[Trail] = set()
    for index in range(count):
        yield _level(seed, index, index * len(ROLLS_BY_TIER) // count, seen)


def generate_one(seed: str, difficulty: float) -> Record:
    return _level(seed, 0, grade_at(range(len(ROLLS_BY_TIER)), difficulty), set())


def _level(seed: str, index: int, tier: int, seen: set[Trail]) -> Record:
    random = Random(f"{seed}/cube1/{index}")
    length = random.choice(ROLLS_BY_TIER[tier])
    while (trail := _random_trail(random, length)) in seen or not _wanders(trail):
        pass
    seen.add(trail)
    return _record(seed, practice_id("cube1", index), tier + 1, trail)


def _random_trail(random: Random, length: int) -> Trail:
    rolls = tuple(random.choices(list(DIRECTIONS), k=length))
    return Trail(rolls, tuple(cube["BOTTOM"] for cube in states(random_cube(random), rolls)[1:]))


def _wanders(trail: Trail) -> bool:
    """The route turns, and enters no cell twice, so that a map of it shows every print."""
    cells = trail.cells()
    return len(set(trail.rolls)) > 1 and len(set(cells)) == len(cells)


def _record(seed: str, level_id: str, tier: int, trail: Trail) -> Record:
    record: Record = {
        "sample_id": level_id,
        "net_layout": "standard_cross",
        **write_trail(trail),
        "metadata": {"tier": tier, "difficulty": tier, "move_count": len(trail.rolls)},
        "answer": rules.write_answer(reconstruct(trail)),
    }
    record["prompt"] = compose_prompt(
        seed,
        goal="Work out the cube’s six faces, as they were before the first roll, from its prints.",
        rules=[
            *rules.RULES,
            "The net is a cross. From the top of the page down: BACK; then LEFT, TOP and RIGHT; then FRONT; "
            "then BOTTOM.",
            "Rolls are N, S, E and W. The top of a print numbered 0° points south, 90° east, 180° north and "
            "270° west.",
        ],
        pictures="First the blank net. Then each roll in order, with its print as seen from above.",
        facts=Cube1Level(record).page.facts(),
        vocabulary=[
            "`faces` has an entry for each of TOP, BOTTOM, FRONT, BACK, LEFT and RIGHT.",
            "`patternId` names the face’s pattern, and `rotation` is its clockwise turn on the net.",
        ],
        constraints=[
            "A rotation is 0, 90, 180 or 270.",
            "All six faces are given. One that left no print has the pattern “?” and the rotation 0.",
        ],
        advice="First find which face is down after each roll. Then undo the print’s mirroring, and follow "
        "that face back through the rolls to the net.",
        answer_form=(
            '{"faces": {"TOP": {"patternId": "<pattern or ?>", "rotation": <degrees>}, "BOTTOM": {...}, '
            '"FRONT": {...}, "BACK": {...}, "LEFT": {...}, "RIGHT": {...}}}'
        ),
    )
    return record
