"""The unified action space of the dataset's card, beside the harness's."""

import json

import pytest

import scoring
from scoring.spatialworld.actions import DONE, FAIL, Action
from tests.reference import reference_lines, reference_path
from tests.scoring.spatialworld.records import OPEN_FRIDGE, make_level

SUCCESS = "EndTask(success)"


@pytest.mark.parametrize(
    ("task", "written", "meant"),
    [
        ("ai2thor", "endtask( Success )", DONE),
        ("carla", "EndTask(stopped)", FAIL),
        ("ai2thor", "Place(Bowl)", Action("PutObject", ("Bowl",))),
        ("ai2thor", "Place(Egg, Bowl)", Action("PutObject", ("Bowl",))),
        ("procthor", "Manipulate(Fridge, open)", Action("OpenObject", ("Fridge",))),
        ("ai2thor", "Manipulate(Mug, fill, wine)", Action("FillObjectWithLiquid", ("Mug",), liquid="wine")),
        ("ai2thor", "<ACTION>Manipulate(Mug, drop)</ACTION>", Action("DropHandObject")),
        ("ai2thor", "Manipulate(Chair, push)", Action("PushObject", ("Chair",))),
        ("ai2thor", "ChangePosture(sitting)", Action("Crouch")),
        ("ai2thor", "ChangePosture(standing)", Action("Stand")),
        ("virtualhome", "ChangePosture(lying)", Action("Wait")),
        ("virtualhome", "Manipulate(Fridge, open)", Action("Open", ("fridge",))),
        ("virtualhome", "Move(forward, 0.6)", Action("WalkForward", metres=0.5)),
        ("virtualhome", "Move(forward, 3)", Action("WalkForward", metres=1)),
        ("virtualhome", "Move(forward, 0)", Action("Wait")),
    ],
)
def test_the_cards_forms(task, written, meant):
    assert make_level(task).rules.read({"actions": [written, SUCCESS]}).actions[0] == meant


def test_one_form_that_only_the_card_has_decides_the_dialect_unless_the_answer_names_it():
    level = make_level("ai2thor")

    def read(*actions, **more):
        answer = {"actions": ["Place(Bowl)", *actions], "final_state": OPEN_FRIDGE, **more}
        verdict = level.judge(answer)
        return verdict.status, verdict.detail["dialect"], level.rules.read(answer).actions[0].name

    assert read("Done") == ("passed", "harness", "DropHandObject")
    assert read(SUCCESS) == ("passed", "card", "PutObject")
    assert read("Done", dialect="card") == ("passed", "card", "PutObject")
    assert read(SUCCESS, dialect="harness") == ("invalid_output", "harness", "DropHandObject")
    assert read("Manipulate(Bowl, juggle)") == ("invalid_output", "harness", "DropHandObject")
    assert level.judge({"actions": ["Done"], "dialect": ["card"]}).errors == ["bad_dialect"]


@pytest.fixture(scope="module")
def staged():
    return scoring.load(reference_path("data/spatialworld"), scenes=reference_path("data/scenes"))


@pytest.fixture(scope="module")
def golden_lists(staged):
    rows = reference_lines("data/spatialworld/spatialworld-test.jsonl")
    return {
        staged[row["platform"]][row["task_id"]]: json.loads(row["golden_actions"])["actions"] for row in rows
    }


def test_the_cards_golden_lists_pass_as_the_native_ones_do(staged, golden_lists, tmp_path):
    upload = tmp_path / "golden.jsonl"
    lines = [{"task": level.task, "id": level.id, "actions": steps} for level, steps in golden_lists.items()]
    upload.write_text("".join(json.dumps(line) + "\n" for line in lines))
    rows = list(scoring.read_predictions([upload], staged))
    passed = {level for row in rows if row.judge(level := staged[row.task][row.id]).passed}
    assert (len(rows), len(passed)) == (556, 532)
    assert passed == {level for level in golden_lists if level.solution()}


def test_a_copy_of_the_golden_list_is_known_in_either_spelling(golden_lists):
    table = scoring.load(reference_path("data/spatialworld/spatialworld-test.jsonl"))
    found = [
        {
            reader.repeats_reference({"actions": spelling})
            for reader in (level, table[level.task][level.id])
            for spelling in (actions, level.golden_actions)
        }
        for level, actions in golden_lists.items()
    ]
    assert found.count({True}) + found.count({None}) == 556
    assert found.count({True}) > 350


def test_play_takes_the_cards_forms_and_stores_an_answer_that_replays_the_same(golden_lists):
    placing = {level: actions for level, actions in golden_lists.items() if "Place(" in str(actions)}
    chosen = [level for index, level in enumerate(placing) if index % 10 == 0 or level.task == "virtualhome"]
    assert {level.task for level in chosen} == {"ai2thor", "procthor", "virtualhome"}
    for level in chosen:
        seen, uploaded = level.start().play(placing[level]), level.judge({"actions": placing[level]})
        assert seen.verdict.detail == uploaded.detail | {"dialect": "harness"}, level
        assert level.judge(seen.answer) == seen.verdict
