import io
from itertools import product

import pytest
from PIL import Image, ImageColor

from scoring.drawing import PALETTE, Polygon
from scoring.drawing.png import to_png
from scoring.drawing.svg import to_svg
from scoring.voi import TASK
from scoring.voi.draw import board_view
from scoring.voi.pieces import ANGLES, moved
from tests.scoring.voi.records import BAR, HALF_SQUARE, SQUARE, answer, level, place, record


def test_nothing_public_tells_how_the_target_was_cut():
    shapes, meta = [SQUARE, HALF_SQUARE], {"requiredShapeCount": 2}
    whole = level(shapes, [SQUARE], meta=meta)
    cut = level(shapes, [HALF_SQUARE, [(2, 2), (0, 2), (2, 0)], BAR, BAR], meta=meta | {"seed": 7})
    assert cut.page.public_fields() == whole.page.public_fields()
    assert cut.page.public_fields()["silhouette"] == [[[0, 0], [2, 0], [2, 2], [0, 2]]]
    assert (cut.pictures(), cut.page.cover()) == (whole.pictures(), whole.page.cover())


def test_floats_and_reordered_vertices_are_read():
    inventory = {"S1": {"V3": [2.0, 2.0], "V1": [0.0, 0.0], "V10": [0.0, 2.0], "V2": [2.0, 0.0]}}
    assert level([], [SQUARE], inventory=inventory, gridSize=6.0, novel=1).judge(answer(place())).passed


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"gridSize": 10**6}, "gridSize should be from 1 to 32"),
        ({"inventory": {}}, "inventory should be an object"),
        ({"inventory": {"a piece": {}}}, "keys such as"),
        ({"inventory": {"S1": {"V1": [0, 0]}}}, "S1 should have at least three vertices"),
        ({"target": []}, "target should be a list"),
        ({"target": [{"polygon": [[0, 0], [1, 0], [0.5, 1]]}]}, "should be a whole number"),
        ({"meta": {"requiredShapeCount": 2}}, "requiredShapeCount should be from 1 to 1"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(fields, message):
    with pytest.raises(ValueError, match=message):
        TASK.read(record([SQUARE], [SQUARE]) | fields)


def test_media_come_target_first_from_either_field():
    assets = {"shapes": {"S2": "../images/b.png", "S1": "../images/a.png"}, "target": "../images/t.png"}
    pictured = level([SQUARE, BAR], [SQUARE], imageAssets=assets)
    assert [file.path for file in pictured.media()] == ["images/t.png", "images/a.png", "images/b.png"]
    assert [file.name for file in pictured.media()] == [picture.name for picture in pictured.pictures()]


def test_a_wrong_stored_answer_is_reported_and_a_solution_is_found():
    mistaken = level([SQUARE, BAR], [SQUARE, BAR], answer=answer(place()))
    assert [finding.kind for finding in mistaken.audit()] == ["reference answer fails"]
    assert mistaken.judge(mistaken.solution()).passed


def test_a_level_with_no_solution_shows_its_target_as_what_was_wanted():
    hopeless = level([BAR], [SQUARE])
    assert hopeless.solution() is None
    assert hopeless.page.draw_wanted() == hopeless.pictures()[0].drawing


def test_chance_is_the_share_of_random_guesses_that_pass():
    small = level(
        [HALF_SQUARE, HALF_SQUARE], [moved(SQUARE, 1, 0)], gridSize=3, meta={"requiredShapeCount": 2}
    )
    corner_of = {0: (0, 0), 90: (0, 2), 180: (2, 2), 270: (2, 0)}
    spots = [
        (angle, (corner_of[angle][0] + x, corner_of[angle][1] + y))
        for angle, x, y in product(ANGLES, (0, 1), (0, 1))
    ]
    passes = [
        small.judge(answer(place("S1", one[0], grid=one[1]), place("S2", other[0], grid=other[1]))).passed
        for one, other in product(spots, spots)
    ]
    assert small.chance() == sum(passes) / len(passes) > 0


def test_a_drawn_answer_marks_what_is_right_missing_and_extra():
    drawing = level([SQUARE], [SQUARE]).page.draw_answer(answer(place(grid=(1, 0))))
    image = Image.open(io.BytesIO(to_png(drawing)))
    for column, colour in enumerate(["yellow", "ink", "bad", "tile"]):
        x, y = board_view(6).pixel(column + 0.5, 1.5)
        _, commonest = max(image.crop((x - 12, y - 12, x + 12, y + 12)).getcolors(1000))
        assert commonest == ImageColor.getrgb(PALETTE[colour])


def test_a_piece_off_the_board_is_named():
    assert "Off the board: S1" in to_svg(
        level([SQUARE], [SQUARE]).page.draw_answer(answer(place(grid=(10**400, 0))))
    )


def test_a_piece_is_framed_alike_wherever_its_vertices_start():
    def drawn_outline(shape):
        shapes = level([shape], [SQUARE]).pictures()[1].drawing.shapes
        return next(shape.points for shape in shapes if isinstance(shape, Polygon))

    assert drawn_outline(moved(BAR, -2, -1)) == drawn_outline(BAR)
