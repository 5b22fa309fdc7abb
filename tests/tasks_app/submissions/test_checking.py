"""What the site says of files before it stores them, and that it then does the same."""

import html
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import scoring
from spatial_arena.submit import _findings
from tasks_app.catalog.models import Edition, LevelSet, Subset
from tasks_app.submissions.models import Prediction, Submission
from tests.reference import reference_lines, reference_path
from tests.scoring.predictions.samples import episode
from tests.scoring.predictions.uploads import zipped
from tests.scoring.spatialworld.records import make_level
from tests.support.factories import answers, json_lines, load_edition, records, run_jobs

pytestmark = pytest.mark.django_db

LIST = "/api/v1/submissions/"
ENTRY = {"model": "M", "visibility": "public"}
HTMX = {"HX-Request": "true"}


def file(content, name="p.jsonl"):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else json_lines(content))


@pytest.fixture
def page(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def simverse(practice):
    return load_edition(lamp=[record | {"id": f"lamp-{n:03}"} for n, record in enumerate(records("lamp"))])


def test_the_edition_is_told_from_the_ids(page, api, simverse):
    rows = answers("lamp", right=3)
    page.post("/submit/", ENTRY | {"file": file(rows)})
    refused = api.post(LIST, ENTRY | {"file": file(rows), "edition": "simverse"}).json()

    assert Submission.objects.get().version.edition.slug == "practice"
    assert [each["message"] for each in refused["problems"]] == [
        "These files answer levels of Practice, not of SimVerse."
    ]


def test_numbers_do_not_tell_the_edition(page, simverse):
    numbered = page.post("/submit/", ENTRY | {"file": file([{"index": 2, "reply": "No"}]), "task": "lamp"})

    assert "do not show their edition" in numbered.text
    assert not Submission.objects.exists()


def test_a_check_shows_the_paths_and_a_row_as_text(page, practice):
    rows = [{"meta": {"id": "lamp-p002"}, "out": [{"text": '<b>So</b> FINAL_JSON: {"actions": [7]}'}]}]
    shown = page.post("/submit/", ENTRY | {"file": file(rows), "dry_run": "on"}, headers=HTMX).text

    assert "<b>" not in shown
    for part in (
        "<code>meta.id</code>",
        "<code>out[].text</code>",
        "lamp-p002",
        '<pre>{"actions": [7]}</pre>',
    ):
        assert part in html.unescape(shown)


def test_a_check_counts_the_entrys_own_answers(api, practice, upload):
    rows = answers("lamp", right=10)
    entry = upload(practice, [*rows[:5], {"id": "lamp-p006", "error": "timeout"}])

    def check(rows):
        fields = {"file": file(rows), "edition": "practice", "submission": entry.pk}
        return api.post(f"{LIST}check/", fields).json()

    report = check(rows[4:9])
    assert [report["tasks"]["lamp"][key] for key in ("answered", "ranked", "repeated")] == [9, True, 0]
    assert (report["replaced"], report["dropped"]) == (1, {"The entry already has this answer.": 1})
    assert "already has every answer" in check(rows[:2])["problems"][0]["message"]


def test_a_suspect_episode_is_foretold_named_and_replaced_by_its_rerun(page, upload):
    levels = [make_level("procthor", level_id=name).record for name in ("procthor001", "procthor002")]
    actions = ["OpenObject(Fridge)", "EndTask(DONE)"]
    version = load_edition("spatialworld", procthor=levels)
    entry = upload(version, [{"id": "procthor002", "actions": actions, "success": True}])
    address = f"/submissions/{entry.pk}/"

    def add(log, **fields):
        logs = file(zipped({"run/procthor001/episode.json": log}), "logs.zip")
        response = page.post(f"{address}add/", {"file": logs, **fields})
        run_jobs()
        entry.refresh_from_db()
        return response.text

    suspect = episode(actions, False, "Reached maximum step limit (14 steps)")
    foretold = add(suspect, dry_run="on")
    assert ("make this entry private" in foretold, "procthor001" in foretold, entry.is_public) == (True,) * 3

    add(suspect)
    filtered = page.get(entry.runs.get().get_absolute_url(), {"kind": "suspect"}).context["page"]
    assert (entry.is_public, [each.prediction.level.slug for each in filtered]) == (False, ["procthor001"])

    add(episode(actions, True))
    assert (entry.suspects, Prediction.objects.count()) == ({}, 2)
    assert entry.runs.get().tally.scores.summary()["passed"] == 2


def test_an_expired_sign_in_does_not_send_a_script_away(client, practice, upload):
    entry = upload(practice, answers("lamp", right=1))
    for address in ("/submit/", f"/submissions/{entry.pk}/add/"):
        assert client.post(address, headers=HTMX).status_code == 401
        assert "login" in client.post(address).url


def test_awkward_files_have_their_right_outcome_by_page_and_api(page, api):
    wanted = {"simverse": ["lamp", "cube1", "cube2"], "spatialworld": ["ai2thor"]}
    for name, tasks in wanted.items():
        data = scoring.load(reference_path(f"data/{name}"))
        levels = {task: [level.record for level in data[task].values()] for task in tasks}
        load_edition(
            name, **{task: found if task == "ai2thor" else found[:20] for task, found in levels.items()}
        )
    for case in reference_lines("data/awkward-files/cases.jsonl"):
        content = reference_path(f"data/awkward-files/{case['file']}").read_bytes()
        names = (flag.removeprefix("--").replace("-", "_") for flag in case["args"][::2])
        fields = ENTRY | dict(zip(names, case["args"][1::2], strict=True))
        for client, address, edition in ((page, "/submit/", ""), (api, LIST, case["data"])):
            response = client.post(
                address, fields | {"edition": edition, "file": file(content, case["file"])}
            )
            run_jobs()
            if response.status_code not in (202, 302):
                word = case.get("refusal_names") or case.get("or_refusal_names") or pytest.fail(case["file"])
                said = str(response.context["problems"]) if client is page else response.text
                assert word in said.replace(case["file"], "").lower(), case["file"]
                continue
            entry = Submission.objects.latest("created_at")
            tasks = api.get(f"{LIST}{entry.pk}/").json()["tasks"]
            scores = {task: {key: tasks[task][key] for key in ("passed", "answered")} for task in tasks}
            assert scores == case["expect"], case["file"]
            states = Prediction.objects.filter(run__submission=entry).values_list("state", flat=True)
            assert Counter(case.get("states")) <= Counter(states)


def test_a_file_that_covers_lite_is_told_so_and_its_entry_links_that_board(page, api):
    load_edition("wide", lamp=records("lamp", 30))
    rows = [{"id": slug, "reply": "No idea."} for slug in Subset.lite().ids_in(LevelSet.objects.get())]

    def check(rows):
        return api.post(f"{LIST}check/", {"file": file(rows), "edition": "wide"}).json()

    def entry_page(rows):
        sent = page.post("/submit/", ENTRY | {"file": file(rows)})
        run_jobs()
        return page.get(sent.url).text

    report = check(rows[:18])
    assert report["tasks"]["lamp"]["lite"] == {"levels": 20, "detectable_gap": pytest.approx(0.28, abs=1e-3)}
    assert check(rows[:17])["tasks"]["lamp"]["lite"] is None
    shown = page.post("/submit/", ENTRY | {"file": file(rows), "dry_run": "on"}, headers=HTMX).text
    sentence = "Its 20 levels can tell apart models that differ by about 28 points"
    assert sentence in shown
    assert sentence in _findings(report)
    link = 'href="/leaderboards/wide/lamp/?subset=lite"'
    assert link in entry_page(rows)
    assert link not in entry_page(rows[:17])
    Edition.objects.update(sealed=True)
    assert check(rows)["tasks"]["lamp"]["lite"] is None
