import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import scoring
from scoring.spatialworld.play.episode import SceneEpisode
from tasks_app.play.models import Player
from tasks_app.submissions import episodes
from tasks_app.submissions.models import Episode, Submission, Turn
from tests.support.factories import run_jobs
from tests.support.flats import EPISODES, play, post, reset, seal, step

TURN, DONE = "Rotate(left)", "EndTask(DONE)"


def message(response, status):
    assert response.status_code == status
    return response.json()["problems"][0]["message"]


def test_anyone_can_practise_to_a_verdict(client, flat):
    first, *_, last = play(client, flat)
    assert first["frame"].startswith("data:image/jpeg;base64,")
    assert first["instruction"] in first["prompt"]["user"]
    assert (first["ended"], first["last"], first["counted"]) == (False, None, False)
    assert last["verdict"]["status"] == "passed"
    assert flat.problem.judge(last["answer"]).passed
    assert client.get(f"{EPISODES}{first['id']}/").json() == last
    assert not Submission.objects.exists()


def test_a_reply_that_holds_no_action_is_explained_and_free(client, flat):
    episode = reset(client, flat).json()
    for reply in ("Let me think.", "", "\0\ud800"):
        seen = step(client, episode, reply=reply).json()
        assert "does not parse" in seen["last"]["failure"]
    seen = step(client, episode, reply=f"Left. <ACTION>{TURN}</ACTION>").json()
    assert (seen["steps_used"], seen["step"], seen["last"]["failure"]) == (1, 4, None)


def test_endless_slips_end_the_episode(client, flat, monkeypatch):
    monkeypatch.setattr("scoring.core.episode.MAX_INVALID_ACTIONS", 2)
    seen = play(client, flat, [TURN, "hm", "hm"])
    assert [each["ended"] for each in seen] == [False, False, False, True]
    assert seen[-1]["verdict"]["status"] != "passed"


def test_a_retry_is_harmless_and_a_stray_step_is_refused(client, flat):
    episode = play(client, flat, [TURN])[-1]
    assert step(client, episode, action=TURN, step=0).json() == episode
    assert "has had 1" in message(step(client, episode, action=DONE, step=0), 409)
    assert "'step' is 5" in message(step(client, episode, action=TURN, step=5), 409)


def test_only_a_models_first_episode_exists(api, flat):
    under_way = play(api, flat, [TURN], model="Scripted")[-1]
    assert under_way["counted"]
    assert reset(api, flat, model="Scripted").json() == under_way
    ended = step(api, under_way, action=DONE).json()
    assert ended["verdict"]["status"] == "failed"
    assert play(api, flat, model="Scripted")[-1]["verdict"] == ended["verdict"]
    assert reset(api, flat, model="Another").json()["steps_used"] == 0


def test_a_counted_episode_never_holds_the_map_the_goal_or_the_golden_actions(api, flat):
    problem = flat.problem
    *under_way, ended = play(api, flat, [TURN, DONE], model="Scripted")
    allowed = {"id", "entry", "counted", "instruction", "prompt", "frame", "step", "last", "steps_used"}
    allowed |= {"budget", "agent", "may_act", "held", "moves", "objects", "ended"}
    allowed |= {"report", "history", "played_as", "pictures"}
    assert all(set(seen) == allowed for seen in under_way)
    assert set(ended) == allowed | {"verdict", "answer"}
    told = json.dumps([*under_way, ended])
    for secret in ("<svg", "success_conditions", "own_scene", json.dumps(problem.golden_actions)[1:-1]):
        assert secret not in told


def test_an_entry_is_private_until_it_is_published(api, client, other_user, flat):
    episode = reset(api, flat, model="Scripted").json()
    entry, url = f"/api/v1/submissions/{episode['entry']}/", f"{EPISODES}{episode['id']}/"
    client.force_login(other_user)
    assert client.get(url).status_code == client.get(entry).status_code == 404
    api.patch(entry, {"visibility": "public"}, content_type="application/json")
    assert client.get(url).status_code == 200
    assert "owner" in message(step(client, episode, action=DONE), 403)
    assert "owner" in message(client.delete(entry), 403)
    Submission.objects.update(hidden_reason="Spam")
    assert client.get(url).status_code == 404
    assert api.get("/api/v1/submissions/").json()["results"][0]["hidden_reason"] == "Spam"
    assert api.delete(entry).status_code == 204
    assert not Episode.objects.exists()


def test_episodes_go_with_their_owners_account(api, user, flat):
    reset(api, flat, model="Scripted")
    user.delete()
    assert not Episode.objects.exists()


def test_old_practice_is_dropped(client, flat):
    old = reset(client, flat).json()
    Episode.objects.update(started_at=Episode.objects.get().started_at - 2 * episodes.PRACTICE_KEPT)
    reset(client, flat)
    assert "no such episode" in message(step(client, old, action=TURN), 404)


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"id": "nowhere"}, 404, "no procthor level 'nowhere'"),
        ({"task": "lamp", "id": "lamp-p001"}, 400, "answered at once"),
        ({"model": "Scripted"}, 401, "API token"),
        ({"edition": ""}, 400, "edition"),
    ],
)
def test_a_bad_reset_names_its_cause(client, flat, fields, status, cause):
    asked = {"edition": "practice", "task": "procthor", "id": flat.slug} | fields
    assert cause in message(post(client, EPISODES, **asked), status)


