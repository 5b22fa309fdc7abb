import json
import shutil

import pytest

from scoring.core.problems import InputError
from tests.scoring.spatialworld.records import (
    CHORE,
    FLIGHT,
    FRIDGE_OPEN,
    SHARED_CHORE,
    WALK,
    WALK_START,
    load,
    sizes,
    write_files,
)

CSV = "task_classification_detail.csv"
HEADER = "environment,task_id,instruction,category,task_type\n"
REPOSITORY = {
    "data/ai2thor/tasks/ai2thor1/task.json": CHORE,
    "data/ai2thor/tasks/ai2thor1/init.json": ["LookDown", "Done"],
    "data/ai2thor/dual/tasks/ai2thor1/task.json": SHARED_CHORE,
    "data/procthor/dual/task_mutil_procthor/procthor9/task.json": SHARED_CHORE,
    "data/carla/tasks/carla1/task.json": WALK,
    "data/carla/tasks/carla1/init.json": WALK_START,
    "data/carla/tasks/carla1/image.png": "a picture",
    "data/embodiedcity/tasks/embodiedcity_1_checked.json": FLIGHT,
    CSV: f'{HEADER}ai2thor,ai2thor1,"Open, please",Daily,Hybrid\nmutil-ai2thor,ai2thor1,Open,Social,Hybrid\n',
}
EVERY_TASK = dict.fromkeys(["ai2thor", "multi-ai2thor", "multi-procthor", "carla", "embodiedcity"], 1)
BENCHMARK = {
    "benchmark/ai2thor/tasks/ai2thor2/task.json": {**CHORE, "max_steps": 99},
    "benchmark/ai2thor/tasks/ai2thor3/task.json": {
        "description": "Open it.",
        "success_condition": FRIDGE_OPEN,
    },
    "benchmark/ai2thor/tasks/index.json": [],
    "benchmark/ai2thor/tasks/test/ai2thor2/task.json": "not even JSON",
}
CARD_GOLDEN = json.dumps(["Rotate(right, 90)", "Manipulate(door, unheard_of)", "EndTask(success)"])
COMMON_COLUMNS = {"task_id": "carla1", "platform": "carla", "instruction": "Walk.", "max_steps": None}
WIDE_ROW = {
    **COMMON_COLUMNS,
    "golden_actions": CARD_GOLDEN,
    "success_conditions": json.dumps(WALK["success_conditions"]),
    "executor": "walker",
    "image_url": "./image.png",
    "scene_index": float("nan"),
}
NARROW_ROW = {
    **COMMON_COLUMNS,
    "golden_actions_json": CARD_GOLDEN,
    "success_conditions_json": WALK["success_conditions"],
    "platform_specific_json": json.dumps({"executor": "walker", "image_url": "./image.png"}),
}


def table(*rows):
    return "\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows)


def problems_in(path):
    return [(each.file.partition("/")[2], each.line, each.message) for each in load(path).problems]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("", EVERY_TASK),
        ("data", EVERY_TASK),
        ("data/ai2thor", {"ai2thor": 1, "multi-ai2thor": 1}),
        ("data/ai2thor/tasks", {"ai2thor": 1}),
        ("data/ai2thor/dual/tasks", {"multi-ai2thor": 1}),
        ("data/carla/tasks/carla1", {"carla": 1}),
    ],
)
def test_the_repository_is_read_from_any_depth(tmp_path, start, expected):
    assert sizes(load(write_files(tmp_path, REPOSITORY) / start)) == expected


def test_a_zip_gives_the_same_records_and_finds_the_goal_picture(tmp_path):
    folder = load(write_files(tmp_path / "top", REPOSITORY))
    zipped = load(tmp_path / shutil.make_archive(str(tmp_path / "copy"), "zip", tmp_path, "top"))
    assert sizes(zipped) == EVERY_TASK
    assert all(
        level.record == folder[task][level.id].record for task in zipped for level in zipped[task].values()
    )
    walk = zipped["carla"]["carla1"]
    assert zipped.find_media(walk, *walk.media()).read() == b"a picture"


def test_the_stored_record_keeps_its_shape(tmp_path):
    assert load(write_files(tmp_path, REPOSITORY))["ai2thor"]["ai2thor1"].record == {
        "env": "ai2thor",
        "id": "ai2thor1",
        "layout": "files",
        "task": CHORE,
        "init": ["LookDown", "Done"],
        "in_paper": True,
        "category": "Daily",
        "task_type": "Hybrid",
    }


