"""Agreement with the published tasks and with the reference implementation's verdicts."""

import csv
import json
from collections import Counter

import pytest

import scoring
from scoring.spatialworld.actions import ActionError, carla, embodiedcity, thor, virtualhome
from scoring.spatialworld.aliases import thor_names, virtualhome_class
from scoring.spatialworld.published import PUBLISHED
from tests.reference import reference_lines, reference_path
from tests.scoring.spatialworld.records import load, sizes

DIALECTS = {
    "ai2thor": thor.DIALECT,
    "procthor": thor.DIALECT,
    "virtualhome": virtualhome.DIALECT,
    "walker": carla.WALKER,
    "vehicle": carla.VEHICLE,
}
SCENE_TASKS = ("ai2thor", "procthor", "virtualhome", "carla")
DEFECT_KINDS = {
    "malformed-goal": "malformed goal",
    "no-start": "no start pose",
    "scene-mismatch": "two scenes named",
    "step-count": "wrong step count",
    "golden-replaced": "golden actions were replaced",
    "golden-record": "irregular golden record",
    "odd-value": "odd condition value",
    "hard-to-satisfy": "goal is hard to meet",
    "contradicts-instruction": "goal contradicts the instruction",
    "loose-wording": "loose wording",
    "under-checked": "part of the task is unchecked",
}


def published(name=""):
    return reference_path(f"data/spatialworld/{name}")


@pytest.fixture(scope="module")
def data():
    return load(published())


@pytest.fixture(scope="module")
def levels(data):
    return [
        level for task in data.values() for level in task.values() if isinstance(level, scoring.SceneLevel)
    ]


@pytest.fixture(scope="module")
def episodes():
    return reference_lines("conformance/spatialworld.jsonl")


@pytest.fixture(scope="module")
def staged():
    return scoring.load(published(), scenes=reference_path("data/scenes"))


@pytest.mark.parametrize("loaded", ["data", "staged"])
def test_every_episode_gets_the_reference_verdict(request, loaded, episodes):
    data = request.getfixturevalue(loaded)
    assert episodes
    for line in episodes:
        if loaded == "staged" and line["env"].endswith("procthor"):
            continue  # the vectors make up their rooms and furniture, and a loaded house overrules them
        verdict = data[line["env"]][line["id"]].judge(line["answer"])
        expected = {key: value for key, value in line["expect"].items() if key != "shipped_runner_passed"}
        if "distance_m" in expected:
            expected["distance_m"] = pytest.approx(expected["distance_m"], abs=1e-5)
        found = {"status": verdict.status, "score": verdict.score, **verdict.detail}
        assert {key: found.get(key) for key in expected} == expected, (line["id"], line["kind"])


def test_dead_reckoning_ends_where_the_reference_does(data, episodes):
    replays = [line for line in episodes if line["kind"].startswith("replay-")]
    assert {line["env"] for line in replays} == {"carla", "embodiedcity"}
    for line in replays:
        level = data[line["env"]][line["id"]]
        expected = level.goal.locate(line["answer"]["final_state"])
        end = level.path(level.rules.read(line["answer"]))[-1]
        assert end[: len(expected)] == pytest.approx(expected, abs=1e-3), line["id"]


def test_every_action_is_read_as_the_reference_reads_it():
    lines = reference_lines("conformance/spatialworld-actions.jsonl")
    assert lines
    for line in lines:
        expected = line["expect"]
        if line["env"] == "embodiedcity":
            assert embodiedcity.parse_reply(line["reply"]) == embodiedcity.read(expected["parsed"]), line
            continue
        dialect = DIALECTS[line.get("executor", line["env"])]
        parse, text = (
            (dialect.parse_reply, line["reply"]) if "reply" in line else (dialect.parse, line["action"])
        )
        if expected["status"] == "invalid_output":
            with pytest.raises(ActionError):
                parse(text)
            continue
        action, parsed = parse(text), expected["parsed"]
        assert action.name == parsed["action_name"], line
        assert action.objects == tuple(
            parsed[key] for key in ("object_type", "object2_type") if key in parsed
        )
        assert action.message == parsed.get("message"), line
        assert (action.liquid or "water") == parsed.get("fillLiquid", "water"), line
        size = expected.get("resolved") or (
            {"degrees": parsed["turn_degrees"]} if "turn_degrees" in parsed else {}
        )
        assert {unit: getattr(action, unit) for unit in size} == size, line


