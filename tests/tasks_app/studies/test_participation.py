from collections import Counter
from functools import partial

import pytest

from tasks_app.play.models import Attempt, Player
from tasks_app.studies.models import Participant
from tests.tasks_app.play.visitors import age, at_once
from tests.tasks_app.studies.recruits import Recruit, recruit


@pytest.mark.parametrize("parameter", ["PROLIFIC_PID", "participant"])
def test_consent_comes_first_then_the_tutorial_the_levels_and_the_code(study, parameter):
    person, link = Recruit(), f"{study.join_url}?{parameter}=5f3a&assignmentId=A1"
    for page in (person.get(link).text, person.post(link).text):
        assert "We study &lt;b&gt;lamps&lt;/b&gt;." in page
    assert not Player.objects.exists()

    person.place = person.post(link, {"consent": "yes"}).url
    assert Participant.objects.get().external_id == "5f3a"
    for done in range(2):
        page = person.get(person.place).text
        assert "How it goes" in page
        assert f"{done} of 2 levels done" in page
        assert "C0DE-42" not in page
        assert person.answer(person.next()).level in study.levels.all()
    assert person.next() is None
    assert "C0DE-42" in person.get(person.place).text
    assert not Participant.objects.get().ran_out


@pytest.mark.parametrize(
    "query", ["", "?PROLIFIC_PID={{%PROLIFIC_PID%}}", "?participant==1", "?participant=" + "a" * 101]
)
def test_without_a_usable_id_a_form_asks_for_one(study, query):
    assert "Your participant id" in Recruit().post(study.join_url + query, {"consent": "yes"}).text
    assert not Participant.objects.exists()


def test_an_id_resumes_in_another_browser_even_when_the_study_is_closed(study, researcher):
    person, elsewhere = recruit(study), Recruit()
    attempt = person.next()
    researcher.post(f"{study.get_absolute_url()}close/")
    assert elsewhere.get(person.place).status_code == 404
    elsewhere.place = elsewhere.get(f"{study.join_url}?PROLIFIC_PID=P1").url
    assert elsewhere.next() == attempt
    assert len(elsewhere.finish()) == 2

    assert "This study is closed" in Recruit().join(study, "P2").text
    researcher.post(f"{study.get_absolute_url()}reopen/")
    assert Recruit().join(study, "P2").status_code == 302


@pytest.mark.parametrize("done", [0, 1, 2])
def test_an_id_alone_gives_no_code_no_record_and_no_withdrawal(new_study, done):
    study = new_study(gives_feedback=True)
    person, stranger = recruit(study), Recruit()
    for _ in range(done):
        person.answer(person.next())
    link = f"{study.join_url}?participant=P1"
    pages = [stranger.get(link, follow=True), stranger.post(link, {"consent": "yes"}, follow=True)]
    stranger.place = person.place
    pages += [stranger.get(attempt.get_absolute_url()) for attempt in stranger.finish()]
    pages += [stranger.get(link, follow=True), stranger.get(person.place, {"key": "é"}, follow=True)]

    for text in ("C0DE-42", "withdraw/", "key=", "So far you have solved"):
        assert not any(text in page.text for page in pages if page.status_code == 200)
    assert stranger.post(f"{person.place}withdraw/").status_code == 404
    assert study.attempts.count() == 2
    assert "C0DE-42" in person.get(link, follow=True).text


def test_the_private_link_gives_another_browser_the_code_and_the_withdrawal(study):
    person, other, elsewhere = recruit(study), recruit(study, "P2"), Recruit()
    person.finish()
    link, others = (each.get(each.place).context["private_link"] for each in (person, other))
    assert elsewhere.get(others.replace(other.place, person.place), follow=True).status_code == 404
    assert "C0DE-42" in elsewhere.get(link, follow=True).text
    elsewhere.post(f"{person.place}withdraw/")
    assert Participant.objects.get().external_id == "P2"


def test_both_posts_of_a_double_click_on_consent_hold_the_place(study):
    first, second = Recruit(), Recruit()
    first.get(f"{study.join_url}?participant=P1")
    second.cookies = first.another_tab().cookies
    first.join(study)
    second.join(study)
    second.finish()
    assert "C0DE-42" in second.get(second.place).text


@pytest.mark.django_db(transaction=True)
def test_the_cap_and_each_participants_share_hold_under_simultaneous_posts(new_study):
    study = new_study(cap=3)
    at_once([partial(Recruit().join, study, "P0") for _ in range(4)])
    replies = at_once([partial(Recruit().join, study, f"P{number}") for number in range(1, 7)])
    assert sum("This study is full" in reply.text for reply in replies) == 4
    assert Participant.objects.count() == Player.objects.count() == 3

    at_once([recruit(study, "P0").finish for _ in range(4)])
    assert Attempt.objects.count() == 2


