"""The language: what it accepts, and in which frames its commands act."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.cutrope.engine.entries import Kind
from scoring.cutrope.script import BadScriptError, parse_script
from scoring.cutrope.script.actions import READERS
from tests.scoring.cutrope.records import CANDY, DROP, FAR_TARGET, GRAB, layout, level, start, thing, wait

EVERYWHERE = "candy_near 960,540,9999"


def fired(script, source=DROP):
    return start(source, script).finish().script.finished_in


@pytest.mark.parametrize(
    "line",
    [
        "cut_rope 3, 1 ,2",
        "\ufeffcut_rope\t4\xa0",
        "cut_rope " + "9" * 5000,
        "toggle_gravity as soon as you can",
        "pop_bubble 3rd",
        "move_grab 1 -Infinity 7px",
        "rotate_circle 2 AntiClockwise 1e3",
        "activate_pump 1 every 0.3 until (no_rope or rope_cut 2) when left_candy_x<-4.5",
        "tap_mouse when OBJ_NEAR Magic_Hat 1 ,2, 3 , 4 TIMES 2",
        "tap_mouse when " + "(no_rope and " * 100 + "no_rope" + ")" * 100,
    ],
    ids=lambda line: line[:40],
)
def test_odd_lines_that_are_valid(line):
    assert len(parse_script(line)) == 1


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("snip 0", "'snip' is not an action"),
        ("cut_rope 1 # now", "rope numbers"),
        ("cut_rope ٣", "rope numbers"),
        ("tap_ghost", "needs an object’s number"),
        ("pop_bubble B2", "'B2' is not an object’s number"),
        ("move_grab 1 left", "'left' is not a number"),
        ("move_grab 1", "and a position"),
        ("drag_conveyor 1", "and a distance"),
        ("rotate_wheel 1 inwards", "'inwards' is not a direction"),
        ("rotate_circle 0 cw Infinity", "too large"),
        ("activate_pump 1 twice", "the form is"),
        ("activate_pump 1 times 2 until no_rope", "cannot be used together"),
        ("activate_pump 1 every 2", "'every' needs"),
        ("activate_pump 1 times " + "9" * 400, "'times' is too large"),
        ("tap_mouse when candy_still for 0.0", "'for' must be above 0"),
        ("tap_mouse when candy_x <= 4", "is not a condition"),
        ("tap_mouse when obj_y target 0 > 4", "'target' is not a kind of object"),
        ("tap_mouse when no_rope) or (no_rope", "do not balance"),
        ("tap_mouse when " + "(" * 101 + "no_rope" + ")" * 101, "more than 100 deep"),
        ("cut_rope " + "0," * 5000, "at most 10,000 characters"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_line_is_named_with_its_fault(line, why):
    with pytest.raises(BadScriptError) as error:
        parse_script(f"// first\n\n{line}\ncut_rope 0")
    assert list(error.value.faults) == [3]
    assert why in error.value.faults[3]


def test_one_command_finishes_a_frame_and_a_blocked_one_holds_up_the_rest():
    assert fired("cut_rope 8\ntap_mouse\ntap_mouse when no_rope\ncut_rope 0") == [1, 2]


@pytest.mark.parametrize(
    ("condition", "frames"),
    [
        (f"{EVERYWHERE} for 0.1", [7]),
        (f"{EVERYWHERE} for 0.3", [18]),
        ("candy_still for 0.1 speed 9999", [8]),
        (f"{EVERYWHERE} times 2", []),
        ("rope_cut 5 and no_rope or grab_y 0 < 91", [1]),
        ("rope_cut 5 and (no_rope or grab_y 0 < 91)", []),
        (f"{EVERYWHERE} for 0.3 and {EVERYWHERE} for 0.1", [18]),  # 24, were there a short circuit
        ("left_candy_x < 9999 or grab_x 1 < 9999 or obj_x gravity 0 < 9999", []),
        ("obj_near rope 0,960,90,0", [1]),
    ],
)
def test_when_a_condition_first_holds(condition, frames):
    assert fired(f"tap_mouse when {condition}") == frames


def test_entries_into_a_circle_are_counted():
    pendulum = layout(thing(Kind.CANDY, 220, 70), GRAB, FAR_TARGET)
    first, second = (fired(f"tap_mouse when candy_near 960,240,40 times {n}", pendulum)[0] for n in (1, 2))
    assert second > first + 30


def test_a_series_takes_its_time_even_with_no_pump():
    assert fired("activate_pump 4 times 3") == [7]
    assert fired(f"activate_pump 4 until {EVERYWHERE} for 0.1 when {EVERYWHERE} for 0.1") == [13]


def test_only_ropes_that_were_there_to_cut_are_noted():
    assert fired("cut_rope 0,1\ntap_mouse when rope_cut 0 and no_rope\ntap_mouse when rope_cut 1") == [1, 2]


def test_a_bubble_counts_as_a_rope():
    source = layout(CANDY, thing(Kind.BUBBLE, 160, 100), FAR_TARGET)
    assert fired("tap_mouse when no_rope", source) == []
    assert fired("pop_bubble when candy_in_bubble\ntap_mouse when no_rope", source) == [1, 2]


def test_a_script_that_grows_as_it_runs_plays_like_one_written_beforehand():
    live = start(DROP)
    for world in live.frames():
        if world.frame == 40:
            live.script.commands += parse_script("cut_rope 0")
    written = start(DROP, f"{wait(40)}\ncut_rope 0").finish()
    assert live.ending == written.ending == "won"
    assert (live.world.frame, live.world.candy.spot) == (written.world.frame, written.world.candy.spot)


WORDS = [
    *READERS,
    "when",
    "until",
    "times",
    "and",
    "or",
    "(",
    ")",
    "no_rope",
    "candy_y >",
    "cw",
    "0",
    "-1",
    "1e9",
    "\n",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=8).map(" ".join))
def test_no_text_breaks_the_scorer(text):
    assert level(DROP).judge({"commands": f"cut_rope 0\n{text}"}).status != "unscorable"
