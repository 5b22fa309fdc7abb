import pytest

from scoring import Status
from scoring.cube.cube2 import TASK
from scoring.drawing.svg import to_svg
from tests.scoring.cube.records import CUBE2, face, hostile_values

LEVEL = TASK.read(CUBE2)


def judged(directions):
    return LEVEL.judge({"directions": list(directions)})


@pytest.mark.parametrize("directions", ["E", [" e "], "NS" * 9 + "E"])
def test_any_route_to_the_target_passes(directions):
    verdict = judged(directions)
    assert (verdict.status, verdict.score) == (Status.PASSED, 1)
    assert verdict.detail == {"final_top": face("F", 180)}


@pytest.mark.parametrize(
    ("directions", "error", "words", "checks"),
    [
        ("NE", "rotation_mismatch_top_face", "F at 90°, but it should be at 180°.", [True, False]),
        (
            "SE",
            "rotation_mismatch_top_face",
            "if the faces’ numbers were measured on the flat net",
            [True, False],
        ),
        ("N", "pattern_mismatch_top_face", "is unknown, not F at 180°.", [False, False]),
        ("EW", "pattern_mismatch_top_face", "should have stopped after roll 1", [False, False]),
    ],
)
def test_a_miss_says_why(directions, error, words, checks):
    verdict = judged(directions)
    assert (verdict.status, verdict.score, verdict.errors) == (Status.FAILED, 0, [error])
    assert words in verdict.reason
    assert [met for _, met in LEVEL.page.checklist(verdict.detail)] == checks


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (["E"], "directions_missing_or_empty"),
        ({"directions": "E"}, "directions_missing_or_empty"),
        ({"directions": []}, "directions_missing_or_empty"),
        ({"directions": ["up"] * 21}, "directions_length_exceeds_max"),
        ({"directions": ["E", "up", None]}, "bad_direction_token_'up'"),
        ({"directions": [None]}, "bad_direction_token_None"),
        ({"directions": ["\u017f"]}, "bad_direction_token_'\u017f'"),
    ],
)
def test_the_first_fault_of_form_refuses_the_answer(answer, error):
    verdict = LEVEL.judge(answer)
    assert (verdict.status, verdict.score, verdict.errors) == (Status.INVALID_OUTPUT, 0, [error])


def test_hostile_tokens_get_a_short_printable_error():
    for value in hostile_values():
        verdict = judged([value])
        (error,) = verdict.errors
        assert error.startswith("bad_direction_token_")
        assert (error + verdict.reason).isprintable()
        assert len(error) <= 80


def test_the_solution_is_computed_and_the_stored_answer_reported():
    assert LEVEL.solution() == {"directions": ["E"]}
    assert [finding.kind for finding in LEVEL.audit()] == ["reference answer fails"]
    assert (LEVEL.facets()["shortest"], LEVEL.chance()) == ("1", 1 / 24)


def test_a_target_that_starts_on_top_still_takes_rolls():
    level = TASK.read(CUBE2 | {"targetTopFace": face("A", 360.0)})
    assert level.solution() == {"directions": ["N", "S"]}
    assert [finding.kind for finding in level.page.defects()] == ["solved at the start"]


def test_a_target_that_is_on_no_face_is_a_defect():
    level = TASK.read(CUBE2 | {"targetTopFace": face("B")})
    assert (level.solution(), level.chance()) == (None, 0)
    assert [finding.kind for finding in level.page.defects()] == ["no solution"]


def test_only_a_published_net_misleads():
    pictured = TASK.read(CUBE2 | {"imagePaths": {"initialNetImage": "../images/two/net.png"}})
    assert [file.path for file in pictured.media()] == ["images/two/net.png"]
    assert [finding.kind for finding in pictured.page.defects()] == ["published net misleads"]
    assert LEVEL.page.defects() == []


def test_public_fields_leave_out_how_the_target_was_picked():
    level = TASK.read(CUBE2 | {"targetTopFace": face("F", 180) | {"stepNumber": 1}, "rollSequence": ["E"]})
    assert list(level.page.public_fields()) == ["initialCube", "targetTopFace"]
    assert level.page.public_fields()["targetTopFace"] == face("F", 180)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"targetTopFace": face("?")}, "should be a pattern"),
        ({"targetTopFace": face(None)}, "should be a short name"),
        ({"initialCube": {"solutionFaces": []}}, "solutionFaces should be an object"),
        ({"initialCube": {"solutionFaces": {"TOP": "A"}}}, "TOP should be an object"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(fields, message):
    with pytest.raises(ValueError, match=message):
        TASK.read(CUBE2 | fields)


def test_the_net_is_drawn_to_fold_and_numbered_as_scored():
    svg = to_svg(LEVEL.pictures()[0].drawing)
    assert ">F, 90°<" in svg
    assert "rotate(180)" in svg


def test_a_drawn_answer_grows_with_its_route():
    short, long = (LEVEL.page.draw_answer({"directions": list(route)}) for route in ("E", "NE" * 10))
    assert "ends with F at 180° on top" in short.description
    assert long.height > short.height
