import pytest

from tasks_app.schematic.board import Board
from tests.tasks_app.play.visitors import age
from tests.tasks_app.schematic.flats import FLATS
from tests.tasks_app.studies.recruits import make_study, recruit


@pytest.mark.usefixtures("plain_frames")
def test_a_participant_plays_an_episode_that_stays_off_the_board(client, user, flats):
    client.force_login(user)
    study = make_study(client, flats.versions.get(), level_set=flats.pk, level_count=FLATS)
    person = recruit(study)
    attempt = person.next()
    url, golden = attempt.get_absolute_url(), attempt.level.problem.golden_actions
    assert "<episode-player" in person.get(url).text
    assert "map" not in person.send(f"{url}advance/", log=golden[:1]).json()
    assert person.send(f"{url}advance/", log=[]).status_code == 409
    age(attempt, 20)
    person.send(f"{url}answer/", log=golden)
    attempt.refresh_from_db()
    assert attempt.passed
    assert client.get(study.get_absolute_url()).status_code == 200
    assert Board(flats).human.attempts == 0
