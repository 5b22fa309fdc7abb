"""Practice levels: a flat, a chore, and a golden sequence that the rules have passed."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from scoring.core.task import grade_at, practice_id
from scoring.core.values import Record
from scoring.spatialworld.indoor import ProcThorLevel
from scoring.spatialworld.practice.chores import GRADES, Chore, Grade
from scoring.spatialworld.practice.flat import CrampedError, make_flat
from scoring.spatialworld.practice.planner import NoPlanError, Planner, blocked_cells
from scoring.spatialworld.record import make_record
from scoring.spatialworld.scenes.record import scene_record
from scoring.spatialworld.world.house import GRID, House, cell_of
from scoring.spatialworld.world.plan import ahead, bearing

TRIES = 200
SHORTEST_GOLDEN = 5
SOURCE = "Spatial Arena's generator"


def generate(seed: str, count: int) -> Iterator[Record]:
    for index in range(count):
        grade = GRADES[index * len(GRADES) // count]
        random = Random(f"{seed}/{ProcThorLevel.task}/{index}")
        yield _level(random, index, grade, grade.chores[index % len(grade.chores)])


def generate_one(seed: str, difficulty: float) -> Record:
    random, grade = Random(seed), grade_at(GRADES, difficulty)
    return _level(random, 0, grade, random.choice(grade.chores))


def _level(random: Random, index: int, grade: Grade, chore: Chore) -> Record:
    for _ in range(TRIES):
        with suppress(CrampedError, NoPlanError):
            task = {
                "instruction": chore.instruction,
                "scene_index": index + 1,
                "success_conditions": [dict(condition) for condition in chore.conditions],
            }
            record = make_record(ProcThorLevel.task, practice_id(ProcThorLevel.task, index), "files", task)
            flat = _with_start(random, make_flat(random, grade.rooms))
            record |= {"own_scene": scene_record(flat, SOURCE), "category": grade.name}
            draft = ProcThorLevel(record)
            golden = Planner(draft.new_world()).plan(draft.goal.conditions)
            task["golden_actions"] = {"steps": len(golden), "actions": golden}
            if len(golden) >= SHORTEST_GOLDEN and ProcThorLevel(record).calibrated():
                return record
    raise RuntimeError(f"No flat suits the chore {chore.instruction!r}.")


def _with_start(random: Random, flat: House) -> House:
    """Somewhere on the half-metre lattice, facing into the room with two clear steps ahead."""
    blocked, room = blocked_cells(flat), random.choice(flat.rooms[:3])
    (west, south), (east, north) = cell_of(min(room.outline)), cell_of(max(room.outline))
    middle = (west + east) * GRID / 2, (south + north) * GRID / 2
    for _ in range(TRIES):
        start = random.randrange(west + 2, east, 2) * GRID, random.randrange(south + 2, north, 2) * GRID
        yaw = round(bearing(start, middle) / 90) % 4 * 90
        if blocked.isdisjoint(cell_of(ahead(start, yaw, step * GRID)) for step in range(7)):
            return replace(flat, start=start, start_yaw=yaw)
    raise CrampedError
