from scoring.lamp import TASK
from scoring.lamp.play import preview, setup
from scoring.lamp.rules import write_answer
from tests.scoring.lamp.test_rules import LEVEL, RECORD


def test_the_setup_is_the_same_whatever_answer_the_record_holds():
    with_answer = TASK.read(RECORD | {"answer": write_answer([0, 90]), "legacy_answer": [0, 90]})

    assert setup(with_answer) == setup(LEVEL)
    assert setup(LEVEL)["angles"] == {"min": -180, "max": 180, "step": 5}


def test_the_preview_tells_of_the_light_and_of_each_blocked_rod_apart():
    touching = [{"rod": 1, "wall": "wall_1"}, {"rod": 2, "wall": "wall_1"}]

    assert preview(LEVEL, write_answer([90, 0])) == {"lit": True, "collisions": touching}
    assert preview(LEVEL, write_answer([0, 0])) == {"lit": False, "collisions": []}
