"""Finding the games in a copy of the benchmark's `data/game/`. Its Python files are parsed, never run."""

import ast
import csv
import io
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator

from scoring.core.problems import InputError, Problem, collecting
from scoring.core.task import Task
from scoring.core.text import decode, parse_json
from scoring.datasets.dataset import Dataset
from scoring.datasets.tree import SourceFile
from scoring.games import TASKS
from scoring.games.level import GameLevel

GOLDEN_FILE = "game_gt.csv"
FILES = {
    "maze": r"maze3d/Level_(0[1-9]|1[0-9]|20)\.txt",
    "maze3d_pro": r"maze3d_pro_merge/Level_(0[1-9]|1[0-9]|2[0-5])\.txt",
    "block3d": r"Block3D/level_data\.(?:py|json)",
    "rubik": r"rubik_cube/scramble_data\.(?:py|json)",
    "snake": re.escape(GOLDEN_FILE),  # it has no levels to store, so its runs come with their golden lists
}
"""Each game's files, within the games' folder."""
LITERALS = {"block3d": "LEVEL_DESIGNS", "rubik": "INITIAL_CONFIGS"}
SNAKE_RUNS, SNAKE_FOODS = 20, 4

_PATTERNS = {task: re.compile(rf"(|.*/){pattern}") for task, pattern in FILES.items()}
Golden = dict[str, list[str]]


def read_into(data: Dataset) -> None:
    """Add the games of the fullest copy in `data.tree`, if any. Bad records go to `data.problems`."""
    copies: dict[str, dict[str, list[SourceFile]]] = defaultdict(lambda: defaultdict(list))
    for name, file in data.tree.items():
        for game, pattern in _PATTERNS.items():
            if found := pattern.fullmatch(name):
                copies[found[1]][game].append(file)
    if not copies:
        return
    chosen, *others = sorted(
        copies, key=lambda folder: (-sum(map(len, copies[folder].values())), len(folder))
    )
    data.notes += [f"Skipped the games in {folder}: they were read from {chosen}." for folder in others]
    files, golden = copies[chosen], {}
    if not files["snake"]:
        data.notes.append(f"There is no {GOLDEN_FILE}, so the games lack Snake and their step efficiency.")
    for file in files["snake"]:
        with collecting(data.problems):
            golden = _read_golden(file)
    for task in TASKS:
        # Where a table is there both as JSON and as Python, the repository's own comes last.
        for file in files[task.name][-1:] if task.name in LITERALS else files[task.name]:
            with collecting(data.problems):
                _add_levels(data, task, file, golden)


def _add_levels(data: Dataset, task: Task, file: SourceFile, golden: Golden) -> None:
    first_of: dict[Hashable, str] = {}
    for level_id, design in _designs(task.name, file):
        record = {"id": level_id, task.name: design, "published": True}
        record["golden_actions"] = golden.get(f"{task.name}/{level_id}", [])
        with collecting(data.problems):
            level = data.add(task, record, file.name)
            assert isinstance(level, GameLevel)
            if (first := first_of.setdefault(level.fingerprint, level_id)) != level_id:
                record["same_as"] = first


def _designs(task: str, file: SourceFile) -> Iterator[tuple[str, object]]:
    if task == "snake":
        yield from (
            (f"run_{run:03}", {"side": 4, "foods": SNAKE_FOODS, "seed": run})
            for run in range(1, SNAKE_RUNS + 1)
        )
    elif task in LITERALS:
        for number, design in _read_table(file, LITERALS[task]).items():
            yield f"level_{number:0>2}", design.get("blocks") if isinstance(design, dict) else design
    else:
        floors = re.split(r"(?m)^===.*$", "\n".join(decode(file.read(), file.name).splitlines()))
        rows = [[row.rstrip() for row in floor.split("\n") if row.strip()] for floor in floors]
        yield file.path.stem.lower(), [floor for floor in rows if floor]


def _read_table(file: SourceFile, variable: str) -> dict[object, object]:
    text = decode(file.read(), file.name)
    table = (
        parse_json(text, file.name) if file.path.suffix == ".json" else _literal(text, variable, file.name)
    )
    if not isinstance(table, dict):
        raise InputError(
            Problem(f"It should hold {variable}, a table of levels by their numbers.", file.name)
        )
    return table


def _literal(text: str, variable: str, file: str) -> object:
    """The value that Python source assigns to a variable, with lists for its tuples."""
    try:
        for statement in ast.parse(text).body:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    if name == variable:
                        return _with_lists(ast.literal_eval(value))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError) as error:
        message = f"{variable} should be a plain Python literal. The file is never run."
        raise InputError(Problem(message, file, getattr(error, "lineno", None))) from error
    return None


def _with_lists(value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_lists(member) for key, member in value.items()}
    return list(map(_with_lists, value)) if isinstance(value, list | tuple | set) else value


def _read_golden(file: SourceFile) -> Golden:
    rows = csv.DictReader(io.StringIO(decode(file.read(), file.name), newline=""), restval="")
    try:
        return {
            row["task_id"].strip(): [step for step in map(str.strip, row["action_step"].split("|")) if step]
            for row in rows
        }
    except (KeyError, csv.Error) as error:
        message = "It should be a table with commas, and the columns task_id and action_step."
        raise InputError(Problem(message, file.name, rows.line_num)) from error
