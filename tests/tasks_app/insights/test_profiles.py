import pytest

from tests.support.factories import answers, load_edition, records

pytestmark = pytest.mark.django_db


def test_a_model_page_spans_editions_and_counts_unpublished_runs(client, enter, upload, other_user):
    enter("+++++?????", model="org/Model")
    enter("+?????????", model="ORG/model", visibility="private")
    enter("++????????", model="org/model", owner=other_user)
    enter("++++++++++", model="Another")
    upload(load_edition(voi=records("voi")), answers("voi", right=10), model="org/Model")

    editions = client.get("/models/", {"name": "org/Model"}).context["editions"]

    assert [
        (edition.slug, [(each.run.scores.passed, each.runs_behind) for each in listings])
        for edition, listings in editions
    ] == [("practice", [(2, 1), (5, 2)]), ("simverse", [(10, 1)])]
    assert [(row["tasks"], row["entries"]) for row in client.get("/models/").context["page"]] == [
        (1, 1),
        (2, 3),
    ]


def test_one_upload_is_one_entry_and_a_baseline_is_no_model(client, practice, upload):
    upload(practice, answers("lamp", right=10) + answers("voi", right=10))
    upload(practice, answers("lamp", right=10), model="Random", owner=None)

    listed = client.get("/models/").context["page"]

    assert [(row["name"], row["tasks"], row["entries"]) for row in listed] == [("Test model", 2, 1)]
