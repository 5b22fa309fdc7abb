"""Reporting a faulty level, and withdrawing it."""

import pytest
from django.core.exceptions import ValidationError

from tasks_app.catalog.models import Edition, Level, LevelSet
from tasks_app.insights.models import FrozenTable
from tasks_app.play.models import Attempt, FaultReport
from tasks_app.play.progress import baseline_records
from tasks_app.submissions.models import Run
from tasks_app.submissions.withdrawals import set_withdrawn
from tests.support.factories import answers
from tests.tasks_app.play.visitors import Visitor, level_set_of
from tests.tasks_app.studies.recruits import make_study, recruit

BOARD = "/leaderboards/practice/lamp/"


def lamp(number):
    return Level.objects.get(slug=f"lamp-p{number:03}")


def test_a_report_needs_text_is_stored_once_and_leaves_the_attempt_open(visitor, admin_client):
    attempt = visitor.start()
    url = f"{attempt.get_absolute_url()}report/"
    for text in (" ", None, "x" * 2001):
        assert "Say what is wrong" in visitor.send(url, text=text).json()["error"]
    assert Visitor().send(url, text="Not mine.").status_code == 404
    for _ in range(2):
        assert visitor.send(url, text="The <b>bulb</b> is missing.").json() == {}

    assert FaultReport.objects.get().level == attempt.level
    page = admin_client.get("/admin/play/faultreport/").text
    shown = (
        f"Practice, Lamp, {attempt.level.slug}",
        attempt.level.get_absolute_url(),
        "<svg",
        "&lt;b&gt;bulb",
    )
    assert [part for part in shown if part not in page] == []
    assert visitor.answer(attempt).passed


def test_staff_find_attempts_by_level(visitor, admin_client):
    wanted, _ = visitor.play(), visitor.play()
    for query in ({"q": wanted.level.slug}, {"level__id__exact": wanted.level_id}):
        assert list(admin_client.get("/admin/play/attempt/", query).context["cl"].result_list) == [wanted]


def test_a_withdrawn_level_leaves_a_models_figures_and_comes_back(client, user, practice, upload):
    """Of ten levels, five are passed, three failed, one request fails and one is never tried."""
    failed_request = {"task": "lamp", "id": "lamp-p009", "error": "Timed out"}
    entry = upload(practice, [*answers("lamp", right=5, wrong=3), failed_request], declared_complete=True)
    client.force_login(user)
    frozen = client.post(f"/tables/practice/freeze/?entry={entry.pk}").url
    before = FrozenTable.objects.get().figures, LevelSet.objects.get(task_name="lamp").chance

    def figures():
        run = Run.objects.get()
        return (
            run.scores.passed,
            run.scores.total,
            run.tally.kinds["passed"],
            [each.key for each in run.caveats],
        )

    assert figures() == (5, 10, 5, ["declared", "failed_requests"])
    for number in (1, 9, 10):
        set_withdrawn(lamp(number), "It is drawn wrongly.")
    assert figures() == (4, 7, 4, [])
    assert Run.objects.get().tally.score_interval
    for page in (BOARD, "/leaderboards/practice/"):
        assert "57.1%" in client.get(page).text
    assert "7 ranked levels" in client.get(BOARD).text
    assert "It is drawn wrongly." in client.get(lamp(1).get_absolute_url()).text
    assert "50.0" in client.get(frozen).text
    chances = [lamp(number).problem.chance() for number in range(2, 9)]
    assert LevelSet.objects.get(task_name="lamp").chance == pytest.approx(sum(chances) / 7)

    for number in (1, 9, 10):
        set_withdrawn(lamp(number), "")
    assert figures() == (5, 10, 5, ["declared", "failed_requests"])
    assert FrozenTable.objects.get().figures == before[0]
    assert LevelSet.objects.get(task_name="lamp").chance == pytest.approx(before[1])


def test_a_withdrawn_level_leaves_assignment_studies_and_peoples_figures(visitor, client, user, practice):
    client.force_login(user)
    study = make_study(client, practice, level_count=10, levels_each=10)
    recruit(study, "early").finish()
    failure = visitor.play(right=False)
    visitor.play()

    set_withdrawn(failure.level, "It cannot be solved.")

    [record] = baseline_records(failure.player).values()
    assert (record.passed, record.attempts) == (1, 1)
    assert "does not count towards the baseline" in visitor.get(failure.get_absolute_url()).text
    assert len(assigned := Visitor().play_all()) == 9
    assert {each.level.slug for each in recruit(study, "late").finish()} == assigned
    results = client.get(study.get_absolute_url()).context["results"]
    assert (results.finished, results.tasks[0].human.attempts) == (2, 18)
    assert client.get(f"{study.get_absolute_url()}results.csv").text.count(",fault,False,") == 1
    set_withdrawn(failure.level, "")
    assert Attempt.objects.counted().filter(level=failure.level).count() == 2


def test_no_level_of_a_sealed_edition_is_withdrawn_as_totals_would_tell_its_verdicts(practice, admin_client):
    Edition.objects.update(sealed=True)
    reply = admin_client.post(f"/admin/catalog/level/{lamp(1).pk}/change/", {"withdrawn_reason": "Faulty."})
    assert "once the edition has closed" in reply.text
    assert (lamp(1).withdrawn_reason, level_set_of(practice, "lamp").counted_size) == ("", 10)


def test_a_task_keeps_one_level(practice):
    *others, last = level_set_of(practice, "cube1").levels.all()
    for level in others:
        set_withdrawn(level, "Faulty.")
    with pytest.raises(ValidationError, match="last level"):
        set_withdrawn(last, "Faulty.")
