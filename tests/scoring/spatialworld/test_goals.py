import pytest

from tests.scoring.spatialworld.records import FRIDGE_OPEN, OPEN_FRIDGE, make_level
from tests.scoring.spatialworld.scenes import staged


def thing(object_type, **fields):
    return {"objectType": object_type, **fields}


def at(x, z):
    return {"position": {"x": x, "y": 9, "z": z}}


def room(room_type, left, right):
    corners = [(left, 0), (right, 0), (right, 4), (left, 4)]
    return {"roomType": room_type, "floorPolygon": [{"x": x, "z": z} for x, z in corners]}


def judged(env, conditions, state, **changes):
    level = make_level(env, success_conditions=conditions, **changes)
    return level.judge({"actions": ["DONE"], "final_state": state})


ROOMS = [room("Kitchen", 0, 4), room("Bedroom", 3, 8)]
COFFEE = {"object_type": "Mug", "field": "isFilledWithLiquid", "liquid": "Coffee"}
CLEAN = {"object_type": "Mug", "state": "isDirty", "value": False}
HELD = {"object_type": "Mug", "state": "isPickedUp"}
IN_SINK = {"type": "object_in_receptacle", "object_type": "Mug", "receptacle_type": "Sink"}
NEAR = {"type": "agent_near_object", "object_type": "Mug", "distance": 5}
IN_BEDROOM = {"type": "agent_in_room", "room_type": "bedroom"}
MUG_IN_BEDROOM = {"type": "object_in_room", "object_type": "Mug", "room_type": "Bedroom"}
MUG_IN_SINK = thing("Mug", parentReceptacles=["Tray|1", "Sink|2|SinkBasin"])


@pytest.mark.parametrize(
    ("env", "condition", "state", "truth"),
    [
        (
            "ai2thor",
            CLEAN,
            {"objects": [thing("Mug", isDirty=True), thing("MugBroken", isDirty=False)]},
            True,
        ),
        ("ai2thor", CLEAN, {"objects": [thing("Mug")]}, False),
        ("ai2thor", CLEAN | {"object_type": "MugBroken"}, {"objects": [thing("Mug", isDirty=False)]}, False),
        ("ai2thor", COFFEE, {"objects": [thing("Mug", isFilledWithLiquid=True, fillLiquid="COFFEE")]}, True),
        ("ai2thor", COFFEE, {"objects": [thing("Mug", isFilledWithLiquid=True, fillLiquid=None)]}, False),
        ("ai2thor", HELD, {"objects": [thing("Mug", isPickedUp=True)]}, True),
        ("procthor", HELD, {"objects": [thing("Mug", isPickedUp=True)]}, False),
        ("procthor", HELD, {"inventoryObjects": [thing("Mug")]}, True),
        ("ai2thor", {"type": "object_in_hand"}, {"inventoryObjects": [thing("Pen")]}, True),
        ("ai2thor", IN_SINK, {"objects": [thing("Mug", parentReceptacles=None), MUG_IN_SINK]}, True),
        ("ai2thor", IN_SINK | {"receptacle_type": "SinkBasin"}, {"objects": [MUG_IN_SINK]}, False),
        ("ai2thor", IN_SINK | {"count": 2}, {"objects": [MUG_IN_SINK]}, False),
        ("ai2thor", IN_SINK | {"value": False}, {}, True),
        ("ai2thor", IN_SINK | {"value": False}, {"objects": [MUG_IN_SINK]}, False),
        ("procthor", NEAR, {"objects": [thing("Mug", **at(3, 4))], "agent": at(0, 0)}, True),
        ("procthor", NEAR, {"objects": [thing("Mug", **at(3, 4.01))], "agent": at(0, 0)}, False),
        ("ai2thor", NEAR, {"objects": [thing("Mug", **at(3, 4))], "agent": at(0, 0)}, False),
        ("procthor", NEAR, {"objects": [thing("Mug")], "agent": at(0, 0)}, None),
        ("procthor", NEAR, {"objects": [thing("Mug", **at(3, 4))]}, None),
        ("procthor", IN_BEDROOM, {"agent": at(4, 0), "rooms": ROOMS}, True),
        ("procthor", IN_BEDROOM, {"agent": at(8, 2), "rooms": ROOMS}, False),
        ("procthor", IN_BEDROOM, {"agent": at(3.5, 2), "rooms": ROOMS}, False),
        ("procthor", IN_BEDROOM, {"agent": at(5, 2)}, None),
        ("procthor", MUG_IN_BEDROOM, {"objects": [thing("Mug", **at(3.5, 2))], "rooms": ROOMS}, True),
        ("procthor", MUG_IN_BEDROOM | {"type": "object_not_in_room"}, {"rooms": ROOMS}, True),
        ("procthor", {"type": "object_in_receptacle", "value": False}, {}, False),
    ],
)
def test_a_thor_condition(env, condition, state, truth):
    verdict = judged(env, [condition], {"objects": [], **state})
    assert verdict.detail["conditions"] == [truth]
    assert verdict.status == {True: "passed", False: "failed", None: "unscorable"}[truth]


@pytest.mark.parametrize(
    ("logic", "conditions", "status"),
    [
        ("and", [FRIDGE_OPEN, CLEAN], "failed"),
        ("or", [FRIDGE_OPEN, CLEAN], "passed"),
        ("AND", [], "failed"),
        ("AND", [IN_BEDROOM, FRIDGE_OPEN], "unscorable"),
        ("AND", [IN_BEDROOM, CLEAN], "failed"),
        ("OR", [IN_BEDROOM, FRIDGE_OPEN], "passed"),
        ("OR", [IN_BEDROOM, CLEAN], "unscorable"),
    ],
)
def test_a_condition_that_cannot_be_judged_matters_only_if_it_would_decide(logic, conditions, status):
    assert judged("procthor", conditions, OPEN_FRIDGE, success_logic=logic).status == status


