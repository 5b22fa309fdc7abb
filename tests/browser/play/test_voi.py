import re

import pytest
from playwright.sync_api import expect

from scoring.voi.pieces import bounds
from scoring.voi.rules import read_placements
from tests.browser.play import helpers
from tests.browser.play.helpers import Mouse, button, check, everywhere, middle, press, tab_to
from tests.scoring.voi.records import BAR, HALF_SQUARE, record
from tests.support.factories import load_edition

SEVEN_PIECES = ["voi-450", "voi-451"]


@pytest.fixture
def upright_bar(live_server):
    """A level that S1 solves when it is stood on end in the bottom left corner."""
    load_edition(voi=[record([BAR, HALF_SQUARE], [[(0, 0), (1, 0), (1, 3), (0, 3)]])])
    return helpers.stored_level("simverse", "voi")


def solution(level):
    return read_placements(level.problem.inventory, level.problem.solution())


def piece(page, name):
    return page.get_by_role("button", name=f"{name},")


def option(page, name, value):
    return page.locator(f"label:has([name={name}][value='{value}'])")


def at(page, x, y):
    return helpers.on_screen(page.locator(".board"), x, -y)


def expect_piece(page, name, text):
    expect(piece(page, name)).to_have_accessible_name(re.compile(re.escape(text)))


def drag_in(page, pointer, level, placement):
    left, bottom, right, top = bounds(placement.corners(level.problem.inventory))
    in_tray = middle(piece(page, placement.shape))
    for _ in range(1 + placement.angle // 90):
        pointer.tap(in_tray)
    pointer.drag(in_tray, at(page, (left + right) / 2 + 0.2, (bottom + top) / 2 - 0.2))


def pin(page, pointer, placement):
    pointer.tap(middle(piece(page, placement.shape)))
    expect(piece(page, placement.shape)).to_have_attribute("aria-pressed", "true")
    for name in ("angle", "vertex"):
        chosen = option(page, name, getattr(placement, name))
        pointer.tap(middle(chosen))
        expect(chosen).to_be_checked()
    pointer.tap(at(page, *placement.point))


@everywhere
def test_practice_shows_a_miss_and_then_a_win(page, live_server, edition, device):
    level, pointer = helpers.store_levels(edition, "voi", SEVEN_PIECES), device(page)
    helpers.open_practice(page, live_server, level)
    first, *others = solution(level)
    assert helpers.fits_the_screen(page)

    drag_in(page, pointer, level, first)
    expect(check(page)).to_contain_text("Not yet.")
    expect(page.locator(".miss.missing")).to_be_visible()
    expect(page.locator(".miss.missing")).to_have_css("opacity", "1")

    for placement in others:
        drag_in(page, pointer, level, placement)
    expect(check(page)).to_contain_text("Solved.")


@everywhere
def test_a_baseline_answer_is_pinned_and_judged_once(page, live_server, edition, device):
    helpers.store_levels(edition, "voi", SEVEN_PIECES)
    pointer = device(page)
    for left_out, status in ((0, "passed"), (1, "failed")):
        placements = solution(helpers.start_baseline(page, live_server, edition, "voi"))[left_out:]
        drawn = page.locator(".board path[d]:not(.sights)")
        before = drawn.evaluate_all("(paths) => paths.map((path) => path.outerHTML)")
        for placement in placements:
            pin(page, pointer, placement)

        expect(page.locator(".pin text")).to_have_text([placement.shape for placement in placements])
        assert drawn.evaluate_all("(paths) => paths.map((path) => path.outerHTML)") == before
        assert helpers.fits_the_screen(page)
        assert helpers.answer(page).status == status


def test_a_piece_is_tapped_into_place_turned_and_dragged_off(page, live_server, upright_bar):
    mouse = Mouse(page)
    helpers.open_practice(page, live_server, upright_bar)

    mouse.tap(middle(piece(page, "S1")))
    mouse.tap(at(page, 3.5, 3.5))
    expect_piece(page, "S1", "turned 0°, with V1 at (2, 3)")
    mouse.tap(at(page, 3.5, 3.5))
    expect_piece(page, "S1", "turned 90°, with V1 at (3, 5)")
    mouse.drag(at(page, 3.5, 4.5), at(page, 0.5, 0.5))
    expect_piece(page, "S1", "turned 90°, with V1 at (0, 1)")
    mouse.drag(at(page, 0.5, 0.5), middle(piece(page, "S2")))
    expect_piece(page, "S1", "not placed")

    button(page, "Undo").click()
    page.reload()
    expect_piece(page, "S1", "turned 90°, with V1 at (0, 1)")
    button(page, "Show a solution").click()
    expect(page.locator("#outcome")).to_contain_text("It is on the board now")
    expect(check(page)).to_contain_text("does not add to your solved levels")


def test_practice_by_keyboard_alone(page, live_server, upright_bar):
    helpers.open_practice(page, live_server, upright_bar)

    tab_to(page, piece(page, "S1"))
    press(page, "Enter", "r", *["ArrowLeft"] * 8, "ArrowDown", "ArrowDown", "Tab", "Enter")
    expect(page.locator("#status")).to_contain_text("outside the target")
    press(page, "Delete")
    tab_to(page, button(page, "Check"))
    press(page, "Enter")

    expect(page.locator("#outcome")).to_contain_text("Solved.")


def test_baseline_by_keyboard_alone(page, live_server, upright_bar):
    helpers.start_baseline(page, live_server, "simverse", "voi")

    tab_to(page, option(page, "angle", 0))
    press(page, "ArrowRight", "Tab", "ArrowRight")
    tab_to(page, page.locator(".board"))
    press(page, *["ArrowLeft"] * 3, *["ArrowDown"] * 3, "Enter")

    expect(page.get_by_role("list", name="Your answer")).to_have_text("S1 90° V2 at (0, 0)")
    assert helpers.answer(page).passed


@pytest.mark.parametrize("edition", ["practice", "simverse"])
def test_no_response_during_a_baseline_attempt_holds_a_secret(page, live_server, edition):
    helpers.store_levels(edition, "voi", SEVEN_PIECES)
    with helpers.recorded_responses(page) as bodies:
        level = helpers.start_baseline(page, live_server, edition, "voi")
        for placement in solution(level):
            pin(page, Mouse(page), placement)
        page.reload()
        expect(button(page, "Answer")).to_be_enabled()

    fields = ['"target":', '"polygon"', '"placements"', '"seed"', "legacy_answer", "solutionText"]
    pieces = [part["polygon"] for part in level.record["target"]]
    merged = helpers.game_data(page)["setup"]["silhouette"]
    secrets = [level.slug, *fields, *level.problem.solution()["placements"]]
    # A strip of the merged silhouette can happen to have the shape of a piece.
    assert not helpers.leaks(bodies, [*secrets, *(piece for piece in pieces if piece not in merged)])
    assert helpers.leaks(bodies, [merged]), "the recording should hold what is public"
