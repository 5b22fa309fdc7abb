from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.spatialworld.view import Rectangle
from scoring.spatialworld.view.labels import Layout

WISHES = st.tuples(st.integers(10, 150), st.integers(-50, 350), st.integers(-50, 250))


@settings(deadline=None, max_examples=40)
@given(st.lists(WISHES, max_size=40))
def test_tags_stay_inside_and_apart(wishes):
    layout = Layout(300, 200)
    boxes = list(filter(None, (layout.place((width, 19), (x, y)) for width, x, y in wishes)))
    assert all(box.left >= 0 and box.top >= 0 and box.right <= 300 and box.bottom <= 200 for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert len(boxes) >= min(len(wishes), 4)


def test_a_tag_stands_beside_a_small_object():
    small = Rectangle(140, 90, 160, 110)
    box = Layout(300, 200).place((60, 19), (150, 100), [small])
    assert not box.overlaps(small)
    assert box.overlaps(Rectangle(130, 80, 170, 120))


def test_a_tag_wider_than_the_picture_has_no_place():
    assert Layout(50, 50).place((60, 19), (25, 25)) is None
