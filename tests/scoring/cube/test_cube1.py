import json

import pytest

from scoring import Status
from scoring.cube.cube1 import TASK
from scoring.drawing.png import to_png
from scoring.drawing.svg import to_svg
from tests.scoring.cube.records import CUBE1, GOLD, face, faces, hostile_values

LEVEL = TASK.read(CUBE1)


def judged(**changes):
    return LEVEL.judge({"faces": GOLD | changes})


def test_the_gold_follows_from_the_prints():
    withheld = TASK.read({key: value for key, value in CUBE1.items() if key != "answer"})
    assert withheld.solution() == {"faces": GOLD}
    assert LEVEL.audit() == []


def test_loose_but_readable_answers_pass():
    assert LEVEL.judge(GOLD).passed
    assert judged(BACK=face(7, " +450 "), RIGHT=face("K", -180.0), TOP={}, LEFT=face("?", 90)).passed


def test_each_wrong_face_is_named_and_the_rest_keep_their_score():
    verdict = judged(TOP=face("K"), RIGHT=face("K", 90), BACK=face("?"))
    assert (verdict.status, verdict.score) == (Status.FAILED, 0.5)
    assert verdict.errors == ["face_wrong_TOP", "face_wrong_BACK", "face_wrong_RIGHT"]
    assert "RIGHT should be turned by 180°, not 90°" in verdict.reason
    assert [met for _, met in LEVEL.page.checklist(verdict.detail)] == [False, True, True, False, True, False]


def test_an_answer_in_the_cube_frame_is_told_so():
    verdict = judged(RIGHT=face("K", 270), BACK=face("7", 270))
    assert verdict.score == 0.666667
    assert "BACK and RIGHT would be right too if measured standing upright" in verdict.reason


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (None, "faces_missing"),
        (GOLD | {"faces": []}, "faces_missing"),
        ({"TOP": face("?"), "bottom": face("?")}, "missing_face_BOTTOM"),
        (GOLD | {"FRONT": "?", "LEFT": None}, "bad_face_payload_FRONT"),
        *(
            (GOLD | {"TOP": face("?", rotation)}, "bad_face_payload_TOP")
            for rotation in (45, 180.9, False, "1_80", "90.0")
        ),
    ],
)
def test_the_first_fault_of_form_refuses_the_answer(answer, error):
    verdict = LEVEL.judge(answer)
    assert (verdict.status, verdict.score, verdict.errors) == (Status.INVALID_OUTPUT, 0, [error])


def test_any_pattern_is_a_wrong_face_that_can_be_drawn():
    for value in hostile_values():
        answer = GOLD | {"BACK": face(value)}
        verdict = LEVEL.judge(answer)
        assert verdict.errors == ["face_wrong_BACK"]
        assert verdict.reason.isprintable()
        assert len(verdict.reason) < 200
        assert "1 wrong face" in to_svg(LEVEL.page.draw_answer(answer))
        assert judged(BACK=face("7", value)).errors == ["bad_face_payload_BACK"]
    assert to_png(LEVEL.page.draw_answer(GOLD | {"BACK": face("\0\ud800上")})).startswith(b"\x89PNG")


def test_public_fields_hold_only_the_rolls_and_prints():
    flips = {"flipHorizontal": False, "flipVertical": True}
    assert TASK.read(CUBE1 | {"net_faces": ["secret"]}).page.public_fields() == {
        "roll_sequence": ["E", "N"],
        "observed_path_faces": [face("K") | flips, face("7") | flips],
    }


def test_the_gold_may_be_json_text():
    assert TASK.read(CUBE1 | {"answer": json.dumps({"faces": GOLD})}).judge(GOLD).passed


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"answer": {"faces": faces(RIGHT=face("K", 180))}}, "answer contradicts the prints"),
        (
            {"roll_sequence": list("NSN"), "observed_path_faces": [face("K"), face("7"), face("A")]},
            "prints contradict each other",
        ),
    ],
)
def test_the_audit_checks_the_gold_against_the_rolls(fields, kind):
    assert [finding.kind for finding in TASK.read(CUBE1 | fields).audit()] == [kind]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"roll_sequence": []}, "roll_sequence should be a list"),
        ({"roll_sequence": ["E", "up"]}, "a roll should be N, S, E or W, not 'up'"),
        ({"observed_path_faces": [face("K")]}, "one for each roll"),
        ({"observed_path_faces": [face("K"), face("7", 45)]}, "print 2 should be a multiple of 90"),
        ({"answer": {"faces": 3}}, "holds the six faces"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(fields, message):
    with pytest.raises(ValueError, match=message):
        TASK.read(CUBE1 | fields)


def test_prints_are_drawn_mirrored_with_their_numbers():
    svg = to_svg(LEVEL.pictures()[1].drawing)
    assert svg.count("scale(1 -1)") == 2
    assert ">K, 0°<" in svg
