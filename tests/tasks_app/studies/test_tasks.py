"""Studies of several tasks: their orders, warm-ups, ids and models."""

import json
from collections import Counter
from itertools import pairwise

import pytest

from tasks_app.catalog.models import Edition
from tasks_app.studies.design import balanced_orders
from tasks_app.studies.models import Study
from tests.support.factories import answers, load_edition, records
from tests.tasks_app.play.visitors import attempt_in, small_practice
from tests.tasks_app.studies.recruits import CHOICES, Recruit, choices, make_study, recruit


@pytest.mark.parametrize("count", range(1, 8))
def test_each_task_stands_in_each_place_and_after_each_other_equally_often(count):
    orders = balanced_orders(count)
    places = Counter(pair for order in orders for pair in enumerate(order))
    neighbours = Counter(pair for order in orders for pair in pairwise(order))
    assert (len(places), set(places.values())) == (count**2, {len(orders) // count})
    assert len(neighbours) == count * (count - 1)
    assert len(set(neighbours.values())) <= 1


def test_participants_get_the_orders_in_turn_with_a_warm_up_that_counts_for_nothing(researcher, db):
    version = small_practice(lamp=4, cube2=4)
    tasks = [each.pk for each in version.tasks]
    study = make_study(researcher, version, level_sets=tasks, level_count=2, warms_up="on")
    plays = [recruit(study, name).finish() for name in ("P1", "P2")]

    assert [[each.level_set_id for each in play[::3]] for play in plays] == [
        sorted(tasks),
        sorted(tasks)[::-1],
    ]
    assert [each.is_warm_up for each in plays[0]] == [True, False, False] * 2
    assert {each.level for each in plays[0] if not each.is_warm_up} == set(study.levels.all())
    results = researcher.get(study.get_absolute_url()).context["results"]
    assert (results.finished, [task.human.attempts for task in results.tasks]) == (2, [4, 4])
    rows = map(json.loads, researcher.get(f"{study.get_absolute_url()}results.jsonl").text.splitlines())
    assert Counter((row["task"], row["exclusion"], row["counted"]) for row in rows) == {
        **{(task, "warm_up", False): 2 for task in ("lamp", "cube2")},
        **{(task, "", True): 4 for task in ("lamp", "cube2")},
    }


def test_a_warm_up_shows_its_verdict_earns_no_code_and_starts_no_clock(new_study):
    person = recruit(new_study(warms_up="on", return_url="https://recruiter.example/done"))
    warm_up = person.answer(person.next(), after=600)
    assert "Solved" in person.get(warm_up.get_absolute_url()).text
    assert person.post(person.place, {"after": warm_up.pk}).url == person.place

    first = person.give_up(person.next())
    person.give_up(attempt_in(person.post(person.place, {"after": first.pk})))
    page = person.get(person.place).text
    assert "no completion code" in page
    assert "recruiter.example" not in page


def test_twins_are_never_drawn_together(researcher, db):
    ids = [f"C00{number}" for number in range(4)]
    twins = {
        task: [
            json.loads(json.dumps(record).replace(f"{task}-p00{n + 1}", ids[n]))
            for n, record in enumerate(records(task)[:4])
        ]
        for task in ("cube1", "cube2")
    }
    fields = CHOICES | {"level_sets": [each.pk for each in load_edition(**twins).tasks]}
    assert "has only 1 level to give" in researcher.post("/studies/new/", fields | {"level_count": 3}).text
    researcher.post("/studies/new/", fields | {"level_count": 2})
    assert sorted(Study.objects.get().levels.values_list("slug", flat=True)) == ids


def test_ids_ignore_letter_case_also_after_withdrawing(study):
    person = recruit(study, "Ab12")
    assert recruit(study, "aB12").place == person.place
    person.post(f"{person.place}withdraw/")
    assert "You have withdrawn" in Recruit().join(study, "AB12").text


def test_a_double_click_makes_one_study_and_a_new_form_another(researcher, practice):
    def form():
        return choices(
            practice, csrfmiddlewaretoken=str(researcher.get("/studies/new/").context["csrf_token"])
        )

    fields = form()
    assert researcher.post("/studies/new/", fields).url == researcher.post("/studies/new/", fields).url
    assert Study.objects.count() == 1
    researcher.post("/studies/new/", form())
    assert Study.objects.count() == 2


def test_the_owners_private_runs_need_only_cover_the_studys_levels(study, researcher, practice, upload):
    def rates():
        [task] = researcher.get(study.get_absolute_url()).context["results"].tasks
        return [(run.submission.model, rate) for run, rate in task.models]

    ids = set(study.levels.values_list("slug", flat=True))
    right, *rest = [row for row in answers("lamp", right=10) if row["id"] in ids]
    wrong = [{"task": "lamp", "id": row["id"], "reply": "No idea."} for row in rest]
    upload(practice, [right, *wrong], model="Mine", visibility="private")
    upload(practice, [right], model="Barely begun", visibility="private")
    assert rates() == [("Mine", pytest.approx(1 / 6))]

    Edition.objects.update(sealed=True)  # where a place in a run's vector stands for no level
    assert rates() == []
