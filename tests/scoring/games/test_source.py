import json

import pytest

import scoring
from scoring.datasets.load import read_levels

BLOCKS = {"1": {"name": "方块", "blocks": [(2, 2, 0)]}, "2": {"name": "", "blocks": [(1, 1, 0), (1, 1, 1)]}}
SCRAMBLES = {"1": [("CLOCKWISE", "UP")]}
COMMON = {
    "maze3d/Level_01.txt": "#####\n#S E#\n#####\n",
    "maze3d_pro_merge/Level_25.txt": "ST\n===\nET\n",
    "maze3d_pro/Level_01.txt": "a set that is outside the paper",
    "game_gt.csv": "game,task_id,action_step\nmaze,maze/level_01,turn_right | move_forward(large)\n",
}
PYTHON = {
    "Block3D/level_data.py": f'"""Levels."""\nraise SystemExit\nLEVEL_DESIGNS = {BLOCKS}\n',
    "rubik_cube/scramble_data.py": f"# Scrambles\nINITIAL_CONFIGS: dict = {SCRAMBLES}\n",
}
JSON = {"Block3D/level_data.json": json.dumps(BLOCKS), "rubik_cube/scramble_data.json": json.dumps(SCRAMBLES)}


def load(folder, files, **how):
    for name, content in files.items():
        (path := folder / "data/game" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, **{"encoding": "utf-8"} | how)
    return read_levels(folder)


def records_of(data):
    return {task: [level.record for level in levels.values()] for task, levels in data.items()}


@pytest.mark.parametrize(
    "how", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}, {"encoding": "utf-16", "newline": "\r"}]
)
def test_the_repositorys_files_give_the_records_of_our_copies_however_they_are_saved(tmp_path, how):
    data = load(tmp_path / "theirs", COMMON | PYTHON, **how)

    assert records_of(data) == records_of(load(tmp_path / "ours", COMMON | JSON))
    assert {task: len(levels) for task, levels in data.items()} == {
        "maze": 1,
        "maze3d_pro": 1,
        "block3d": 2,
        "rubik": 1,
        "snake": 20,
    }
    assert data["maze"]["level_01"].golden_actions == ["turn_right", "move_forward(large)"]
    assert (data.problems, data["maze3d_pro"]["level_25"].grid.floors) == ([], 2)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("Block3D/level_data.py", "LEVEL_DESIGNS = dict(a=1)", "never run"),
        ("Block3D/level_data.py", "LEVEL_DESIGNS = {", "never run"),
        ("Block3D/level_data.py", "OTHER = 1", "should hold LEVEL_DESIGNS"),
        ("Block3D/level_data.py", "LEVEL_DESIGNS = {'1': {'blocks': [(6, 0, 0)]}}", "from 0 to 5"),
        ("rubik_cube/scramble_data.py", "INITIAL_CONFIGS = {'1': [('CCW', 'UP')]}", "a direction and a face"),
        ("maze3d/Level_01.txt", "#S #", "one 'S' and one 'E'"),
        ("game_gt.csv", "game;task_id\nmaze;maze/level_01", "task_id and action_step"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_load(tmp_path, name, content, cause):
    data = load(tmp_path, COMMON | PYTHON | {name: content})

    [problem] = data.problems
    assert problem.file.endswith(name)
    assert cause in problem.message
    assert "level_25" in data["maze3d_pro"]


def test_of_two_copies_the_fuller_is_read(tmp_path):
    load(tmp_path / "a", PYTHON)
    load(tmp_path / "b", COMMON | JSON)

    data = scoring.load(tmp_path)

    assert (len(data), data.problems, len(data.notes)) == (5, [], 1)
