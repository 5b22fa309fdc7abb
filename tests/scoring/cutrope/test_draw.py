"""Pictures, and the frames of a replay."""

import json
from itertools import accumulate, zip_longest

import pytest

from scoring.core.verdict import InvalidAnswerError
from scoring.cutrope.engine.entries import Kind
from scoring.drawing.png import to_png
from scoring.drawing.svg import to_svg
from tests.scoring.cutrope.records import CANDY, DROP, GRAB, STARS, TARGET, layout, level, start, thing

COLUMN = [
    Kind.PUMP,
    Kind.BOUNCER,
    Kind.SPIKES,
    Kind.STEAM_PIPE,
    Kind.GHOST,
    Kind.DISC,
    Kind.LANTERN,
    Kind.MOUSE_HOLE,
    Kind.BULB,
]
EVERYTHING = layout(
    CANDY,
    TARGET,
    *STARS,
    {**GRAB, "wheel": True},
    thing(Kind.GRAB, 40, 40, radius=20, moveLength=30),
    thing(Kind.GRAVITY_SWITCH, 300, 460),
    thing(Kind.CONVEYOR, 0, 460, length=80, width=20),
    thing(Kind.BUBBLE, 280, 40),
    thing(Kind.HAT, 280, 100, path="RW10", moveSpeed=20),
    *(thing(kind, 30, 100 + 40 * row, angle=0, size=1, litRadius=30) for row, kind in enumerate(COLUMN)),
)


def unpacked(track):
    def add(before, differences):
        return [a + b for a, b in zip_longest(before[: len(differences)], differences, fillvalue=0)]

    return list(accumulate(track, add))


def test_every_object_that_a_script_can_name_has_its_number():
    cover = level(EVERYTHING).page.cover()
    for label in (
        "R0",
        "R1",
        "B0",
        "P0",
        "H0",
        "BN0",
        "G0",
        "S0",
        "V0",
        "GH0",
        "RC0",
        "L0",
        "M0",
        "LB0",
        "CV0",
    ):
        assert f">{label}<" in to_svg(cover)
    assert to_png(cover).startswith(b"\x89PNG")


def test_the_stills_show_three_idle_seconds():
    pictures = level(layout(thing(Kind.CANDY, 220, 70), GRAB, TARGET)).pictures()
    assert [picture.name for picture in pictures] == ["start", "second-1", "second-2", "second-3"]
    assert len({str(picture.drawing.shapes) for picture in pictures}) == 4


def test_a_drawn_answer_marks_the_lines_that_fired():
    drawing = level(DROP).page.draw_answer(
        {"commands": "#\ncut_rope 0\ntap_mouse\ntap_mouse when candy_y > 600\ntap_mouse when candy_x < 0"}
    )
    picture = to_svg(drawing)
    assert [text in picture for text in (">line 2, 3<", ">line 4<", "line 5")] == [True, True, False]
    assert drawing.description == "The candy’s path, which collects 3 stars and reaches the target"


@pytest.mark.parametrize("show", ["draw_answer", "replay"])
def test_a_bad_script_is_not_shown(show):
    with pytest.raises(InvalidAnswerError):
        getattr(level(DROP).page, show)({"commands": "snip"})


def test_a_replay_is_the_run_that_was_judged():
    script = "# \x00\ncut_rope 0\ntap_mouse when candy_x < 0"
    replay = json.loads(json.dumps(level(EVERYTHING).replay({"commands": script})))
    verdict = level(EVERYTHING).judge({"commands": script})
    assert (replay["frames"], replay["ending"]) == (verdict.detail["frames"], verdict.detail["reason"])
    assert unpacked(replay["stars"])[-1][1] == verdict.detail["stars"]
    assert replay["commands"] == [
        {"line": 2, "started": 1, "finished": 1},
        {"line": 3, "started": None, "finished": None},
    ]
    heights = [round(world.candy.at[1]) for world in start(EVERYTHING, script).frames()]
    *moves, gone = unpacked(replay["candy"])
    assert [y for _, _, y in moves] == [heights[frame] for frame, _, _ in moves]
    assert gone == [replay["frames"] - 36]


def test_what_stands_still_is_sent_once():
    replay = level(DROP).replay({"commands": "# wait"})
    assert [len(track) for track in replay["layers"]["props"]] == [1] * 5
