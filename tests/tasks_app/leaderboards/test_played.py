"""Episodes played on our own frames, on the boards and pages that uploads use."""

import csv

import pytest
from django.urls import reverse

from scoring import InputError
from scoring.drawing.svg import to_svg
from tasks_app.leaderboards.boards import Board
from tasks_app.play import attempts, baseline
from tasks_app.play.models import Mode, Player
from tasks_app.submissions.models import Episode, Submission
from tests.support.factories import answers, load_edition, records
from tests.support.flats import FLATS, play, reset, seal

BOARD = "/leaderboards/practice/procthor/schematic/"
BOARD_DATA = "/api/v1/editions/practice/leaderboards/procthor/schematic/"
GIVE_UP = ["EndTask(FAIL)"]

pytestmark = pytest.mark.usefixtures("plain_frames")


def enter(api, flats, model, *, passes, tries=FLATS, visibility="public"):
    for number, level in enumerate(flats.levels.all()[:tries]):
        play(api, level, None if number < passes else GIVE_UP, model=model)
    Submission.objects.filter(model=model).update(visibility=visibility)
    return Submission.objects.get(model=model)


def text(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return response.text


def test_a_scripted_agent_appears_on_the_board_once_published(api, client, user, flats):
    entry = enter(api, flats, "Scripted", passes=1, visibility="private")
    assert "Scripted" not in text(client, BOARD)
    assert client.get(entry.get_absolute_url()).status_code == 404
    client.force_login(user)
    assert "Scripted" in text(client, "/submissions/")
    client.post(f"{entry.get_absolute_url()}publish/")
    client.logout()
    page = text(client, BOARD)
    assert all(part in page for part in ("Scripted", "25.0%", "Schematic, reach 1 m", flats.board_url))
    others = [
        flats.board_url,
        "/leaderboards/practice/",
        "/tables/practice/table.md",
        "/models/?name=scripted",
    ]
    for url in [
        *others,
        flats.levels.first().get_absolute_url(),
        f"/analysis/practice/procthor/?entry={entry.pk}",
    ]:
        assert "Scripted" in text(client, url), url
    Submission.objects.update(hidden_reason="Spam")
    assert "Scripted" not in text(client, BOARD)


def test_the_board_is_exported_without_private_entries(api, client, flats):
    entry = enter(api, flats, "=Scripted", passes=1)
    enter(api, flats, "Unpublished", passes=0, tries=1, visibility="private")
    data = client.get(BOARD_DATA).json()
    (row,) = data["entries"]
    assert (row["entry"], row["rank"], row["pass_rate"]) == (str(entry.pk), [1, 1], 1 / FLATS)
    assert (data["edition"], data["task"], data["human"]) == ("practice", "procthor", None)
    (cells,) = csv.DictReader(text(client, f"{BOARD}export.csv").splitlines())
    assert (cells["model"], cells["rank_best"], cells["licence"]) == ("'=Scripted", "1", data["licence"])


def test_a_sealed_boards_export_withholds_an_unfinished_entrys_figures(api, client, flats):
    enter(api, flats, "Part", passes=1, tries=1)
    seal(flats)
    (row,) = client.get(BOARD_DATA).json()["entries"]
    assert row["answered"] == 1
    assert {row[name] for name in ("passed", "pass_rate", "interval", "step_efficiency", "rank")} == {None}


def test_unfinished_and_untried_levels_count_nothing(api, flats):
    enter(api, flats, "Whole", passes=0)
    enter(api, flats, "Part", passes=1, tries=1)
    reset(api, flats.levels.last(), model="Part")
    (_, whole), (_, part) = Board(flats).entries
    assert (whole.run.submission.model, whole.rank, whole.run.scores.coverage) == ("Whole", (1, 1), 1)
    assert (part.rank, part.run.scores.pass_rate, part.run.scores.coverage) == (None, 1 / FLATS, 1 / FLATS)
    assert part.run.scores.step_efficiency == 1


def test_models_are_rated_on_the_levels_that_people_played(api, client, flats, flat, monkeypatch):
    monkeypatch.setattr(baseline, "MIN_ATTEMPTS", 5)
    for number in range(5):
        attempt = Player.objects.create().attempts.create(level=flat, level_set=flats, mode=Mode.BASELINE)
        attempts.submit(attempt, flat.problem.solution() if number else {"actions": GIVE_UP}, set())
    enter(api, flats, "Scripted", passes=1)
    board = Board(flats)
    assert (board.human.people, board.human.figures.rate, board.human.step_efficiency) == (
        5,
        pytest.approx(0.8),
        1,
    )
    assert board.entries[0][1].on_human_levels == pytest.approx(1)
    assert "80.0%" in text(client, BOARD)


def test_an_entrys_episodes_can_be_viewed_once_they_have_ended(api, client, flats, flat):
    entry = enter(api, flats, "Scripted", passes=1, tries=1)
    under_way = reset(api, flats.levels.last(), model="Scripted").json()
    url = reverse("submissions:episode", args=[Episode.objects.get(level=flat).pk])
    assert f"/results/procthor/{flat.slug}/" in text(client, entry.get_absolute_url())
    assert "<episode-replay" in text(client, url)
    assert [
        step["action"] for step in client.get(f"{url}replay/").json()["steps"]
    ] == flat.problem.golden_actions
    assert client.get(f"{url}replay/?step=0").json()["map"].startswith("<svg")
    for missing in (
        f"{url}replay/?step=999",
        f"{url}replay/?step=x",
        f"/episodes/{under_way['id']}/replay/?step=0",
    ):
        assert client.get(missing).status_code == 404


def test_a_sealed_edition_shows_only_the_figures_of_a_whole_task(api, client, flats, flat):
    seal(flats)
    entry = enter(api, flats, "Scripted", passes=1, tries=1)
    for url in (BOARD, entry.get_absolute_url()):
        assert "25.0%" not in text(client, url)
        assert "Passed" not in text(client, url)
    episode = reverse("submissions:episode", args=[Episode.objects.get().pk])
    assert {client.get(episode + part).status_code for part in ("", "replay/", "replay/?step=0")} == {404}
    enter(api, flats, "Scripted", passes=1)
    assert "25.0%" in text(client, BOARD)


def test_a_level_page_shows_its_plan_and_unless_sealed_its_golden_actions(client, flats, flat):
    plan, last = to_svg(flat.problem.page.cover()), flat.problem.golden_actions[-2]
    page = text(client, flat.get_absolute_url())
    assert all(part in page for part in (plan, last, "calibrated"))
    seal(flats)
    assert last not in text(client, flat.get_absolute_url())


def test_a_level_without_its_scene_tells_only_staff_how_to_add_it(client, admin_client):
    record = {key: value for key, value in records("procthor", FLATS)[0].items() if key != "own_scene"}
    level_set = load_edition("spatialworld", procthor=[record]).level_sets.get()
    level = level_set.levels.get()
    practice = level_set.url("play:practice", level.slug)
    for url in (level.get_absolute_url(), practice):
        assert "arena ingest FOLDER" in text(admin_client, url)
        assert "is not loaded" in text(client, url)
        assert "arena ingest" not in text(client, url)
    assert reset(client, level).json()["problems"][0]["message"].endswith("is not loaded.")
    assert level.problem.judge({"actions": ["EndTask(DONE)"]}).reason.endswith("is not loaded.")
    assert client.post(f"{practice}advance/", {"log": []}, content_type="application/json").status_code == 400
    for url in (level_set.url("play:start"), level_set.url("leaderboards:protocol", "schematic"), "/play/"):
        assert "practice only" in text(client, url).lower()


def test_an_uploads_frames_follow_its_visibility_and_reach(client, flats, flat, upload):
    golden = flat.problem.golden_actions
    rows = [{"task": "procthor", "id": flat.slug, "answer": {"actions": golden}}]

    def goal_met(**fields):
        submission = upload(flats.versions.get(), rows, **fields)
        url = reverse("submissions:replay", args=[submission.pk, "procthor", flat.slug])
        response = client.get(url, {"step": len(golden)})
        return all(met for _, met in response.json()["checklist"]) if response.status_code == 200 else None

    assert goal_met() is True
    assert goal_met(reach=0.1, model="Short arms") is False
    assert goal_met(visibility="private", model="Secret") is None


def played_rows(flats, **more):
    """As `arena run` writes them: it solves the first level, and gives up on the rest."""
    return [
        {
            "task": "procthor",
            "id": level.slug,
            "protocol": "schematic",
            "answer": {"actions": GIVE_UP if level.position else level.problem.golden_actions},
            "transcript": [{"reply": "A thought of mine", "action": "Rotate(left)"}],
            **more,
        }
        for level in flats.levels.all()
    ]


def test_an_upload_is_filed_by_how_it_was_played(api, client, flats, flat, upload):
    version = flats.versions.get()
    through_the_api = enter(api, flats, "Through the API", passes=2)
    played = upload(version, played_rows(flats, settings={"history": 8}), model="Played")
    upload(version, played_rows(flats, reach=1.5), model="Far")
    listed = upload(version, [{"id": row["id"], "answer": row["answer"]} for row in played_rows(flats)])

    entries = client.get(BOARD_DATA.removesuffix("schematic/")).json()["entries"]

    assert [(each["model"], each["table"], each["reach"]) for each in entries] == [
        ("Test model", "replayed", 1),
        ("Through the API", "schematic", 1),
        ("Played", "schematic", 1),
        ("Far", "schematic", 1.5),
    ]
    assert client.get(BOARD_DATA).json()["entries"] == entries[1:]
    assert played.settings == {"history": 8}
    assert "A thought of mine" in text(client, f"{played.get_absolute_url()}results/procthor/{flat.slug}/")
    compared = {"entry": [through_the_api.pk, played.pk, listed.pk]}
    pairs = client.get("/compare/practice/procthor/export.json", compared).json()["pairs"]
    assert [pair["gap"] and pair["gap"]["difference"] for pair in pairs] == [0.25, None, None]


@pytest.mark.parametrize(
    ("change", "cause"), [({"protocol": None, "transcript": None}, "two entries"), ({"reach": 2}, "in reach")]
)
def test_an_upload_cannot_mix_protocols(flats, upload, change, cause):
    first, *rest = played_rows(flats, reach=1)

    with pytest.raises(InputError, match=cause):
        upload(flats.versions.get(), [first | change, *rest])


def test_only_levels_that_are_fair_to_play_count(api, client, flats):
    flats.levels.filter(position__gte=2).update(for_baseline=False)
    enter(api, flats, "Scripted", passes=3)

    (row,) = client.get(BOARD_DATA).json()["entries"]

    assert [row[key] for key in ("passed", "total", "rank")] == [2, 2, [1, 1]]
    assert sum(split["total"] for split in row["splits"].values()) == 2


def test_a_model_has_a_row_for_each_way_that_it_met_the_scenes(api, client, flats, upload):
    rows = [{"id": row["id"], "answer": row["answer"]} for row in played_rows(flats)]
    upload(flats.versions.get(), rows + answers("lamp", right=10), model="scripted")
    enter(api, flats, "Scripted", passes=2)

    rows = client.get("/api/v1/editions/practice/overview/").json()["entries"]

    assert [(row["table"], row["score"]) for row in rows] == [("replayed", 0.625), ("schematic", 0.75)]
