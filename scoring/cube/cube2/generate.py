"""Our own cube2 levels, graded by their shortest solution. Their cubes have nothing to do with cube1's."""

from collections.abc import Iterator
from random import Random

from scoring.core.prompts import compose_prompt
from scoring.core.task import grade_at, practice_id
from scoring.core.values import Record
from scoring.cube.cube2 import rules
from scoring.cube.cube2.level import Cube2Level, write_problem
from scoring.cube.cube2.solve import outcomes
from scoring.cube.die import Cube, Face
from scoring.cube.patterns import random_cube

# Only one orientation is four rolls away, so more levels of that grade would reward a constant answer.
SHORTEST_BY_GRADE = [1] * 3 + [2] * 8 + [3] * 8 + [4]


def generate(seed: str, count: int) -> Iterator[Record]:
    seen: set[tuple[Face, ...]] = set()
    for index in range(count):
        yield _level(seed, index, SHORTEST_BY_GRADE[index * len(SHORTEST_BY_GRADE) // count], seen)


def generate_one(seed: str, difficulty: float) -> Record:
    return _level(seed, 0, grade_at(SHORTEST_BY_GRADE, difficulty), set())


def _level(seed: str, index: int, shortest: int, seen: set[tuple[Face, ...]]) -> Record:
    random = Random(f"{seed}/cube2/{index}")
    while tuple((cube := random_cube(random)).values()) in seen:
        pass
    seen.add(tuple(cube.values()))
    options = [(route, top) for route, top in outcomes(cube).items() if len(route) == shortest]
    route, target = random.choice([(route, top) for route, top in options if top != cube["TOP"]])
    return _record(seed, practice_id("cube2", index), cube, target, route)


def _record(seed: str, level_id: str, cube: Cube, target: Face, route: str) -> Record:
    record: Record = {
        "code": level_id,
        "taskType": "roll_to_target_top_face",
        **write_problem(cube, target),
        "metadata": {"tier": len(route), "difficulty": len(route)},
        "answer": rules.write_answer(route),
    }
    record["prompt"] = compose_prompt(
        seed,
        goal="Roll the cube until its top face, seen from above with north up, is the target.",
        rules=rules.RULES,
        pictures=(
            "First the cube’s outside, unfolded; it folds into the cube as drawn. The bar on a face marks "
            "the edge that its pattern’s top would point to at 0°. Then the target."
        ),
        facts=Cube2Level(record).page.facts(),
        vocabulary=[
            "`directions` lists the rolls in order.",
            "A roll tips the cube over one bottom edge: N to the north, S south, E east and W west.",
        ],
        constraints=[f"There are 1 to {rules.MOST_ROLLS} rolls, and each is one of those four letters."],
        advice="Find the face with the target’s pattern and bring it to the top. If it arrives turned the "
        "wrong way, try a route that reaches the top from another side.",
        answer_form='{"directions": ["<N, S, E or W>", ...]}',
    )
    return record
