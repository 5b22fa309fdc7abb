"""Levels that are unfair to those who play, and what players are told of a level."""

from importlib import import_module

import pytest
from django.apps import apps

import scoring
from scoring.cutrope.inventory import mechanics
from scoring.spatialworld.defects import unfairness
from tasks_app.catalog.models import Level
from tests.reference import reference_lines
from tests.support.factories import load_edition, records
from tests.tasks_app.play.visitors import Visitor

MIGRATION = import_module("tasks_app.catalog.migrations.0005_unfair_levels")


@pytest.fixture
def contradictory(db):
    """Two playable flats, of which the first has the id of a level whose goal contradicts its instruction."""
    first, second = records("procthor", 4)[:2]
    return load_edition("spatialworld", procthor=[first | {"id": "procthor204"}, second]).tasks[0]


def test_a_level_whose_instruction_fails_it_is_for_practice_only_and_warns(contradictory):
    unfair, fair = contradictory.levels.all()
    assert (unfair.calibrated, unfair.unranked_reason) == (True, "")  # so uploads are still scored on it
    assert contradictory.fair_to_play.tolist() == [False, True]

    warning = "Following the instruction can fail this level"
    assert warning in Visitor().get(contradictory.url("play:practice", unfair.slug)).text
    assert warning not in Visitor().get(contradictory.url("play:practice", fair.slug)).text


def test_a_site_that_holds_such_a_level_drops_it_on_upgrading(contradictory):
    Level.objects.update(for_baseline=True)
    contradictory.refresh_from_db()
    revision = contradictory.revision

    MIGRATION.leave_out(apps, None)

    contradictory.refresh_from_db()
    assert (contradictory.fair_to_play.tolist(), contradictory.revision) == ([False, True], revision + 1)
    assert all(map(unfairness, MIGRATION.UNFAIR))


def published(task):
    return [
        scoring.TASKS[task].read(record) for record in reference_lines(f"data/simverse/{task}/test.jsonl")
    ]


def test_every_real_cutrope_level_explains_its_things_without_a_word_of_scripts():
    task = scoring.TASKS["cutrope"]
    play = task.play
    words = {
        "hat": "purple hat",
        "bouncer": "bouncer",
        "automatic grab": "dashed circle",
        "split candy": "halves",
    }
    for level in published("cutrope"):
        told = " ".join(play.notes(level))
        assert {name for name, word in words.items() if word in told} == words.keys() & mechanics(
            level.initial_world
        )
    before_the_clock = " ".join([task.summary, *play.baseline_tutorial, *play.rules]).lower()
    assert all(word in before_the_clock for word in words.values())
    assert "script" not in before_the_clock


def test_every_real_cube_that_starts_on_its_target_says_that_a_roll_is_needed():
    notes = {level.id: scoring.TASKS["cube2"].play.notes(level) for level in published("cube2")}
    assert "must roll at least once" in notes["C114"][0]
    assert notes["C001"] == []
