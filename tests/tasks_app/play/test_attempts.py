from collections import Counter
from dataclasses import replace
from datetime import timedelta
from functools import partial
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

import scoring
from scoring.core.play import Steps
from tasks_app.play.assignment import stratum_facet
from tasks_app.play.models import Attempt, Player
from tests.tasks_app.play.visitors import Visitor, age, at_once, level_set_of

START = "/baseline/practice/lamp/"


def test_nothing_starts_or_is_stored_before_consent(visitor):
    assert "I am 18 or older" in visitor.post(START).text
    assert not Player.objects.exists()
    visitor.play()
    assert "I am 18 or older" not in visitor.get(START).text
    assert visitor.post(START).status_code == 302


@pytest.mark.parametrize(("right", "heading"), [(True, "Solved"), (False, "Not solved")])
def test_an_answer_is_judged_and_timed_by_the_server(visitor, right, heading):
    attempt = visitor.play(right=right, after=40)
    assert (attempt.passed, attempt.ending, attempt.exclusion) == (right, "answered", "")
    assert attempt.duration.total_seconds() >= 40
    page = visitor.get(attempt.get_absolute_url()).text
    assert f"<h1>{heading}</h1>" in page
    assert "Next level" in page


def test_a_reload_and_a_second_tab_find_the_same_attempt_and_the_first_answer_stands(visitor):
    attempt, tab = visitor.start(), visitor.another_tab()
    assert visitor.start() == tab.start() == attempt
    assert attempt.level.slug not in tab.get(attempt.get_absolute_url()).text
    first = visitor.answer(attempt, right=False)
    tab.answer(attempt, right=True)
    last = tab.give_up(attempt)
    assert (last.ending, last.passed, last.finished_at) == ("answered", False, first.finished_at)
    assert Attempt.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_simultaneous_posts_give_one_player_one_attempt_and_one_answer(visitor):
    visitor.get(START)
    tabs = [visitor.another_tab() for _ in range(5)]
    assert len(set(at_once([tab.start for tab in tabs]))) == 1
    attempt = Attempt.objects.get()
    assert Player.objects.count() == 1

    ended = at_once([partial(tab.answer, attempt, right=bool(n % 2)) for n, tab in enumerate(tabs)])
    assert len({(each.finished_at, each.passed) for each in ended}) == 1
    assert len(set(at_once([tab.start for tab in tabs]))) == 1
    assert Attempt.objects.count() == 2


def test_an_attempt_is_its_players_alone(visitor):
    url, stranger = visitor.start().get_absolute_url(), Visitor()
    stranger.start()
    replies = [stranger.get(url), stranger.send(f"{url}answer/", answer={}), stranger.post(f"{url}give-up/")]
    assert [reply.status_code for reply in replies] == [404] * 3


@pytest.mark.parametrize("body", ["", "[]", "{", '{"answer":' + "[" * 50 + "]" * 50 + "}"])
def test_a_garbled_message_does_not_use_up_the_attempt(visitor, body):
    response = visitor.post(f"{visitor.start().get_absolute_url()}answer/", body, "application/json")
    assert (response.status_code, Attempt.objects.get().ending) == (400, "open")


@pytest.mark.parametrize("answer", ["null", "NaN", '"\\u0000\\ud800"', '{"actions": [{"joint": 1e999}]}'])
def test_any_answer_gets_a_verdict_and_a_page(visitor, answer):
    url = visitor.start().get_absolute_url()
    visitor.post(f"{url}answer/", f'{{"answer": {answer}, "delay": NaN}}', "application/json")
    assert "Not solved" in visitor.get(url).text


def test_giving_up_counts_as_a_failure(visitor):
    attempt = visitor.give_up(visitor.start())
    assert (attempt.ending, attempt.passed) == ("gave_up", False)
    assert attempt in Attempt.objects.counted()
    assert "<h1>Gave up</h1>" in visitor.get(attempt.get_absolute_url()).text


