import csv
import io

import pytest

from scoring.reports.table import EXTRAS
from tasks_app.insights.models import FrozenName, FrozenTable
from tasks_app.insights.paper import freezing
from tasks_app.submissions.models import Run, Submission
from tasks_app.submissions.removal import delete_submission
from tests.support.factories import answers, load_edition, records
from tests.support.latex import compile_paper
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


def test_reviewers_see_private_entries_and_nothing_that_leads_to_an_author(client, enter, user, other_user):
    ours = enter("+++++++???", model="Unreleased", visibility="private", organisation="Quiet lab")
    public = enter("++????????", model="Released")
    authorship = ours.co_authorships.create(user=other_user, accepted=True)
    client.force_login(other_user)
    link = client.post(f"{PAGE}freeze/{naming(ours, public)}", {"anonymous": "on"}).url
    client.logout()

    for text in (client.get(link + name).text for name in ("", *FORMATS)):
        assert "Unreleased" in text
        assert not [each for each in (user, other_user, ours.pk, public.pk, "Quiet lab") if str(each) in text]

    authorship.delete()
    assert "Unreleased" not in client.get(link).text
    client.force_login(user)
    assert client.post(f"{link}revoke/").status_code == 404
    client.force_login(other_user)
    client.post(f"{link}revoke/")
    assert client.get(link).status_code == 404


def test_staff_cannot_show_reviewers_what_is_not_theirs(admin_client, enter):
    hidden = enter("+", model="Secret", visibility="private")

    assert (
        "leave out: Secret" in admin_client.post(f"{PAGE}freeze/{naming(hidden)}", {"anonymous": "on"}).text
    )


def test_a_table_of_both_benchmarks_with_everything_compiles(client, upload, tmp_path):
    puzzles = load_edition(lamp=records("lamp"))
    flats = load_edition("spatialworld", procthor=records("procthor", 4))
    fields = {"model": "(r) [x] \\bad{ 5% & é_$", "input_price": 1, "output_price": 5}
    usage = {"input_tokens": 1000, "output_tokens": 200}
    entry = upload(puzzles, [row | usage for row in answers("lamp", right=7, wrong=3)], **fields)
    upload(flats, answers("procthor", right=1, wrong=3, count=4), **fields)
    query = naming(entry, also="spatialworld", show=",".join(EXTRAS))

    for name in ("table.tex", "table.bib"):
        (tmp_path / name).write_bytes(client.get(f"/tables/simverse/{name}{query}").content)
    ours, people, chance, *authors = csv.DictReader(
        io.StringIO(client.get(f"/tables/simverse/table.csv{query}").text)
    )

    figures = (
        "simverse_headline_pass_rate",
        "spatialworld_headline_pass_rate",
        "simverse_tokens",
        "simverse_cost",
    )
    assert [float(ours[name]) for name in figures] == [0.7, 0.25, 1200, 0.002]
    assert (people["model"], float(chance["lamp_pass_rate"]), len(authors)) == (
        "People",
        puzzles.tasks[0].chance,
        15,
    )
    assert authors[0]["spatialworld_headline_pass_rate"] == ""  # these four flats are not the paper's levels
    log = compile_paper(tmp_path)
    assert "Overfull" not in log
    assert "Warning--" not in log
    assert (tmp_path / "paper.bbl").read_text().count("bibitem") == 3


def test_an_entry_says_how_it_was_made(client, practice, upload):
    rows = [row | {"settings": {"temperature": 0, "history": None}} for row in answers("lamp", right=9)]

    page = client.get(upload(practice, rows, tools="none").get_absolute_url()).text

    assert "(9 of 10 levels). Its settings were: tools none; temperature 0. " in page
    assert "@misc{spatialarena," in page


def test_a_model_that_lacks_a_benchmark_stands_beside_those_that_match_it_on_the_other(client, upload):
    puzzles = load_edition(lamp=records("lamp"))
    for model in ("Both", "One"):
        upload(puzzles, answers("lamp", right=10), model=model)
    upload(
        load_edition("spatialworld", procthor=records("procthor", 4)),
        answers("procthor", right=4, count=4),
        model="both",
    )

    rows = client.get("/api/v1/editions/simverse/table/?also=spatialworld").json()["rows"]

    assert [row["group"] for row in rows] == [
        "SimVerse: Replayed here. SpatialWorld: Replayed here, reach 1 m"
    ] * 2