def test_the_classification_decides_categories_and_ranking_only_when_it_is_there(tmp_path):
    classified, bare = load(write_files(tmp_path, REPOSITORY)), load(tmp_path / "data")
    assert classified["multi-ai2thor"]["ai2thor1"].facets() == {"category": "Social", "task_type": "Hybrid"}
    assert "paper" in classified["carla"]["carla1"].unranked_reason
    assert bare["carla"]["carla1"].unranked_reason is None
    assert bare["carla"]["carla1"].facets() == {"executor": "Walker"}
    assert CSV in bare.notes[-1]


def test_the_benchmark_folder_skips_strays_and_leaves_tasks_without_golden_steps_unranked(tmp_path):
    data = load(write_files(tmp_path, BENCHMARK))
    ranked, unranked = data["ai2thor"].values()
    assert (ranked.budget, ranked.unranked_reason) == (14, None)
    assert "no golden step count" in unranked.unranked_reason
    verdict = unranked.judge({"actions": ["Crouch"] * 200 + ["DONE"], "success": True})
    assert (verdict.passed, verdict.efficiency) == (True, None)
    assert "tasks/test/ai2thor2/task.json" in data.notes[0]


def test_both_schemas_of_the_card_give_one_record(tmp_path):
    write_files(tmp_path, {"wide.jsonl": WIDE_ROW, "narrow.jsonl": NARROW_ROW})
    wide, narrow = (load(tmp_path / name)["carla"]["carla1"] for name in ("wide.jsonl", "narrow.jsonl"))
    assert wide.record == narrow.record
    assert (wide.budget, wide.media(), wide.audit()) == (14, [], [])
    assert "no start" in wide.page.draw_wanted().description


def test_the_best_form_wins_and_the_others_are_named(tmp_path):
    write_files(tmp_path, {"a.jsonl": WIDE_ROW, "b.jsonl": table(WIDE_ROW, WIDE_ROW | {"task_id": "carla2"})})
    assert sizes(load(tmp_path)) == {"carla": 2}
    assert sizes(load(write_files(tmp_path, BENCHMARK))) == {"ai2thor": 2}
    data = load(write_files(tmp_path, REPOSITORY))
    assert sizes(data) == EVERY_TASK
    for note, skipped in zip(data.notes, ["benchmark/", "b.jsonl", "a.jsonl"], strict=True):
        assert note.startswith(f"Skipped {tmp_path.name}/{skipped}")


def test_other_peoples_files_are_left_alone(tmp_path):
    files = {
        "results.jsonl": {"task_id": "carla1", "platform": "carla", "success": True},
        "broken.jsonl": "{",
        "todo/tasks/1/task.json": "{",
        CSV: "no,header",
    }
    data = load(write_files(tmp_path, files))
    assert (sizes(data), data.notes) == ({}, [])


def test_every_bad_row_is_named_with_its_line(tmp_path):
    rows = {
        '{"task_id": ': "cut off",
        json.dumps(WIDE_ROW | {"platform": "habitat"}): "platform should be",
        json.dumps(WIDE_ROW | {"success_conditions": "[{"}): "should be JSON text",
        json.dumps(WIDE_ROW | {"instruction": None}): "instruction should be text",
        json.dumps(WIDE_ROW | {"executor": "bicycle"}): "walker or vehicle",
        "[]": "should be an object",
    }
    problems = problems_in(write_files(tmp_path, {"t.jsonl": table(*rows, WIDE_ROW)}))
    for line, (problem, cause) in enumerate(zip(problems, rows.values(), strict=True), 1):
        assert problem[:2] == ("t.jsonl", line)
        assert cause in problem[2]


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("data/carla/tasks/carla1/init.json", '{\n"scene": Town}', 2, "not valid JSON"),
        (
            "data/ai2thor/tasks/ai2thor1/task.json",
            {"instruction": "Go."},
            None,
            "success_conditions should be",
        ),
        ("data/ai2thor/tasks/ai2thor1/task.json", [], None, "should be an object"),
        (
            "data/embodiedcity/tasks/embodiedcity_1_checked.json",
            FLIGHT | {"end": [1]},
            None,
            "end should give",
        ),
    ],
)
def test_a_bad_task_is_named_and_the_rest_load(tmp_path, name, content, line, cause):
    [problem] = problems_in(write_files(tmp_path, REPOSITORY | {name: content}))
    assert problem[:2] == (name, line)
    assert cause in problem[2]
    assert sum(sizes(load(tmp_path)).values()) == len(EVERY_TASK) - 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("environment,task_id\n", "line 1: .* lacks category and task_type"),
        (f"{HEADER}carla,carla1,Walk\n", "line 2: .* row lacks category"),
    ],
)
def test_a_bad_classification_is_refused_since_it_decides_what_is_ranked(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"{CSV}, {cause}"):
        load(write_files(tmp_path, REPOSITORY | {CSV: content}))
