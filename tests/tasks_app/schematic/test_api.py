import json

import pytest

from tasks_app.play.models import Attempt, Player
from tasks_app.schematic import episodes
from tasks_app.schematic.models import Entry
from tests.tasks_app.schematic.flats import EPISODES, play, post, reset, seal, step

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
    assert not Entry.objects.exists()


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
    allowed |= {"report", "history", "played_as"}
    assert all(set(seen) == allowed for seen in under_way)
    assert set(ended) == allowed | {"verdict", "answer"}
    told = json.dumps([*under_way, ended])
    for secret in ("<svg", "success_conditions", "own_scene", json.dumps(problem.golden_actions)[1:-1]):
        assert secret not in told


def test_an_entry_is_private_until_it_is_published(api, client, other_user, flat):
    episode = reset(api, flat, model="Scripted").json()
    entry, url = f"/api/v1/schematic-entries/{episode['entry']}/", f"{EPISODES}{episode['id']}/"
    client.force_login(other_user)
    assert client.get(url).status_code == client.get(entry).status_code == 404
    api.patch(entry, {"visibility": "public"}, content_type="application/json")
    assert client.get(url).status_code == 200
    assert "owner" in message(step(client, episode, action=DONE), 403)
    assert "owner" in message(client.delete(entry), 403)
    Entry.objects.update(hidden_reason="Spam")
    assert client.get(url).status_code == 404
    assert api.get("/api/v1/schematic-entries/").json()["results"][0]["hidden_reason"] == "Spam"
    assert api.delete(entry).status_code == 204
    assert not Attempt.objects.exists()


def test_episodes_go_with_their_owners_account(api, user, flat):
    reset(api, flat, model="Scripted")
    user.delete()
    assert not Player.objects.exists()


def test_old_practice_is_dropped(client, flat):
    old = reset(client, flat).json()
    Attempt.objects.update(started_at=Attempt.objects.get().started_at - 2 * episodes.PRACTICE_KEPT)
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
