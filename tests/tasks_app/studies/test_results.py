import csv
import json
from dataclasses import replace

import pytest
from django.test import Client

import scoring
from tasks_app.play.models import Attempt, Player
from tasks_app.studies.models import Study
from tests.support.factories import answers
from tests.tasks_app.play.visitors import Visitor, age
from tests.tasks_app.studies.recruits import recruit


def test_the_owner_sees_progress_the_rate_and_public_models_on_the_same_levels(
    new_study, researcher, practice, upload, other_user
):
    study = new_study(levels_each=6, cap=6)
    upload(practice, answers("lamp", right=5, wrong=5), model="Half")
    upload(practice, answers("lamp", right=10), model="Secret", visibility="private", owner=other_user)
    upload(practice, answers("lamp", right=3), model="Partial", owner=other_user)
    expected = [("Half", pytest.approx(study.levels.filter(position__lt=5).count() / 6))]

    def results():
        found = researcher.get(study.get_absolute_url()).context["results"]
        assert [(run.submission.model, rate) for run, rate in found.tasks[0].models] == expected
        return found

    assert results().tasks[0].human.figures is None
    for number in range(5):
        recruit(study, f"P{number}").finish(right=number < 4)
    recruit(study, "slow").next()
    Visitor().play()
    found = results()
    assert (found.joined, found.finished, found.tasks[0].human.attempts) == (6, 5, 30)
    assert "80.0%" in researcher.get(study.get_absolute_url()).text

    age(study.attempts.get(ending="open"), 120)
    page = researcher.get(study.get_absolute_url()).text
    assert "left as failures, the rate is 66.7% over 31 attempts" in page
    assert "<small>on 6 levels</small>" in page


def test_models_are_not_shown_where_people_get_feedback(study, researcher, practice, upload, monkeypatch):
    upload(practice, answers("lamp", right=10))
    task = scoring.TASKS["lamp"]
    monkeypatch.setitem(scoring.TASKS, "lamp", replace(task, play=replace(task.play, comparable=False)))
    page = researcher.get(study.get_absolute_url()).text
    assert "never paired" in page
    assert "Test model" not in page


def test_only_a_local_link_comes_with_a_warning(study, researcher, settings):
    settings.ALLOWED_HOSTS = ["localhost", "arena.example.org"]
    local, public = (
        researcher.get(study.get_absolute_url(), HTTP_HOST=h).text for h in settings.ALLOWED_HOSTS
    )
    assert "only works locally" in local
    assert "only works locally" not in public
    assert f"http://arena.example.org{study.join_url}?PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}" in public


def test_the_exports_flag_everything_and_share_nothing(new_study, researcher):
    study = new_study(levels_each=5)
    person = recruit(study, "worker-z")
    person.answer(person.next(), after=50, delay=12.5)
    person.answer(person.next(), after=-60)
    person.answer(person.next(), after=90)
    person.give_up(person.next())
    age(person.next(), 120)
    recruit(study, "worker-a").finish()
    recruit(study, "worker-unfinished").next()

    as_csv, as_lines, payments = (
        researcher.get(study.get_absolute_url() + name).text
        for name in ("results.csv", "results.jsonl", "payments.csv")
    )
    rows = [json.loads(line) for line in as_lines.splitlines()]
    theirs = [
        row for row in rows if row["participant"] == study.participants.get(external_id="worker-z").pseudonym
    ]
    assert sorted(row["order"] for row in theirs) == [1, 2, 3, 4, 5]
    flags = ("ending", "exclusion", "counted", "passed", "delayed", "reported_delay_seconds")
    assert {tuple(map(row.get, flags)) for row in theirs} == {
        ("answered", "", True, True, True, 12.5),
        ("answered", "too_fast", False, True, False, 0),
        ("timed_out", "", True, False, False, 0),
        ("gave_up", "", True, False, False, 0),
        ("left", "", False, False, False, 0),
    }
    assert sum(row["counted"] for row in rows) == Attempt.objects.counted().count()
    assert [row["participant"] for row in rows] == sorted(row["participant"] for row in rows)
    for row, line in zip(rows, csv.DictReader(as_csv.splitlines()), strict=True):
        assert (list(line), json.loads(line["answer"] or "null")) == (list(row), row["answer"])

    assert payments.split() == ["participant_id", "worker-a", "worker-z"]
    for secret in ("worker-", *(str(player.pk) for player in Player.objects.all())):
        assert secret not in as_csv + as_lines


def test_nobody_else_sees_or_changes_a_study(study, admin_client):
    person = recruit(study)
    attempt = person.answer(person.next())
    reads, writes = ("", "results.csv", "results.jsonl", "payments.csv"), ("close/", "cap/", "delete/")
    for visitor, status in ((admin_client, 404), (Client(), 302)):
        replies = [visitor.get(study.get_absolute_url() + name) for name in reads]
        replies += [visitor.post(study.get_absolute_url() + name, {"cap": 1}) for name in writes]
        assert {reply.status_code for reply in replies} == {status}
    assert Study.objects.filter(is_open=True, cap=5).exists()
    assert study.title not in admin_client.get("/studies/").text
    assert str(attempt.pk) not in admin_client.get("/admin/play/attempt/").text


def test_the_cap_can_be_changed(study, researcher):
    url = f"{study.get_absolute_url()}cap/"
    assert "The cap is now 9" in researcher.post(url, {"cap": 9}, follow=True).text
    assert "The cap is unchanged" in researcher.post(url, {"cap": 0}, follow=True).text
    assert "0 of 9" in researcher.get("/studies/").text


@pytest.mark.parametrize("with_account", [False, True])
def test_deleting_a_study_deletes_its_participants_play(study, researcher, user, with_account):
    recruit(study).finish()
    volunteers = Visitor().play()
    assert "Delete for good" in researcher.get(f"{study.get_absolute_url()}delete/").text
    if with_account:
        user.delete()
    else:
        researcher.post(f"{study.get_absolute_url()}delete/")
    assert (Player.objects.get(), Attempt.objects.get()) == (volunteers.player, volunteers)
    assert Visitor().get(study.join_url).status_code == 404
