from collections import Counter

import pytest

from scoring.stats.human import expected_margin
from tasks_app.play.assignment import stratum_facet
from tasks_app.studies.design import draw_levels
from tasks_app.studies.links import is_local
from tasks_app.studies.models import Study
from tests.tasks_app.play.visitors import level_set_of
from tests.tasks_app.studies.recruits import choices


def test_a_subset_is_seeded_in_proportion_and_holds_only_suitable_levels(practice):
    level_set = level_set_of(practice, "lamp")
    facet, levels = stratum_facet(level_set.task), level_set.levels
    levels.update(facets={facet: "easy"})
    levels.filter(position__gte=6).update(facets={facet: "hard"})
    levels.filter(position=9).update(for_baseline=False)
    draws = [draw_levels(level_set, 6, seed) for seed in range(10)]
    for draw in draws:
        drawn = levels.filter(pk__in=draw, for_baseline=True)
        assert Counter(level.facets[facet] for level in drawn) == {"easy": 4, "hard": 2}
    assert draw_levels(level_set, 6, 0) == draws[0]
    assert len(set(map(frozenset, draws))) > 1


def test_the_form_opens_with_a_forecast_that_follows_the_choices(researcher, practice):
    def forecast(**changes):
        return researcher.get("/studies/new/forecast/", choices(practice, **changes)).text

    assert f"± {100 * expected_margin(30, 9, 9):.1f} points" in researcher.get("/studies/new/").text
    assert f"± {100 * expected_margin(40, 6, 2):.1f} points" in forecast(cap=40)
    assert "Too small for a rate" in forecast(cap=14)
    assert "only 10 levels" in forecast(level_count=11)


def test_a_sealed_edition_cannot_be_studied(researcher, practice):
    practice.edition.sealed = True
    practice.edition.save()
    assert "valid choice" in researcher.post("/studies/new/", choices(practice)).text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"level_count": 11}, "only 10 levels"),
        ({"levels_each": 7}, "Nobody plays a level twice"),
        ({"levels_each": 0}, "greater than or equal to 1"),
        ({"cap": 10**12}, "less than or equal to 5000"),
        ({"seed": 10**12}, "less than or equal to"),
        ({"seconds_each": "soon"}, "whole number"),
        ({"level_sets": 0}, "valid choice"),
        ({"level_count": 10, "warms_up": "on"}, "no level to warm up on"),
        ({"return_url": "javascript:alert(1)"}, "valid URL"),
        ({"consent_text": " "}, "required"),
        ({"title": "a\0"}, "Null characters"),
    ],
)
def test_bad_choices_are_named_and_nothing_is_stored(researcher, practice, change, message):
    assert message in researcher.post("/studies/new/", choices(practice, **change)).text
    assert not Study.objects.exists()


@pytest.mark.parametrize(
    "host", ["localhost:8000", "127.0.0.1", "[::1]:80", "192.168.1.4", "lab", "lab.local"]
)
def test_local_links_are_told_from_public_ones(host):
    assert is_local(f"http://{host}/join/abc/")
    assert not is_local("https://arena.example.org/join/abc/")
