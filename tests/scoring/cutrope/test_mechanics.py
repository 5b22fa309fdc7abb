"""Each mechanic on a small level of our own. The traces check the last bit; these check the idea."""

import math

import pytest

from scoring.cutrope.engine.entries import Kind
from scoring.cutrope.engine.outcome import Mishap
from tests.scoring.cutrope.records import (
    CANDY,
    DROP,
    FAR_TARGET,
    GRAB,
    TARGET,
    after,
    layout,
    start,
    thing,
    wait,
)

FALL = 784 * 0.0175**2
"""What gravity adds to a frame's displacement."""
HALVES = [thing(Kind.LEFT_HALF, 150, 100), thing(Kind.RIGHT_HALF, 170, 100)]


def scene(*things, **rules):
    return layout(CANDY, FAR_TARGET, *things, **rules)


def test_a_loose_candy_falls_and_gravity_flips_even_without_a_switch():
    assert after(10, scene()).candy.at == (960, pytest.approx(225 + FALL * 55))
    assert after(60, scene(), "toggle_gravity").candy.at[1] < 0


def test_a_rope_is_a_segment_longer_than_its_length_and_holds_two_frames_after_a_cut():
    assert after(0, DROP).ropes[0].rest_length == 30 * 2.25 + 78.75
    assert [len(after(n, DROP, "cut_rope 0").ropes[0].masses) for n in (3, 4)] == [3, 4]
    assert [len(after(n, DROP, "cut_rope 0").ropes) for n in (116, 117)] == [1, 0]


def test_a_very_long_rope_outgrows_the_first_table_of_masses():
    world = after(5, scene({**GRAB, "length": 3000}))
    assert len(world.ropes[0].masses) == 88
    assert world.ropes[0].anchor.at == (960, 90)
    assert world.candy.at != after(0, DROP).candy.at  # a mass from before the table grew still moves


def test_an_automatic_grab_catches_once():
    source = scene(thing(Kind.GRAB, 170, 220, radius=40))
    assert [after(n, source).attachments for n in (5, 200)] == [0, 1]
    assert after(200, source, "cut_rope 0 when grab_near 0,0,0,9999 for 1").ropes == []


@pytest.mark.parametrize(("vertical", "place"), [(False, (960 + 80 * 2.25, 90)), (True, (960, 100))])
def test_a_rail_takes_its_own_coordinate_and_clamps_it(vertical, place):
    source = scene({**GRAB, "moveLength": 100, "moveOffset": 20, "moveVertical": vertical})
    assert after(1, source, "move_grab 0 5000 100").ropes[0].anchor.at == place


def test_a_wheel_spins_only_while_commands_remain():
    source = scene({**GRAB, "wheel": True, "length": 100})
    rest = after(0, source).ropes[0].rest_length
    assert after(40, source, "rotate_wheel 0 extend").ropes[0].rest_length == rest
    assert after(40, source, f"rotate_wheel 0 extend\n{wait(30)}").ropes[0].rest_length == pytest.approx(
        rest + 90
    )
    script = f"rotate_wheel 0 shorten\n{wait(29)}\nstop_rotate_wheel 0\n{wait(30)}"
    assert after(70, source, script).ropes[0].rest_length == pytest.approx(rest - 90, abs=2)


def test_a_gun_fires_once_and_a_kicked_cup_falls():
    gun = scene({**GRAB, "gun": True})
    assert [len(after(n, gun, "fire_gun 0").ropes) for n in (0, 1)] == [0, 1]
    assert after(3, gun, "fire_gun 0\ncut_rope 0\nfire_gun 0").ropes[0].is_cut
    assert after(30, scene({**GRAB, "kickable": True}), "kick_rope 0").ropes[0].anchor.at[1] > 150
    assert after(30, scene(GRAB), "kick_rope 0").ropes[0].anchor.at[1] == 90


