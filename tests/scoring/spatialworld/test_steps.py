import pytest

import scoring
from scoring.core.verdict import InvalidAnswerError
from scoring.spatialworld.play.steps import INDOOR_PLAY as PLAY
from tests.support.factories import records

TASK = scoring.TASKS["procthor"]
TURN = "Rotate(left)"


@pytest.fixture
def record():
    return records("procthor", 4)[0]


def test_only_practice_adds_to_what_a_model_is_told(record):
    level = TASK.read(record)
    baseline, practice = (PLAY.steps.view(level, [TURN], mode) for mode in (False, True))
    assert baseline.items() >= level.observe([TURN]).as_record().items()
    assert set(practice) - set(baseline) == {"map", "checklist"}


def test_an_answer_leaves_out_what_was_not_taken(record):
    log = ["nonsense", TURN, None, {"watch": 1}, "EndTask(DONE)", TURN]
    assert PLAY.steps.answer(TASK.read(record), log) == {"actions": [TURN, "EndTask(DONE)"]}


def test_a_replay_stops_where_the_episode_does(record):
    level, answer = TASK.read(record), {"actions": ["Pick(Piano)", "nonsense", TURN]}
    (step,) = level.page.replay(answer)["steps"]
    assert step["action"] == "Pick(Piano)"
    assert step["failure"]
    assert [bool(level.page.replay_step(answer, number)) for number in (-1, 0, 1, 2)] == [
        False,
        True,
        True,
        False,
    ]


def test_a_level_without_its_scene_says_so(record):
    del record["own_scene"]
    level = TASK.read(record)
    assert "is not loaded" in level.page.replay({"actions": [TURN]})["missing"]
    with pytest.raises(InvalidAnswerError) as refusal:
        PLAY.steps.view(level, [], True)
    assert "is not loaded" in refusal.value.verdict.reason
