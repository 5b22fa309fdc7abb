import pytest

from tasks_app.leaderboards.boards import Board
from tasks_app.play.models import Player
from tests.support.flats import FLATS
from tests.tasks_app.play.visitors import age
from tests.tasks_app.studies.recruits import make_study, recruit


@pytest.mark.usefixtures("plain_frames")
def test_a_participant_plays_an_episode_that_stays_off_the_board(client, user, flats):
    client.force_login(user)
    study = make_study(client, flats.versions.get(), level_sets=flats.pk, level_count=FLATS)
    person = recruit(study)
    attempt = person.next()
    url, golden = attempt.get_absolute_url(), attempt.level.problem.golden_actions
    assert "<episode-player" in person.get(url).text
    assert "map" not in person.send(f"{url}advance/", log=golden[:1]).json()
    assert person.send(f"{url}advance/", log=[]).status_code == 409
    assert person.get(f"{url}replay/").status_code == 404
    age(attempt, 20)
    person.send(f"{url}answer/", log=golden)
    attempt.refresh_from_db()
    assert attempt.passed
    assert person.get(f"{url}replay/").status_code == 404  # this study keeps its verdicts
    Player.objects.update(gets_feedback=True)
    assert f'<episode-replay src="{url}replay/"' in person.get(url).text
    assert [step["action"] for step in person.get(f"{url}replay/").json()["steps"]] == golden
    assert person.get(f"{url}replay/?step=1").json()["map"].startswith("<svg")
    assert client.get(f"{url}replay/").status_code == 404
    assert client.get(study.get_absolute_url()).status_code == 200
    assert Board(flats).human.attempts == 0
