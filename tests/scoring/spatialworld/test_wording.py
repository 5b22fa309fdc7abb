"""What people are told: in the log, in refusals and in the help."""

import pytest

import scoring
from scoring.spatialworld.actions import thor, virtualhome
from scoring.spatialworld.play.controls import THOR
from scoring.spatialworld.play.wording import in_words
from scoring.spatialworld.world.house import Obstacle
from scoring.spatialworld.world.thor import ThorWorld
from tests.reference import reference_path
from tests.scoring.spatialworld.scenes import do, house, thing
from tests.support.factories import records


@pytest.mark.parametrize(
    ("dialect", "written", "words"),
    [
        (thor, "Pick(CellPhone)", "Pick up the cell phone"),
        (thor, "ChangeState(Mug, filled, coffee)", "Fill the mug with coffee"),
        (thor, "OpenObject(Fridge)", "Open the fridge"),
        (thor, "UseUpObject(ToiletPaper)", "Use up the toilet paper"),
        (thor, "MoveAhead(0.75)", "Forward 0.75 m"),
        (thor, "Pick({0})", "Pick up the {0}"),
        (virtualhome, "Place(clothespants, kitchentable, on)", "Put the trousers on the kitchen table"),
    ],
)
def test_an_action_in_words(dialect, written, words):
    assert in_words(dialect.DIALECT.read(written)) == words


def test_the_log_has_a_buttons_words_whatever_the_spelling_and_says_what_was_missed():
    task = scoring.TASKS["procthor"]
    view = task.play.steps.view(
        task.read(records("procthor", 4)[0]), ["RotateLeft", "Pick(GrandPiano)"], False
    )
    assert [(step["words"], step["failure"]) for step in view["steps"]] == [
        ("Turn left 90°", None),
        ("Pick up the grand piano", "No grand piano is in view and within reach."),
    ]


@pytest.mark.parametrize("by_cells", [False, True])
def test_a_blocked_move_names_only_what_is_in_view(by_cells):
    fridge = thing("Fridge", (0, 0.9, 1), size=(0.8, 1.8, 0.8))
    obstacle = Obstacle(fridge.box.footprint.corners, owner=fridge.id)
    world = ThorWorld(
        house(fridge, **({"cells": frozenset({(0, 0), (0, 1)})} if by_cells else {"obstacles": (obstacle,)}))
    )
    assert do(world, "Move(forward, large)") == ["You would bump into the fridge."]
    assert do(world, "Rotate(left)", "Move(right, large)")[1].startswith("Something out of view")


def test_an_object_with_no_choices_says_why():
    mug, cup = thing("Mug", can="pickupable"), thing("Cup", (0.2, 1.2, 0.8), can="pickupable")
    world = ThorWorld(house(mug, cup))
    do(world, "Pick(Mug)")
    assert {one.type: one.why_not for one in THOR.objects(world, thor.DIALECT.read)} == {
        "Mug": "",
        "Cup": "Your hand is full. Put the mug down first.",
    }


def test_people_get_the_reach_and_the_budget_and_models_all_names_in_reach():
    task = scoring.TASKS["procthor"]
    level = task.read(records("procthor", 4)[0]).configured(reach=1.5)
    notes = " ".join(task.play.notes(level))
    assert "within 1.5 m" in notes
    assert f"You have {level.budget} steps" in notes
    seen = level.observe(level.golden_actions[:-2], frame=False)
    assert seen.objects
    assert all(one.type in seen.report.partition("In reach: ")[2] for one in seen.objects if not one.held)


def test_a_drivers_help_is_about_driving():
    scenes = scoring.load_scenes(reference_path("data/scenes/carla"))
    levels = scoring.load(reference_path("data/spatialworld"), scenes=scenes)["carla"].values()
    car = next(level for level in levels if level.executor == "vehicle" and level.town.lights)
    walker = next(level for level in levels if level.executor == "walker")
    play = scoring.TASKS["carla"].play
    told = " ".join([*play.baseline_tutorial, *play.notes(car)])
    assert all(
        words in told for words in ("pin stands for", f"at most {car.goal.radius:g} m", "every third action")
    )
    assert "in reach" not in told
    assert "light" not in " ".join(play.notes(walker))
