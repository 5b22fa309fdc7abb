"""The human row of a board, from real plays."""

import pytest

from tasks_app.play.models import Attempt
from tests.support.factories import answers
from tests.tasks_app.play.visitors import Visitor, age

API = "/api/v1/editions/practice/leaderboards/lamp/"
PAGE = "/leaderboards/practice/lamp/"


def person(passes, attempts):
    visitor = Visitor()
    for number in range(attempts):
        visitor.play(right=number < passes)
    return visitor


def test_the_row_appears_at_the_minimum_and_follows_every_change(client, practice, upload):
    upload(practice, answers("lamp", right=4, wrong=6))
    people = [person(passes, 6) for passes in (6, 3, 3, 0)] + [person(3, 5)]
    assert client.get(API).json()["human"] is None
    assert "So far: 5 and 29" in client.get(PAGE).text

    people[-1].give_up(people[-1].start())
    human = client.get(API).json()["human"]
    assert human["pass_rate"] == pytest.approx(0.5)
    assert human["interval"][0] < 0.3 < 0.7 < human["interval"][1]
    assert (human["people"], human["attempts"], human["gave_up"]) == (5, 30, 1)
    assert human["median_seconds"] >= 20
    assert "5 people, 30 attempts" in client.get(PAGE).text

    people[1].play(after=-60)
    age(left := people[0].start(), 3600)
    human = client.get(API).json()["human"]
    assert (human["attempts"], human["left"], human["excluded"]) == (30, 1, 1)
    assert human["bounds"] == pytest.approx([(6 / 7 + 1.5) / 5, (2 + 3 / 5) / 5])

    people[0].answer(left)
    assert client.get(API).json()["human"] == human

    Attempt.objects.filter(ending="left").update(exclusion="fault")
    assert client.get(API).json()["human"]["left"] == 0

    people[0].post("/progress/delete/")
    assert client.get(API).json()["human"] is None


def test_a_model_is_measured_on_the_levels_that_people_played_with_their_weights(client, practice, upload):
    upload(practice, answers("lamp", right=4, wrong=6))
    for skipped in (range(1, 5), range(1, 5), range(1, 5), range(7, 11), ()):
        visitor = Visitor()
        for number in skipped:
            visitor.get(f"/levels/practice/lamp/lamp-p{number:03}/")
        visitor.play_all()
    board = client.get(API).json()
    assert board["human"]["pass_rate"] == 1
    assert board["entries"][0]["on_human_levels"] == pytest.approx((4 / 6 + 4 / 10) / 5)
    assert "21.3%" in client.get(PAGE).text
