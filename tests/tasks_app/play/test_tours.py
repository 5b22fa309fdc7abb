import io

import pytest
from PIL import Image

from tasks_app.catalog.models import Edition
from tasks_app.leaderboards.ranking import Ranking
from tasks_app.play import baseline
from tasks_app.play.models import Attempt, Tour
from tasks_app.play.tours import toured_level_sets
from tests.support.factories import answers, load_edition, records
from tests.tasks_app.play.visitors import Visitor, age, attempt_in


class Tourist(Visitor):
    def begin(self):
        self.tour = self.post("/tour/", {"consent": "yes"}).url
        return self

    def next(self):
        level_set = self.get(self.tour).context.get("level_set")
        return level_set and attempt_in(self.post(self.tour, {"task": level_set.task_name}))

    def finish(self, failing=()):
        return [
            self.answer(each, right=each.level_set.task_name not in failing) for each in iter(self.next, None)
        ]


def test_the_tour_takes_each_exact_task_from_its_benchmark_if_that_is_loaded(flats):
    def toured():
        return {(each.edition.slug, each.task_name) for each in toured_level_sets()}

    assert toured() == {("practice", "lamp")}
    load_edition("a-copy", cube1=records("cube1"))
    load_edition("simverse", lamp=records("lamp"), cube2=records("cube2"))
    assert toured() == {("simverse", "lamp"), ("simverse", "cube2")}
    Edition.objects.filter(slug="simverse").update(sealed=True)
    assert toured() == {("practice", "lamp")}


def test_a_tour_needs_consent_and_resumes_after_a_break_and_a_sign_in(practice, user):
    person = Tourist()
    assert "I am 18 or older" in person.post("/tour/").text
    assert not Tour.objects.exists()
    first = person.begin().next()
    assert (person.next(), person.get("/tour/").url, Visitor().get(person.tour).status_code) == (
        first,
        person.tour,
        404,
    )
    person.answer(first)
    assert (
        attempt_in(person.post(person.tour, {"task": first.level_set.task_name})) is None
    )  # from a stale tab

    age(left := person.next(), 3600)
    person.sign_in(user)
    again, _ = person.finish()
    assert (again.level_set == left.level_set, again.level == left.level) == (True, False)
    assert "You scored 3 of 3" in person.get(person.tour).text
    assert Tour.objects.get().player.user == user


def test_the_results_set_models_on_the_same_levels_and_the_link_gives_none_away(practice, upload):
    everything = [*answers("lamp", right=10), *answers("cube1", right=3), *answers("cube2", right=3)]
    lamp_alone = [
        *answers("lamp", right=10),
        *answers("cube1", right=0, wrong=3),
        *answers("cube2", right=0, wrong=3),
    ]
    upload(practice, everything, model="Ace")
    weak = upload(practice, lamp_alone, model="Weak")
    upload(practice, answers("cube1", right=3), model="Narrow")
    upload(practice, everything, model="Secret", visibility="private")
    person = Tourist().begin()
    played = person.finish(failing=["cube1"])

    page = person.get(person.tour)
    lines = [
        (line.submission and line.submission.model, line.points, line.answered)
        for line in page.context["lines"]
    ]
    assert lines == [("Ace", 3, 3), (None, 2, 3), ("Weak", 1, 3), ("Narrow", 1, 1)]
    assert "That beats 1 of the 2 models" in page.text
    beside = person.get(f"{person.tour}lamp/", {"entry": weak.pk})
    assert (beside.context["theirs"]["run"].submission, beside.text.count("<figure")) == (weak, 2)

    stranger = Visitor()
    shared = stranger.get(person.tour).text
    assert f'property="og:image" content="http://testserver{person.tour}preview.png"' in shared
    assert [each for each in played if each.level.slug in shared or str(each.pk) in shared] == []
    assert Image.open(io.BytesIO(stranger.get(f"{person.tour}preview.png").content)).size == (1200, 630)
    assert stranger.get(f"{person.tour}lamp/").status_code == 404
    person.post("/progress/delete/")
    assert stranger.get(person.tour).status_code == 404


def test_tours_feed_the_people_row(practice, monkeypatch):
    monkeypatch.setattr(baseline, "is_enough", lambda people, attempts: people >= 2)
    Tourist().begin().finish()
    Tourist().begin().finish(failing=["lamp", "cube1"])
    assert Attempt.objects.counted().count() == 6

    people = Ranking.of_edition(practice).empty_table().people
    assert people.score == pytest.approx(2 / 3)
    assert people.interval.low < 2 / 3 < people.interval.high