@pytest.mark.parametrize(
    ("state", "status"),
    [
        ({"agent": at(-1, -1)}, "passed"),
        ({"agent": at(5, 2)}, "failed"),
        ({"agent": at(-1, -1), "rooms": ROOMS}, "passed"),
        ({"agent": at(-1, -1), "rooms": "junk"}, "passed"),
        ({"agent": at(500, 2), "rooms": [room("Kitchen", 499, 501)]}, "failed"),
    ],
)
def test_the_rooms_of_the_loaded_house_decide(state, status):
    level = staged("procthor", success_conditions=[IN_BEDROOM | {"room_type": "Kitchen"}])
    assert level.judge({"actions": ["DONE"], "final_state": {"objects": [], **state}}).status == status


def test_a_state_cannot_move_the_furniture_of_the_loaded_house():
    level = staged("procthor", success_conditions=[{"type": "agent_near_object", "object_type": "Fridge"}])
    x, _, z = level.new_world().things["Fridge"].position

    def passes(agent, fridge):
        state = {"agent": agent, "objects": [thing("Fridge", **fridge)]}
        return level.judge({"actions": ["DONE"], "final_state": state}).passed

    assert not passes(at(500, 500), at(500, 500))
    assert passes(at(x, z - 0.9), at(500, 500))
    assert passes(at(x, z - 1.1), at(x, z - 0.2))  # a simulator's pivot need not be ours


def test_the_reason_names_what_is_missing():
    assert judged("ai2thor", [FRIDGE_OPEN, CLEAN, IN_SINK], OPEN_FRIDGE).reason == (
        "The episode ends with DONE at step 1, but it is not true that the mug is clean, "
        "nor that the mug is in or on the sink."
    )
    assert "lacks the house's rooms" in judged("procthor", [IN_BEDROOM], OPEN_FRIDGE).reason


@pytest.mark.parametrize(
    ("bound", "truths"),
    [({}, [True, True, True]), ({"mug": 2}, [True, False, False]), ({"mug": 3}, [False, True, True])],
)
def test_virtualhome_counts_only_the_instance_that_was_handled(bound, truths):
    names = ["character", "mug", "mug", "sink"]
    state = {
        "character_id": 1,
        "nodes": [{"id": number, "class_name": name, "states": []} for number, name in enumerate(names, 1)],
        "edges": [
            {"from_id": 1, "relation_type": "HOLDS_LH", "to_id": 2},
            {"from_id": 3, "relation_type": "ON", "to_id": 4},
        ],
        "bound_instances": bound,
    }
    conditions = [HELD, HELD | {"value": False}, IN_SINK | {"receptacle_type": "sink"}]
    conditions = [condition | {"object_type": "mug"} for condition in conditions]
    assert judged("virtualhome", conditions, state).detail["conditions"] == truths


@pytest.mark.parametrize(
    ("env", "position", "metres", "passed"),
    [
        ("carla", {"x": 100, "y": 211, "z": 80}, 0, True),
        ("carla", {"x": 100, "y": 207, "z": 0}, 3, True),
        ("carla", {"x": 105, "y": 216, "z": 0}, 5, False),
        ("embodiedcity", [0, 10, -7.25], 4.75, True),
        ("embodiedcity", [3, 10, -8], 5, False),
    ],
)
def test_distance_outdoors(env, position, metres, passed):
    verdict = make_level(env).judge({"actions": ["done"], "final_state": {"position": position}})
    assert (verdict.detail["distance_m"], verdict.passed) == (metres, passed)


def test_a_waypoint_allows_five_metres_by_default():
    goal = {"type": "distance_to_waypoint", "target_location": [3, 4, 50]}
    assert judged("carla", goal, {"position": {"x": 0, "y": 0}}).passed
    assert not judged("carla", goal, {"position": {"x": 0, "y": -0.01}}).passed


def test_a_corner_without_its_y_adds_nothing_to_the_goal():
    goal = {"type": "polygon_area", "target_polygon": [[0, 90, 0], [4, 90, 0], [4, 0.1], [0, 99, 0]]}
    assert not judged("carla", goal, {"position": {"x": 4, "y": 20}}).passed
    assert [found.kind for found in make_level("carla", success_conditions=goal).page.defects()] == [
        "malformed goal"
    ]


@pytest.mark.parametrize(
    ("env", "state", "cause"),
    [
        ("ai2thor", [], "must be an object"),
        ("ai2thor", {}, "objects should be a list"),
        ("ai2thor", {"objects": [{}]}, "objectType should be text"),
        ("ai2thor", {"objects": [thing("Mug", parentReceptacles="Sink")]}, "parentReceptacles should be"),
        ("ai2thor", {"objects": [thing("Mug")] * 2001}, "limit is 2,000"),
        ("procthor", {"objects": [], "rooms": ROOMS * 126}, "more than 1,000 corners"),
        ("procthor", {"objects": [], "agent": at(float("nan"), 0)}, "agent's position should give x and z"),
        ("virtualhome", {"nodes": [{"id": []}]}, "id should be a whole number"),
        ("carla", {"position": {"x": 1e308, "y": 1e308}}, "position should give x and y"),
        ("embodiedcity", {"position": [1, 2]}, "x, y and z"),
    ],
)
def test_a_malformed_state_is_invalid_and_says_where(env, state, cause):
    verdict = make_level(env).judge({"actions": ["done"], "final_state": state})
    assert (verdict.status, verdict.errors, verdict.evidence) == (
        "invalid_output",
        ["bad_state"],
        "state-checked",
    )
    assert cause in verdict.reason