def test_a_step_needs_one_of_action_and_reply(client, flat):
    episode = reset(client, flat).json()
    assert "either" in message(step(client, episode), 400)
    assert "either" in message(step(client, episode, action=TURN, reply=TURN), 400)


def test_a_sealed_edition_has_no_practice_and_tells_no_verdict(api, client, flats, flat):
    earlier = reset(client, flat).json()
    seal(flats)
    assert "sealed" in message(reset(client, flat), 403)
    assert step(client, earlier, action=TURN).status_code == 404
    last = play(api, flat, model="Scripted")[-1]
    assert last["ended"]
    assert not {"verdict", "answer"} & set(last)
    assert reset(api, flat, model="Second").status_code == 201
    assert "2 new models a day" in message(reset(api, flat, model="Third"), 429)


def test_a_model_is_one_submission_with_its_transcript_and_no_player(api, client, user, flats, flat):
    episode = reset(api, flat, model="Scripted", settings={"temperature": 0}).json()
    step(api, episode, reply=f" I <b>turn</b>\0. <ACTION>{TURN}</ACTION>", reasoning="Hm.", output_tokens=7)
    assert Turn.objects.values_list("reply", "action").get() == (
        f" I <b>turn</b>\0. <ACTION>{TURN}</ACTION>",
        TURN,
    )
    step(api, episode, action=DONE, output_tokens=2)
    assert reset(api, flats.levels.last(), model="SCRIPTED").json()["entry"] == episode["entry"]

    (entry,) = api.get("/api/v1/submissions/").json()["results"]

    assert [entry[key] for key in ("id", "origin", "protocol", "settings")] == [
        *(episode["entry"], "api", "schematic", {"temperature": 0})
    ]
    assert entry["tasks"]["procthor"] == {"passed": 0, "total": 4, "answered": 1, "mean_score": 0}
    assert (
        Submission.objects.get().runs.get().predictions.get().output_tokens,
        Player.objects.filter(user=None).count(),
    ) == (
        9,
        0,
    )
    client.force_login(user)
    page = client.get(f"/submissions/{entry['id']}/results/procthor/{flat.slug}/").text
    assert all(part in page for part in ("I &lt;b&gt;turn", "Hm.", "<episode-replay"))
    assert "1 episode is under way" in client.get(f"/entries/{entry['id']}/").text


def test_a_played_entry_takes_no_files_and_no_other_reach(api, flat):
    entry = f"/api/v1/submissions/{play(api, flat, model='Scripted')[0]['entry']}/"
    file = SimpleUploadedFile("p.jsonl", json.dumps({"id": "lamp-p001", "reply": ""}).encode())

    assert "takes no files" in message(api.post(f"{entry}files/", {"file": file}), 400)
    assert "at this reach" in message(api.patch(entry, {"reach": 2}, content_type="application/json"), 400)


@pytest.mark.usefixtures("plain_frames")
def test_a_step_does_not_replay_the_ones_before_it(client, flat, monkeypatch):
    taken, take = [], SceneEpisode._take
    monkeypatch.setattr(
        SceneEpisode, "_take", lambda self, action: taken.append(action) or take(self, action)
    )
    monkeypatch.setattr(episodes.transaction, "on_commit", lambda hold: hold())

    last = play(client, flat, [TURN] * 5)[-1]
    assert len(taken) == 5

    episodes._held.clear()  # as another process would meet it
    assert client.get(f"{EPISODES}{last['id']}/").json() == last


@pytest.mark.usefixtures("plain_frames")
def test_episodes_from_before_a_change_of_rules_are_judged_again(api, flats, monkeypatch):
    first, second, *_ = flats.levels.all()
    play(api, first, model="Scripted")
    monkeypatch.setitem(scoring.TASKS, "procthor", replace(scoring.TASKS["procthor"], rules_version=99))

    play(api, second, model="Scripted")
    run_jobs()

    run = Submission.objects.get(state="done").runs.get()
    assert (run.rules_version, run.scores.passed) == (99, 2)


def test_the_admin_tells_no_verdict_of_a_sealed_episode(api, admin_client, flats, flat):
    seal(flats)
    episode = play(api, flat, model="Scripted")[0]

    pages = [
        "/admin/play/attempt/",
        f"/admin/play/attempt/{episode['id']}/change/",
        f"/admin/submissions/submission/{episode['entry']}/change/",
    ]

    assert not any("Passed" in admin_client.get(page, follow=True).text for page in pages)


def test_turns_count_towards_an_accounts_room(api, flat, settings):
    settings.MAX_BYTES_PER_USER = 1800  # an episode is 1,000 bytes, and a turn a little over 500
    episode = reset(api, flat, model="M").json()
    assert step(api, episode, action=TURN).status_code == 200
    assert "Delete a submission" in message(step(api, episode, action=TURN), 400)
    assert Turn.objects.count() == 1
