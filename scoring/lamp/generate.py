"""Our own lamp levels: pose an arm, put the target at its bulb, then wall off the obvious way there."""

import math
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from scoring.core.prompts import compose_prompt
from scoring.core.task import grade_at, practice_id
from scoring.core.values import Record
from scoring.drawing import Point
from scoring.lamp import rules, solve
from scoring.lamp.arm import Arm, Box, Wall, touches
from scoring.lamp.level import LampLevel

GRADES = [(2, 1), (3, 1), (3, 2), (4, 2), (5, 3)]  # rods and walls
ROD_LENGTHS = range(50, 121, 10)
ANGLES = range(-180, 181, 5)
LIGHT_RADIUS = 24
WALL_FORMS = [
    [Box(0, 0, 60, 60)],
    [Box(0, 0, 120, 20)],
    [Box(0, 0, 20, 120)],
    [Box(0, 0, 80, 20), Box(0, 0, 20, 80)],
    [Box(0, 60, 100, 80), Box(40, 0, 60, 80)],
]
CLEARANCE = 8


def generate(seed: str, count: int) -> Iterator[Record]:
    for index in range(count):
        yield _level(seed, index, *GRADES[index * len(GRADES) // count])


def generate_one(seed: str, difficulty: float) -> Record:
    return _level(seed, 0, *grade_at(GRADES, difficulty))


def _level(seed: str, index: int, rods: int, walls: int) -> Record:
    random = Random(f"{seed}/lamp/{index}")
    while not (found := _try_level(random, rods, walls)):
        pass
    return _record(seed, practice_id("lamp", index), *found)


def _try_level(random: Random, rods: int, walls: int) -> tuple[Arm, list[int]] | None:
    base = (random.randrange(-120, 121, 40), random.randrange(-120, 121, 40))
    arm = Arm(base, tuple(random.choices(ROD_LENGTHS, k=rods)), ANGLES, base, LIGHT_RADIUS, ())
    angles = solve.random_pose(arm, random)
    x, y = arm.joints(angles)[-1]
    arm = replace(arm, target=(round(x), round(y)))
    start = [0] * rods
    if math.dist(base, arm.target) < 100 or arm.pose(start).lit:
        return None
    for _ in range(40):
        wall = _random_wall(random, f"wall_{len(arm.walls) + 1}", base, arm.target)
        if _has_room(arm, wall, [angles, start]):
            arm = replace(arm, walls=(*arm.walls, wall))
        if len(arm.walls) == walls:
            return (arm, angles) if arm.pose(angles).solved else None
    return None


def _random_wall(random: Random, name: str, base: Point, target: Point) -> Wall:
    share = random.uniform(0.2, 0.9)
    x, y = (
        20 * round((near + (far - near) * share + random.uniform(-110, 30)) / 20)
        for near, far in zip(base, target, strict=True)
    )
    form = random.choice(WALL_FORMS)
    return Wall(name, tuple(Box(x + box.left, y + box.bottom, x + box.right, y + box.top) for box in form))


def _has_room(arm: Arm, wall: Wall, poses: list[list[int]]) -> bool:
    """Whether a new wall keeps clear of the poses, the target and the other walls."""
    gap = CLEARANCE
    grown = [Box(box.left - gap, box.bottom - gap, box.right + gap, box.top + gap) for box in wall.parts]
    trial = replace(arm, walls=(Wall(wall.id, tuple(grown)),))
    others = [part for other in arm.walls for part in other.parts]
    return not (
        any(trial.pose(angles).collisions for angles in poses)
        or any(touches(arm.target, arm.target, box) for box in grown)
        or any(_overlap(box, other) for box in grown for other in others)
    )


def _overlap(one: Box, other: Box) -> bool:
    return (
        one.left < other.right
        and other.left < one.right
        and one.bottom < other.top
        and other.bottom < one.top
    )


def _record(seed: str, level_id: str, arm: Arm, angles: list[int]) -> Record:
    record: Record = {
        "id": level_id,
        "difficulty": len(arm.lengths),
        "lamp": {"lightRadius": arm.light_radius},
        "armBaseOffset": dict(zip("xy", arm.base, strict=True)),
        "target": dict(zip("xy", arm.target, strict=True)),
        "obstacles": [{"id": wall.id, "parts": [_part(box) for box in wall.parts]} for wall in arm.walls],
        "arm": {
            "segmentCount": len(arm.lengths),
            "segments": [{"length": length} for length in arm.lengths],
            "initialAngles": [0] * len(arm.lengths),
            "angleStep": ANGLES.step,
            "angleMin": ANGLES[0],
            "angleMax": ANGLES[-1],
        },
        "answer": rules.write_answer(angles),
    }
    record["prompt"] = compose_prompt(
        seed,
        goal="Choose an angle for each rod of the arm, so that the bulb lights the target.",
        rules=[
            *rules.RULES,
            "x runs right and y up. Joint 1 sets the rod at the base. Set every joint once.",
        ],
        pictures="The starting pose, with each rod’s length. Walls are grey and the base is a diamond.",
        facts=LampLevel(record).page.facts(),
        vocabulary=[
            "`actions` has one entry for each rod.",
            "`joint` is the rod’s number, counted from the base, and `angle` is its direction in degrees.",
        ],
        constraints=[
            f"An angle is a multiple of {ANGLES.step} from {ANGLES[0]} to {ANGLES[-1]}.",
            "No joint is left out or repeated, and the answer has no key but `actions`.",
        ],
        advice="A rod of length L at angle a moves its far end by (L cos a, L sin a). Choose a way round the "
        "walls first, then add up the rods, and check each of them against each wall.",
        answer_form='{"actions": [{"joint": 1, "angle": <degrees>}, ...]}',
    )
    return record


def _part(box: Box) -> Record:
    return {"x": box.left, "y": box.bottom, "width": box.right - box.left, "height": box.top - box.bottom}
