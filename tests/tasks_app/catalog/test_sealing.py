import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

import scoring
from tasks_app.catalog.models import Edition, Level
from tasks_app.catalog.selectors import find_version
from tasks_app.submissions.models import CountedRun, Submission
from tests.support.factories import answers, json_lines, load_edition, records

pytestmark = pytest.mark.django_db

PASSING_DETAILS = re.compile(r"[a-zA-Z0-9]{64}|\d\d:\d\d[:.\d]*|/files/\d+/|now|\S+\sseconds? ago")
"""Tokens, times and ids, which differ from one upload to the next."""


def arena(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def generate(name, *options, tasks=("lamp",)):
    return arena("generate", name, "--count", 2, *(f"--task={task}" for task in tasks), *options)


def solutions(name):
    levels = Level.objects.filter(level_set__edition__slug=name)
    return [{"id": level.slug, "answer": level.problem.solution()} for level in levels]


def test_each_edition_has_its_own_levels_unless_it_is_given_a_seed():
    for name, options in {"a": [], "b": [], "c": ["--seed=same"], "d": ["--seed=same"]}.items():
        generate(name, *options)
    a, b, c, d = (Level.objects.get(slug=f"lamp-{name}-001").record["target"] for name in "abcd")

    assert a != b
    assert c == d


def test_generating_never_prints_the_seed():
    output = generate("spring", "--sealed")

    assert len(seed := Edition.objects.get().seed) == 32
    assert seed not in output


@pytest.mark.parametrize(("name", "cause"), [("spring", "already an edition"), ("simverse", "kept for")])
def test_a_name_that_is_taken(name, cause):
    generate("spring")

    with pytest.raises(CommandError, match=cause):
        generate(name)


def test_the_daily_quota(api):
    generate("spring", "--sealed")

    def send(rows, route=""):
        fields = {"file": SimpleUploadedFile("p.jsonl", json_lines(rows)), "edition": "spring", "model": "M"}
        return api.post(f"/api/v1/submissions/{route}", fields)

    assert send([{"id": "nope", "reply": ""}]).status_code == 400
    assert send(solutions("spring"), "check/").status_code == 200
    first, second = (send(solutions("spring")).json()["id"] for _ in range(2))
    api.delete(f"/api/v1/submissions/{first}/")
    assert "2 uploads a day" in send(solutions("spring")).json()["problems"][0]["message"]
    Submission.objects.filter(pk=second).update(state="failed", failure="Ours.")
    assert [send(solutions("spring")).status_code for _ in range(2)] == [202, 400]


def test_closing_exports_a_dataset_and_shows_what_was_hidden(client, upload, tmp_path):
    generate("spring", "--sealed", tasks=("voi", "cube1", "cube2", "lamp", "procthor"))
    rows = solutions("spring")
    results = f"/api/v1/submissions/{upload(find_version('spring'), rows).pk}/results/"
    assert client.get(results).json()["count"] == 0
    assert client.get("/api/v1/editions/spring/leaderboards/lamp/").json()["entries"][0]["splits"] == {}

    arena("close", "spring", "--to", tmp_path / "spring")

    assert client.get(results).json()["count"] == 10
    assert client.get("/api/v1/editions/spring/leaderboards/lamp/").json()["entries"][0]["splits"]
    assert json.loads((tmp_path / "spring/edition.json").read_text())["seed"] == Edition.objects.get().seed
    data = scoring.load(tmp_path / "spring")
    levels = {level.id: level for task in data.values() for level in task.values()}
    assert all(levels[row["id"]].judge(row["answer"]).passed for row in rows)
    for level in (level for level in levels.values() if not level.stepwise):
        found = [media.name for media in level.media() if data.find_media(level, media)]
        assert found == [picture.name for picture in level.pictures()]


def test_an_export_that_cannot_be_written_leaves_the_edition_sealed(tmp_path):
    generate("spring", "--sealed")
    (tmp_path / "precious").touch()

    with pytest.raises(CommandError, match="not an empty folder"):
        arena("close", "spring", "--to", tmp_path)

    assert Edition.objects.get().sealed


def test_only_staff_run_studies_on_sealed_levels(client, user):
    generate("spring", "--sealed")
    box = f'name="level_sets" value="{Level.objects.first().level_set_id}"'
    client.force_login(user)
    assert box not in client.get("/studies/new/").text

    user.is_staff = True
    user.save()

    assert box in client.get("/studies/new/").text


def test_a_sealed_flats_plan_is_not_shown(client):
    generate("spring", "--sealed", tasks=["procthor"])
    level = Level.objects.first()
    picture = f"{level.get_absolute_url()}pictures/{level.problem.pictures()[0].name}.png"
    pages = ["/", level.level_set.get_absolute_url(), level.get_absolute_url()]

    assert client.get(picture).status_code == 404
    assert not any("<svg xmlns" in client.get(page).text for page in pages)
    Edition.objects.update(sealed=False)
    assert client.get(picture).status_code == 200
    assert all("<svg xmlns" in client.get(page).text for page in pages)


@pytest.fixture
def sealed():
    version = load_edition("spring", cube1=records("cube1"))
    Edition.objects.update(sealed=True, daily_quota=10)
    return find_version(version.edition.slug)


def solving(places, *, misses="no answer"):
    """A row for each level. The others are unreadable, or nearly right, which earns partial credit."""
    rows = answers("cube1", right=10)
    for row in (row for place, row in enumerate(rows) if place not in places):
        if misses == "no answer":
            row["answer"] = None
        else:
            faces = row["answer"]["faces"]
            faces["TOP"] = faces["TOP"] | {"patternId": "nothing"}
    return rows


def test_uploads_with_as_many_passes_look_the_same_in_every_figure(client, user, sealed, upload):
    rival = upload(sealed, solving(range(7)), model="Rival")
    client.force_login(user)

    def everything(rows, visibility):
        entry = upload(sealed, rows, visibility=visibility)
        both = f"?entry={entry.pk}&entry={rival.pk}"
        addresses = [
            *("/submissions/", entry.get_absolute_url(), f"/api/v1/submissions/{entry.pk}/"),
            *(
                "/leaderboards/spring/",
                "/leaderboards/spring/cube1/",
                "/leaderboards/spring/cube1/export.csv",
            ),
            *(f"/compare/spring/cube1/export.json{both}", f"/analysis/spring/cube1/{both}"),
            *(f"/tables/spring/table.csv{both}", "/models/?name=Test model"),
        ]
        pages = [client.get(address).text.replace(str(entry.pk), "ID") for address in addresses]
        CountedRun.objects.filter(run__submission=entry).delete()
        entry.delete()
        return [PASSING_DETAILS.sub("", page) for page in pages]

    for visibility in ("public", "private"):
        inside_the_rivals = everything(solving([0]), visibility)
        claiming = [row | {"passed": True} for row in solving([9], misses="nearly right")]
        assert everything(claiming, visibility) == inside_the_rivals


def test_a_sealed_edition_takes_one_answer_a_level(api, sealed, upload):
    def send(route, rows):
        fields = {"file": SimpleUploadedFile("p.jsonl", json_lines(rows)), "edition": "spring", "model": "M"}
        return api.post(f"/api/v1/submissions/{route}", fields).json()["problems"][0]["message"]

    twice = [*solving([0]), solving([])[0]]

    assert "one answer a level" in send("", twice)
    assert "one answer a level" in send("check/", twice)
    assert "one answer a level" in send(f"{upload(sealed, twice[:1]).pk}/files/", twice[-1:])


def test_an_answer_marked_as_a_failed_request_tells_nothing(sealed, upload):
    rows = [row | {"state": "error"} for row in solving([0, 1])]

    scores = upload(sealed, rows).runs.get().scores

    assert (scores.answered, scores.passed) == (0, 0)
