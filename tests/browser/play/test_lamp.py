import cmath
import math
import re

import pytest
from playwright.sync_api import expect

from scoring.lamp.rules import read_angles, write_answer
from tests.browser.play import helpers
from tests.browser.play.helpers import Mouse, button, check, everywhere, middle, press, tab_to
from tests.scoring.lamp.test_rules import RECORD
from tests.support.factories import load_edition

FIVE_RODS = ["lamp-041", "lamp-100"]


@pytest.fixture
def two_rods(live_server):
    """A level that 0° and 90° solve, and in which a first rod at 90° touches the wall."""
    load_edition(lamp=[RECORD])
    return helpers.stored_level("simverse", "lamp")


def solution(level):
    return read_angles(level.problem.arm, level.problem.solution())


def field(page, rod):
    return page.get_by_role("spinbutton", name=f"Rod {rod}")


def at(page, x, y):
    return helpers.on_screen(page.locator(".scene"), x, -y)


def drag_joints(page, pointer, level, angles):
    arm, pose = level.problem.arm, [0] * len(angles)
    for rod, angle in enumerate(angles):
        start = arm.joints(pose)[rod + 1]
        pose[rod] = angle
        pointer.drag(at(page, *start), at(page, *arm.joints(pose)[rod + 1]))
        expect(field(page, rod + 1)).to_have_value(as_shown(angle))


def as_shown(angle):
    return re.compile("^-?180$") if abs(angle) == 180 else str(angle)


def turn_dials(page, pointer, angles):
    for dial, angle in zip(page.locator(".dial").all(), angles, strict=True):
        x, y = middle(dial)
        pull = cmath.rect(45, math.radians(angle))
        pointer.drag((x, y), (x + pull.real, y - pull.imag))


@everywhere
def test_practice_shows_a_miss_and_then_a_win(page, live_server, edition, device):
    level, pointer = helpers.store_levels(edition, "lamp", FIVE_RODS), device(page)
    helpers.open_practice(page, live_server, level)
    assert helpers.fits_the_screen(page)

    expect(check(page)).to_contain_text("Not yet.")
    expect(page.locator(".gap")).to_be_visible()

    drag_joints(page, pointer, level, solution(level))
    expect(page.locator(".scene.solved")).to_be_visible()
    expect(check(page)).to_contain_text("Solved.")


@everywhere
def test_a_baseline_answer_is_dialled_while_the_arm_stays_still(page, live_server, edition, device):
    helpers.store_levels(edition, "lamp", FIVE_RODS)
    pointer = device(page)
    for error, status in ((0, "passed"), (180, "failed")):
        level = helpers.start_baseline(page, live_server, edition, "lamp")
        expect(page.locator(".measures dd")).to_have_text(list(level.problem.page.facts().values()))
        expect(button(page, "Answer")).to_be_disabled()
        before = page.locator(".scene").inner_html()

        turn_dials(page, pointer, [angle + error for angle in solution(level)])

        assert page.locator(".scene").inner_html() == before
        assert helpers.fits_the_screen(page)
        assert helpers.answer(page).status == status


def test_a_drag_is_one_move_and_a_tap_points_the_chosen_rod(page, live_server, two_rods):
    mouse = Mouse(page)
    helpers.open_practice(page, live_server, two_rods)

    mouse.drag(at(page, 100, 0), at(page, 2, 100))
    expect(field(page, 1)).to_have_value("90")
    expect(page.locator(".rod.blocked")).to_have_count(2)
    expect(page.locator(".wall.blocked")).to_be_visible()
    button(page, "Undo").click()
    expect(field(page, 1)).to_have_value("0")
    expect(page.locator(".blocked")).to_have_count(0)

    far_view = page.locator(".light").bounding_box()
    button(page, "Zoom in").click()
    assert page.locator(".light").bounding_box()["width"] > far_view["width"]
    mouse.tap(at(page, 200, 0))
    mouse.tap(at(page, 100, -50))
    expect(field(page, 2)).to_have_value("-90")

    button(page, "Show a solution").click()
    expect(page.locator(".scene.solved")).to_be_visible()


def test_practice_by_keyboard_alone(page, live_server, two_rods):
    helpers.open_practice(page, live_server, two_rods)
    joint = page.get_by_role("slider", name="Joint 2")

    tab_to(page, joint)
    press(page, *["Shift+ArrowUp"] * 3, "ArrowLeft", "ArrowDown")
    expect(joint).to_have_attribute("aria-valuenow", "90")
    tab_to(page, button(page, "Check"))
    press(page, "Enter")

    expect(page.locator("#outcome")).to_contain_text("Solved.")


def test_typed_angles_become_ones_that_the_rod_can_take(page, live_server, two_rods):
    helpers.start_baseline(page, live_server, "simverse", "lamp")

    tab_to(page, field(page, 1))
    press(page, *"358", "Tab")
    expect(page.locator("#status")).to_have_text("Rod 1 cannot take 358°, so it is at 0°.")
    press(page, *"85", "ArrowUp")

    attempt = helpers.answer(page)
    assert (attempt.answer, attempt.passed) == (write_answer([0, 90]), True)


@pytest.mark.parametrize("edition", ["practice", "simverse"])
def test_no_response_during_a_baseline_attempt_holds_a_secret(page, live_server, edition):
    helpers.store_levels(edition, "lamp", FIVE_RODS)
    with helpers.recorded_responses(page) as bodies:
        level = helpers.start_baseline(page, live_server, edition, "lamp")
        turn_dials(page, Mouse(page), solution(level))
        page.reload()
        expect(button(page, "Answer")).to_be_enabled()

    fields = ['"actions"', '"joint":', "legacy_answer", '"collisions"', '"distance"']
    assert not helpers.leaks(bodies, [level.slug, solution(level), *fields])
    assert helpers.leaks(bodies, [level.problem.arm.lengths]), "the recording should hold what is public"