def test_leaving_is_recorded_and_the_level_does_not_come_again(visitor):
    left = visitor.start()
    age(left, 31 * 60)
    assert visitor.start().level != left.level
    assert Attempt.objects.get(pk=left.pk).ending == "left"
    assert not Attempt.objects.counted().exists()


def test_an_implausibly_fast_answer_does_not_count(visitor):
    attempt = visitor.play(after=-60)
    assert attempt.exclusion == "too_fast"
    assert "does not count" in visitor.get(attempt.get_absolute_url()).text


@pytest.mark.parametrize("claim", [{"delay": 29}, {"delay": 1e300}, {"delay": -5}, {"clock": -1e300}])
def test_a_time_is_never_shortened_on_the_browsers_word(visitor, claim):
    attempt = visitor.play(after=35, **claim)
    assert (attempt.passed, attempt.exclusion) == (True, "")
    assert attempt.duration.total_seconds() >= 35


def test_late_answers_that_an_earlier_release_stored_are_ended_as_they_would_be_now(visitor):
    minute = timedelta(minutes=1)
    stored = [(-minute, None, ""), (minute, None, "too_slow"), (minute, None, ""), (minute, minute, "")]
    for late_by, time_limit, exclusion in stored:
        Attempt.objects.filter(pk=visitor.play().pk).update(
            deadline=F("finished_at") - late_by, time_limit=time_limit, exclusion=exclusion
        )
    import_module("tasks_app.play.migrations.0004_late_answers").apply_the_servers_clock(apps, None)
    ended = list(Attempt.objects.order_by("started_at").values_list("ending", "exclusion"))
    assert ended == [("answered", ""), ("left", ""), ("left", ""), ("answered", "delayed")]


def test_attempts_spread_evenly_over_levels(practice):
    for played in (1, 7, 3, 4, 2, 6):
        visitor = Visitor()
        for _ in range(played):
            visitor.play()
    assert sorted(Counter(Attempt.objects.values_list("level", flat=True)).values()) == [2] * 7 + [3] * 3


def test_a_player_meets_every_difficulty_before_any_repeats(visitor, practice):
    level_set = level_set_of(practice, "lamp")
    facet = stratum_facet(level_set.task)
    strata = {level.facets[facet] for level in level_set.levels.all()}
    assert 1 < len(strata) < level_set.level_count
    assert {visitor.play().level.facets[facet] for _ in strata} == strata


def test_unsuitable_levels_are_never_assigned_and_the_end_is_announced(visitor, practice):
    level_set_of(practice, "lamp").levels.filter(position__gte=2).update(for_baseline=False)
    assert visitor.play_all() == {"lamp-p001", "lamp-p002"}
    assert "No level is left" in visitor.post(START).text


def test_steps_cannot_be_taken_back_and_are_the_answer(visitor, monkeypatch):
    task = scoring.TASKS["lamp"]
    steps = Steps(view=lambda level, log, practice: {"at": len(log)}, answer=lambda level, log: {"did": log})
    monkeypatch.setitem(scoring.TASKS, "lamp", replace(task, play=replace(task.play, steps=steps)))
    url = visitor.start().get_absolute_url()
    assert visitor.send(f"{url}advance/", log=["a", "b"]).json() == {"at": 2}
    for endpoint in ("advance", "answer"):
        refused = visitor.send(f"{url}{endpoint}/", log=["a", "c"])
        assert (refused.status_code, refused.json()["log"]) == (409, ["a", "b"])
    assert visitor.send(f"{url}advance/", log=["a"], overlapping=True).json() == {"at": 1}
    assert visitor.send(f"{url}advance/", log=["a", "c"], overlapping=True).json()["log"] == ["a", "b"]
    visitor.send(f"{url}answer/", log=["a", "b", "c"], answer="something else")
    assert Attempt.objects.get().answer == {"did": ["a", "b", "c"]}
    assert visitor.send(f"{url}advance/", log=["a", "b", "c", "d"]).status_code == 409