def test_the_repository_tree_gives_the_papers_groups(data, levels):
    assert sizes(data) == {
        "ai2thor": 311,
        "procthor": 127,
        "virtualhome": 38,
        "carla": 80,
        "embodiedcity": 53,
        "multi-ai2thor": 29,
        "multi-procthor": 17,
    }
    ranked = [level for level in levels if not level.unranked_reason]
    assert Counter(level.facets()["category"] for level in ranked).items() >= {
        (group.name, group.size) for group in PUBLISHED.groups[:5]
    }
    assert len(data.notes) == 3


def test_the_other_forms_give_the_same_goals_and_the_table_the_same_budgets(data):
    table, folder = load(published("spatialworld-test.jsonl")), load(published("benchmark-sample"))
    sample = load(published("spatialworld-test.12col-sample.jsonl"))
    assert [sum(sizes(form).values()) for form in (table, folder, sample)] == [556, 22, 20]
    for task, found in table.items():
        for level in found.values():
            assert (level.budget, level.goal) == (data[task][level.id].budget, data[task][level.id].goal)
        assert all(level.goal == found[level.id].goal for level in folder[task].values())
        assert all(level.record == found[level.id].record for level in sample[task].values())


def test_every_golden_flight_passes(data):
    assert all(level.judge(level.solution()).efficiency == 1 for level in data["embodiedcity"].values())


def test_the_audit_finds_exactly_the_known_defects(levels):
    known = json.loads(published("task-defects.json").read_text())
    # The list overlooks two flights whose Start Point row is off in height alone.
    known += [
        {
            "env": "embodiedcity",
            "task_id": f"embodiedcity_{number}",
            "kind": "golden-record",
            "basis": "computed",
        }
        for number in (7002, 7009)
    ]
    assert {
        (level.task, level.id, finding.kind, "Model-labelled" in finding.message)
        for level in levels
        for finding in level.audit()
    } == {
        (entry["env"], entry["task_id"], DEFECT_KINDS[entry["kind"]], entry["basis"] == "model-labelled")
        for entry in known
    }


def test_our_aliases_are_the_benchmarks():
    tables = json.loads(published("object-aliases.json").read_text())
    for name, forms in tables["thor_condition_type_matches"].items():
        assert all(thor_names(form) == {form, name} for form in forms)
    for written, meant in tables["virtualhome_action_name_aliases"].items():
        assert virtualhome_class(written) == meant


def test_the_published_rows_are_the_authors():
    rows = csv.DictReader(published("results/published-results.csv").read_text().splitlines())
    by_model = {row["model"]: row for row in rows}
    assert set(by_model) == {row.model for row in PUBLISHED.rows}
    for model, rates, efficiencies in PUBLISHED.rows:
        theirs = by_model[model]
        assert round(100 * rates["Average"], 1) == float(theirs["derived_tsr_all_760"])
        for name, *_ in PUBLISHED.groups[:-1]:
            column = "physical_overall" if name == "Physical" else name.lower()
            assert rates[name] == float(theirs[f"tsr_{column}"]) / 100
            assert efficiencies[name] == (float(cell) if (cell := theirs[f"se_{column}"]) else None)


def test_the_golden_sequences_pass_in_their_scenes_and_need_their_moves(staged):
    passing = [level for task in SCENE_TASKS for level in staged[task].values() if level.solution()]
    assert len(passing) >= 525
    rooted = [
        level.judge({"actions": kept}).passed
        for level in passing
        if level.task.endswith("thor")
        and (kept := [one for one in level.golden_actions if not one.startswith("Move")])
        != level.golden_actions
    ]
    assert sum(rooted) <= 0.03 * len(rooted)


@pytest.mark.parametrize("task", SCENE_TASKS)
def test_replays_meet_the_goal_exactly_when_the_prototypes_did(staged, task):
    lines = reference_lines(f"data/scenes/{task}/model-replays.jsonl")
    assert lines
    for line in lines:
        verdict = staged[task][line["task_id"]].judge({"actions": line["actions"]})
        assert verdict.passed == line["goal_met"], (line["task_id"], line["kind"])


def test_two_agents_start_apart_with_the_goal_still_to_meet(staged):
    for level in [*staged["multi-ai2thor"].values(), *staged["multi-procthor"].values()]:
        world = level.new_world()
        assert world.bodies[1].at != world.bodies[2].at
        assert level.goal.check(world.state()).met is False
        assert any(world.fork().act(thor.DIALECT.parse(f"Move({way})"), 2) is None for way in thor.MOVES), (
            level
        )