def test_a_path_is_a_loop_and_a_star_s_box_stays_behind():
    source = scene(GRAB, thing(Kind.STAR, 20, 300, path="60,0", moveSpeed=60))
    start_x, halfway, back = (
        after(n, source).stars[0].at[0] for n in (0, 30, 121)
    )  # it rests a frame on a corner
    assert (halfway, back) == pytest.approx((start_x + 30 * 2.25, start_x))
    assert after(30, source).stars[0].box == after(0, source).stars[0].box


def test_a_bubble_lifts_until_it_is_popped_and_can_be_spent_from_afar():
    source = scene(thing(Kind.BUBBLE, 160, 160))
    assert after(90, source).candy.velocity[1] < 0
    assert after(120, source, f"{wait(80)}\npop_bubble 0").candy.velocity[1] > 0
    assert after(60, source, "pop_bubble 0").candy.at == after(60, scene()).candy.at


@pytest.mark.parametrize(
    ("pump_x", "angle", "push"), [(60, 0, 500 / 60), (260, 180, -500 / 60), (60, 180, 0)]
)
def test_a_puff_weakens_with_distance_and_blows_only_forwards(pump_x, angle, push):
    world = after(1, scene(thing(Kind.PUMP, pump_x, 100, angle=angle)), "activate_pump 0")
    assert world.candy.at[0] == pytest.approx(960 + push)


@pytest.mark.parametrize(("group", "x"), [(0, 600 + 40 * 2.25), (1, 960)])
def test_a_hat_sends_the_candy_to_its_partner(group, x):
    source = scene(thing(Kind.HAT, 160, 200, angle=270), thing(Kind.HAT, 40, 300, angle=270, group=group))
    assert after(60, source).candy.at[0] == pytest.approx(x)


def test_a_bouncer_throws_the_candy_off_its_face():
    speed_x, speed_y = after(50, scene(thing(Kind.BOUNCER, 160, 200, size=2, angle=20))).candy.velocity
    assert speed_x > 0 > speed_y


def test_halves_merge_and_only_then_can_win():
    assert start(layout(*HALVES, TARGET, twoParts=True)).finish().ending == "won"
    apart = layout(HALVES[0], thing(Kind.RIGHT_HALF, 280, 50), TARGET, twoParts=True)
    assert start(apart).finish().ending == "lost"


def test_after_a_merge_a_half_s_bubble_is_the_candy_s_and_its_slot_stays_full():
    source = layout(*HALVES, FAR_TARGET, thing(Kind.BUBBLE, 130, 100), twoParts=True)
    assert after(40, source, f"{wait(30)}\npop_bubble_right").candy.bubble
    world = after(40, source, f"{wait(30)}\npop_bubble_left\npop_bubble")
    assert (world.candy.bubble, world.left.bubble, world.attachments) == (None, world.bubbles[0], -1)


@pytest.mark.parametrize(("toggled", "mishap"), [(False, Mishap.SPIKES), (1, None)])
def test_spikes_break_the_candy_unless_a_button_works_them(toggled, mishap):
    source = layout(CANDY, TARGET, thing(Kind.SPIKES, 160, 200, size=2, toggled=toggled))
    assert start(source).finish().world.mishap is mishap


def test_steam_holds_the_candy_higher_at_each_setting():
    source = scene(thing(Kind.STEAM_PIPE, 160, 300))
    low, middle, high = (after(300, source, "toggle_steam_tube 0\n" * n).candy.at[1] for n in range(3))
    assert 675 > low > middle > high


def test_a_ghost_cycles_through_its_forms_and_the_old_ones_fade():
    source = scene(GRAB, thing(Kind.GHOST, 40, 400, bubble=True, grab=True, bouncer=True, radius=20))
    for taps, counts in [(1, (1, 1, 0)), (2, (0, 2, 0)), (3, (0, 1, 1))]:
        world = after(20, source, "tap_ghost 0\n" * taps)
        assert (len(world.bubbles), len(world.grabs), len(world.bouncers)) == counts
    assert after(5, scene(thing(Kind.GHOST, 40, 400)), "tap_ghost 0").ghosts[0].form is None


