import pytest
from django.template.loader import render_to_string

from tasks_app.insights.standing import standings
from tasks_app.submissions.selectors import scored_runs
from tests.tasks_app.insights.helpers import file_as_reported, seal

pytestmark = pytest.mark.django_db


def test_a_private_entry_is_told_the_rank_that_publishing_gives(client, user, enter):
    for pattern in ("++++++++++", "??????????", "+++"):
        enter(pattern)
    enter("++++++++++", visibility="private")
    file_as_reported(enter("++++++++++"))
    mine = enter("++++++++??", model="Mine", visibility="private")

    (standing,) = standings(scored_runs(mine))
    client.force_login(user)
    client.post(f"{mine.get_absolute_url()}publish/")

    board = client.get("/api/v1/editions/practice/leaderboards/lamp/").json()["entries"]
    assert (standing.rank, standing.among) == ((1, 2), 3)
    assert [entry["rank"] for entry in board if entry["model"] == "Mine"] == [[1, 2]]
    mine.refresh_from_db()
    assert standings(scored_runs(mine)) == []


def test_a_partial_run_meets_the_others_on_its_own_levels(practice, enter):
    enter("????++++++", model="Late")
    enter("++++??????", model="Early")
    partial = enter("+?+?", model="Partial")

    runs = scored_runs(partial)
    html = render_to_string("insights/_submission.html", {"submission": partial, "runs": runs})

    assert [(run.submission.model, scores.pass_rate) for run, scores in standings(runs)[0].neighbours] == [
        ("Early", 1),
        ("Partial", 0.5),
        ("Late", 0),
    ]
    assert f"/compare/practice/lamp/?entry={partial.pk}" in html
    seal(practice)
    assert standings(scored_runs(partial)) == []
