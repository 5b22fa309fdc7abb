"""Small tasks of our own, and ways to read them."""

import json

from scoring.datasets.dataset import Dataset
from scoring.datasets.tree import read_tree
from scoring.spatialworld import TASKS
from scoring.spatialworld.record import make_record
from scoring.spatialworld.source import read_into

BY_NAME = {task.name: task for task in TASKS}

FRIDGE_OPEN = {"type": "object_state", "object_type": "Fridge", "state": "isOpen", "value": True}
OPEN_FRIDGE = {"objects": [{"objectType": "Fridge", "isOpen": True}]}
SHUT_FRIDGE = {"objects": [{"objectType": "Fridge", "isOpen": False}]}

CHORE = {
    "instruction": "Open the fridge.",
    "scene": "FloorPlan3",
    "golden_actions": {"steps": 3, "actions": ["MoveAhead(1)", "OpenObject(Fridge)", "Done"]},
    "success_conditions": [FRIDGE_OPEN],
}
SHARED_CHORE = {**CHORE, "golden_actions": {"steps": 2}}
FLAT_CHORE = {
    **CHORE,
    "scene": "2",
    "golden_actions": {"steps": 2, "actions": ["Open(fridge)", "Done"]},
    "success_conditions": [{**FRIDGE_OPEN, "object_type": "fridge"}],
}
WALK = {
    "instruction": "Walk to the kiosk.",
    "scene": "Town02",
    "executor": "walker",
    "image_url": "./image.png",
    "golden_actions": {"steps": 3, "actions": ["TurnRight(degrees=90)", "WalkForward(distance=10)", "Done"]},
    "success_conditions": {
        "type": "polygon_area",
        "target_polygon": [[98, 210, 0], [102, 210, 0], [102, 212, 0], [98, 212, 0]],
        "threshold_label": "strict",
    },
}
WALK_START = {"scene": "Town02", "initial_location": [100, 200, 1], "initial_rotation": [0, 0, 0]}
FLIGHT = {
    "instruction": "Fly to the roof.",
    "start": [0, 0, -2],
    "start_yaw": 90,
    "end": [0, 10, -12],
    "trajectory": [
        {"x": 0, "y": 0, "z": -2, "action": "Start Point", "granularity": "None"},
        {"x": 0, "y": 10, "z": -2, "action": "Forward", "granularity": "Large"},
        {"x": 0, "y": 10, "z": -12, "action": "Up", "granularity": "Large"},
        {"x": 0, "y": 10, "z": -12, "action": "Done", "granularity": "None"},
    ],
}
FIELDS = {
    "ai2thor": CHORE,
    "procthor": {**CHORE, "scene_index": 0},
    "virtualhome": FLAT_CHORE,
    "carla": WALK,
    "embodiedcity": FLIGHT,
    "multi-ai2thor": SHARED_CHORE,
    "multi-procthor": {**SHARED_CHORE, "scene_index": 0},
}


def make_level(env, *, level_id="ours1", init=None, **changes):
    start = WALK_START if env == "carla" and init is None else init
    return BY_NAME[env].read(make_record(env, level_id, "files", FIELDS[env] | changes, start))


def write_files(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
    return root


def load(path):
    data = Dataset(read_tree(path))
    read_into(data)
    return data


def sizes(data):
    return {task: len(levels) for task, levels in data.items()}