def test_a_ghost_is_locked_while_its_bubble_holds_the_candy():
    source = scene(thing(Kind.GHOST, 160, 100, bubble=True, bouncer=True))
    assert after(9, source, f"tap_ghost 0\n{wait(3)}\ntap_ghost 0").ghosts[0].form == "bubble"
    assert after(9, source, f"tap_ghost 0\n{wait(3)}\npop_bubble").ghosts[0].form is None


def test_a_disc_carries_what_lies_on_it():
    source = scene(GRAB, thing(Kind.DISC, 160, 80, size=50), thing(Kind.PUMP, 120, 80, angle=0))
    spun = f"rotate_circle 0 cw\n{wait(29)}\nstop_rotate_circle 0\n{wait(5)}"
    for script in ("rotate_circle 0 cw 90", spun):
        world = after(40, source, script)
        assert world.ropes[0].anchor.at == pytest.approx((1050, 180))
        assert (*world.pumps[0].at, world.pumps[0].angle) == pytest.approx((960, 90, 180))


def test_a_candy_from_a_lantern_comes_out_but_never_wins():
    source = layout(CANDY, TARGET, thing(Kind.LANTERN, 160, 200))
    assert after(90, source).candy.at == (960, 450)
    assert start(source, f"{wait(60)}\nrelease_lantern 0").finish().ending == "lost"


def test_the_mouse_carries_the_candy_to_its_next_hole():
    holes = [thing(Kind.MOUSE_HOLE, x, 160, radius=40, activeTime=1) for x in (160, 40)]
    source = layout(CANDY, thing(Kind.TARGET, 40, 400), *holes)
    script = "tap_mouse when mouse_has_candy and candy_x < 700 and candy_still for 0.2"
    assert start(source, script).finish().ending == "won"
    assert start(source).finish().ending == "timeout"


@pytest.mark.parametrize(("radius", "ending"), [(120, "won"), (20, "lost")])
def test_at_night_the_target_eats_only_in_a_bulb_s_light(radius, ending):
    lamp = [thing(Kind.BULB, 240, 420, litRadius=radius), thing(Kind.GRAB, 240, 380, length=5, bindBulb=True)]
    assert start(layout(CANDY, TARGET, *lamp, nightLevel=True)).finish().ending == ending


def test_a_bulb_pushes_the_candy_aside_and_its_loss_ends_a_night_level():
    source = scene(GRAB, thing(Kind.BULB, 150, 100, litRadius=50), nightLevel=True)
    assert after(1, source).candy.at[0] > 970
    assert start(source).finish().world.mishap is Mishap.DARKNESS


@pytest.mark.parametrize(("kind", "moves"), [("auto", True), ("manual", False)])
def test_a_belt_carries_things_but_dragging_does_not(kind, moves):
    belt = thing(Kind.CONVEYOR, 20, 300, length=280, width=40, velocity=10, direction="forward", type=kind)
    world = after(60, scene(GRAB, belt, thing(Kind.BUBBLE, 100, 300)), "drag_conveyor 0 100")
    assert world.bubbles[0].at == pytest.approx((825 + moves * 100 * 1.44 / 2.25**2, 675))


def test_riders_of_a_belt_keep_apart():
    belt = thing(Kind.CONVEYOR, 0, 300, length=320, width=40, type="manual")
    world = after(30, scene(GRAB, belt, *[thing(Kind.BUBBLE, 160, 300)] * 2))
    assert math.dist(*(bubble.at for bubble in world.bubbles)) > 114


def test_the_opening_pan_of_a_tall_level_locks_the_stars():
    things = [CANDY, FAR_TARGET, thing(Kind.STAR, 160, 110)]
    assert [after(5, layout(*things, height=height)).stars_collected for height in (480, 960)] == [1, 0]
    assert after(400, layout(*things, GRAB, height=960)).stars_collected == 1
