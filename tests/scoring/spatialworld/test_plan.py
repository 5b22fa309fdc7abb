import pytest

from scoring.spatialworld import floor_plan
from scoring.spatialworld.draw import MAP_HEIGHT
from scoring.spatialworld.world.house import House, Obstacle, Room
from scoring.spatialworld.world.plan import Bounds, cut_doorways
from scoring.spatialworld.world.thor import ThorWorld

WALL = ((0, 0), (0, 4))


@pytest.mark.parametrize(
    ("start", "end", "hidden"),
    [
        ((-1, 2), (1, 2), True),
        ((-1, 2), (0, 2), True),
        ((-1, 3), (1, 5), False),
        ((0, -1), (0, 5), False),
        ((1, 1), (1, 1), False),
    ],
    ids=["through", "onto", "past its end", "along", "nowhere"],
)
def test_a_wall_stops_a_line_that_does_more_than_graze_it(start, end, hidden):
    assert House(things=(), rooms=(), walls=(WALL,)).wall_between(start, end) is hidden


def test_a_house_without_walls_hides_nothing():
    assert not House(things=(), rooms=(), walls=()).wall_between((0, 0), (1, 1))


@pytest.mark.parametrize("outline", [((0, 2),), WALL, Bounds(-1, 0, 0, 4).corners])
def test_a_body_too_near_an_obstacle_may_only_move_away(outline):
    obstacle = Obstacle(outline)
    assert obstacle.blocks(((1, 2), (0.1, 2)))
    assert not obstacle.blocks(((1, 2), (0.2, 2)))
    assert not obstacle.blocks(((0.1, 2), (1, 2)))


def test_doorways_are_cut_from_the_walls_that_they_lie_along():
    walls = [WALL[::-1], ((3, 0), (3, 4)), ((0, 1), (0, 2))]
    assert list(cut_doorways(walls, [((0.05, 1), (0.05, 2))], 0.1)) == [
        ((0, 4), (0, 2)),
        ((0, 1), (0, 0)),
        ((3, 0), (3, 4)),
    ]
    assert list(cut_doorways([WALL], [], 0.1)) == [WALL]


def test_the_notch_of_a_room_is_outside_it():
    room = Room("Kitchen", ((0, 0), (4, 0), (4, 2), (2, 2), (2, 4), (0, 4)))
    house = House(things=(), rooms=(room,), walls=())
    assert [house.room_at(point) for point in [(1, 3), (3, 3)]] == [room, None]


def test_a_rooms_name_is_not_written_on_its_wall():
    bathroom = Room("Bathroom", ((0, 0), (12, 0), (12, 12), (6, 12), (6, 6), (0, 6)))
    kitchen = Room("Kitchen", Bounds(12, 0, 16, 12).corners)
    drawing = floor_plan.scene(ThorWorld(House(things=(), rooms=(bathroom, kitchen), walls=())))
    (name,) = (shape for shape in drawing.shapes if getattr(shape, "text", "") == "BATHROOM")
    assert name.at[1] > MAP_HEIGHT / 2