@pytest.mark.parametrize("feedback", [False, True])
def test_a_verdict_is_shown_only_if_the_study_says_so(new_study, feedback):
    person = recruit(new_study(gives_feedback=feedback))
    attempt = person.answer(person.next())
    page = person.get(attempt.get_absolute_url()).text
    assert [text in page for text in ("Solved", "One solution", attempt.level.slug)] == [feedback] * 3
    assert f'action="{person.place}"' in page
    assert "Nothing yet" in person.get("/progress/").text


@pytest.mark.parametrize(
    ("after", "claim", "outcome"),
    [
        (61, {}, (True, "")),
        (35, {"delay": 29}, (True, "")),
        (70, {}, (False, "")),
        (600, {"clock": 599}, (False, "")),
        (600, {"delay": 10}, (False, "")),
        (600, {"delay": 570}, (True, "delayed")),
        (600, {"delay": 0, "clock": 30}, (True, "delayed")),  # its first request hung
    ],
)
def test_the_time_is_the_servers_and_a_late_answer_said_to_be_held_up_is_left_out(
    study, researcher, after, claim, outcome
):
    person = recruit(study)
    attempt = person.answer(person.next(), after=after, **claim)
    assert (attempt.passed, attempt.exclusion) == outcome
    assert attempt.duration.total_seconds() >= after
    page = researcher.get(study.get_absolute_url()).text
    assert ("1 answer came after the time limit" in page) == bool(attempt.exclusion)


def test_running_out_of_time_and_leaving_each_use_up_a_level(new_study):
    person = recruit(new_study(levels_each=3))
    person.answer(person.next(), right=False)
    assert person.give_up(person.next(), after=61).ending == "timed_out"
    age(person.next(), 120)
    assert "C0DE-42" in person.get(person.place).text


@pytest.mark.parametrize("way", ["leaves", "gives up", "is late", "sees all", "sees all, then answers"])
def test_someone_who_answered_nothing_gets_no_code_and_is_not_paid(study, researcher, way):
    person = recruit(study)
    if way == "sees all, then answers":
        person.next()
    if way.startswith("sees all"):
        for level in study.levels.all():
            person.get(level.get_absolute_url())
    for attempt in iter(person.next, None):
        if way == "leaves":
            age(attempt, 120)
        elif way == "gives up":
            person.give_up(attempt)
        else:
            person.answer(attempt, after=90 if way == "is late" else 20)

    page = person.get(person.place).text
    assert "C0DE-42" not in page
    assert "no completion code" in page
    assert researcher.get(f"{study.get_absolute_url()}payments.csv").text.split() == ["participant_id"]
    results = researcher.get(study.get_absolute_url()).context["results"]
    assert (results.finished, results.answered_nothing) == (0, 1)


def test_levels_spread_evenly_over_the_study(study):
    for number in range(5):
        recruit(study, f"P{number}").finish()
    assert sorted(Counter(study.attempts.values_list("level", flat=True)).values()) == [1, 1, 2, 2, 2, 2]


def test_someone_who_has_seen_too_much_cannot_join_but_is_paid_if_that_happens_later(study):
    early, late = Recruit(), recruit(study)
    for level in study.levels.all()[:5]:
        early.get(level.get_absolute_url())
        late.get(level.get_absolute_url())
    assert "seen in this browser" in early.join(study, "P2").text
    assert len(late.finish()) == 1
    assert "C0DE-42" in late.get(late.place).text


def test_withdrawing_deletes_everything_frees_the_place_and_is_final(new_study):
    study = new_study(cap=1)
    person = recruit(study)
    person.finish()
    assert Recruit().post(f"{person.place}withdraw/").status_code == 404
    assert "Withdraw from this study?" in person.get(f"{person.place}withdraw/").text
    assert "You have withdrawn" in person.post(f"{person.place}withdraw/", follow=True).text
    assert not any(model.objects.exists() for model in (Participant, Player, Attempt))
    assert "You have withdrawn" in Recruit().join(study).text
    assert Recruit().join(study, "P2").status_code == 302


def test_a_signed_in_participant_stays_out_of_the_volunteers_figures(study, other_user):
    person = Recruit()
    person.sign_in(other_user)
    person.join(study)
    played = person.finish()
    for attempt in played:
        person.get(attempt.get_absolute_url())
    assert "So far: 0 and 0" in person.get("/leaderboards/practice/lamp/").text
    assert person.play_all().isdisjoint(attempt.level.slug for attempt in played)
    assert study.attempts.count() == 2
