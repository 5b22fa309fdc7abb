import csv
import io

import pytest

from tasks_app.insights.models import FrozenName, FrozenTable
from tasks_app.insights.paper import freezing
from tasks_app.submissions.models import Run, Submission
from tasks_app.submissions.removal import delete_submission
from tests.tasks_app.insights.helpers import file_as_reported, naming

pytestmark = pytest.mark.django_db

PAGE = "/tables/practice/"
FORMATS = ("table.tex", "table.md", "table.csv")


@pytest.fixture
def freeze(client, other_user):
    def freeze(*entries):
        client.force_login(other_user)
        response = client.post(f"{PAGE}freeze/{naming(*entries)}")
        client.logout()
        return response

    return freeze


def test_every_format_gives_intervals_coverage_and_versions(client, enter):
    enter("+++++++?? ", model="Nearly whole")
    enter("+?", model="Partial")

    latex, markdown, table = (client.get(PAGE + name).text for name in FORMATS)

    whole, partial = csv.DictReader(io.StringIO(table))
    assert "| 70.0 (39.7–89.2) 90% covered |" in markdown
    assert "| 50.0 (9.5–90.5) partial, 20% covered |" in markdown
    assert r"70.0\\\scriptsize (39.7--89.2)\\\scriptsize 90\% covered" in latex
    assert all("version 1" in text and "Rules versions: lamp " in text for text in (latex, markdown))
    assert (whole["lamp_pass_rate"], whole["lamp_coverage"], whole["version"]) == ("0.7", "0.9", "1")
    assert (partial["lamp_partial"], partial["voi_pass_rate"]) == ("True", "")


def test_unlike_evidence_stands_under_its_own_heading(client, enter):
    claimed, replayed = enter("++++++++++", model="Claimed"), enter("??????????", model="Sound")
    file_as_reported(claimed)

    lines = client.get(f"{PAGE}table.md{naming(claimed, replayed)}").text.splitlines()

    firsts = [line.split("|")[1].strip() for line in lines[2:6]]
    assert firsts == ["*Replayed here*", "Sound", "*Run by the submitter*", "Claimed"]


def test_names_stay_text(client, enter):
    enter("++++++++++", model="=[x](y)|<b>\n\\input{a_b}^^5c 5% & $")

    latex, markdown, table = (client.get(PAGE + name).text for name in FORMATS)

    assert (
        r"={[}x{]}(y)\textbar{}\textless{}b\textgreater{} \textbackslash{}input\{a\_b\}"
        r"\textasciicircum{}\textasciicircum{}5c 5\% \& \$ & "
    ) in latex
    assert r"| =\[x\](y)\|\<b\> \\input{a\_b}^^5c 5% \& \$ |" in markdown
    assert next(csv.DictReader(io.StringIO(table)))["model"].startswith("'=")


def test_a_frozen_table_ignores_all_that_happens_later(client, enter, freeze, other_user):
    entry = enter("+++++++???", model="First name")
    link = freeze().url
    before = [client.get(link + name).text for name in FORMATS]

    Run.objects.update(vector=enter("++++++++++", model="Newcomer").runs.get().vector)
    Submission.objects.filter(pk=entry.pk).update(model="Second name")
    other_user.delete()

    assert [client.get(link + name).text for name in FORMATS] == before
    assert all("First name" in text and link in text for text in before)


@pytest.mark.parametrize("change", [{"visibility": "private"}, {"hidden_reason": "Abuse."}])
def test_an_entry_that_is_not_public_keeps_its_figures_and_loses_its_name(client, enter, freeze, change):
    entry = enter("+++++++???", model="Regretted")
    link = freeze(entry).url

    Submission.objects.update(**change)

    for text in (client.get(link + name).text for name in ("", *FORMATS)):
        assert freezing.WITHDRAWN in text
        assert "70.0" in text or "0.7," in text
        assert "Regretted" not in text
        assert str(entry.pk) not in text
    Submission.objects.update(visibility="public", hidden_reason="")
    assert "Regretted" in client.get(link).text


def test_deleting_an_entry_erases_its_name_from_the_store(client, enter, freeze):
    entry = enter("+++++++???", model="Regretted")
    link = freeze(entry).url

    delete_submission(entry)

    assert not FrozenName.objects.exists()
    assert "Regretted" not in str(FrozenTable.objects.get().figures)
    assert "70.0" in client.get(link).text


def test_only_a_signed_in_user_freezes_and_only_what_is_public(client, enter, freeze, other_user):
    public, hidden = enter("+"), enter("+", visibility="private")
    own = enter("+", visibility="private", owner=other_user, model="My secret")

    assert "/accounts/login/" in client.post(f"{PAGE}freeze/{naming(public)}").url
    assert freeze(public, hidden).status_code == 404
    assert "publish or leave out: My secret" in freeze(public, own).text
    assert not FrozenTable.objects.exists()


def test_freezing_has_a_daily_limit(enter, freeze, monkeypatch):
    monkeypatch.setattr(freezing, "DAILY_LIMIT", 1)
    enter("+")

    assert [freeze().status_code for _ in range(2)] == [302, 400]


def test_an_edition_without_entries_has_no_table(client, practice):
    assert "no public entries yet" in client.get(PAGE).text
