import pytest
from playwright.sync_api import expect

from scoring.cube.cube2.rules import MOST_ROLLS
from scoring.cube.cube2.solve import outcomes
from scoring.cube.die import DIRECTIONS
from tests.browser.play import helpers
from tests.browser.play.cubes import EDITIONS, SECRET_FIELDS, load_level, top_face
from tests.browser.play.helpers import (
    Mouse,
    become_a_new_player,
    check,
    middle,
    open_practice,
    start_baseline,
)

ARROWS = {"N": "ArrowUp", "S": "ArrowDown", "E": "ArrowRight", "W": "ArrowLeft"}
WATCH_FOR_ROLLING = """(stage) => new MutationObserver((changes) => {
  stage.rolled ||= changes.some((change) => change.oldValue.includes("rolling"));
}).observe(stage, { attributeFilter: ["class"], attributeOldValue: true })"""


def chips(page):
    return page.get_by_role("list", name="Your rolls").get_by_role("listitem")


def roll(page, pointer, route):
    """Takes turns at swiping and pressing the buttons."""
    before = chips(page).count()
    for index, direction in enumerate(route):
        if index % 2:
            pointer.tap(middle(page.locator(f"[data-roll={direction}]")))
        else:
            (x, y), (east, south) = middle(page.locator(".cube-stage")), DIRECTIONS[direction]
            pointer.drag((x, y), (x + 50 * east, y + 50 * south))
        expect(chips(page)).to_have_count(before + index + 1)


def press(page, route):
    for direction in route:
        page.keyboard.press(ARROWS[direction])


def failing_route(level):
    return next(route for route, top in outcomes(level.problem.cube).items() if top != level.problem.target)


@helpers.everywhere
def test_practice_is_missed_and_then_solved(page, live_server, edition, device):
    level, pointer = load_level(edition, "cube2"), device(page)
    open_practice(page, live_server, level)
    roll(page, pointer, failing_route(level))
    assert device is Mouse or helpers.fits_the_screen(page)
    expect(check(page)).to_contain_text("Not yet")
    expect(page.locator(".cube-top")).to_have_attribute("data-match", "false")

    page.get_by_role("button", name="Restart").click()
    page.locator("h1").scroll_into_view_if_needed()
    roll(page, pointer, level.problem.routes[0])
    expect(page.locator(".cube-top")).to_have_attribute("data-match", "true")
    assert top_face(page) == level.problem.target
    expect(check(page)).to_contain_text("Solved")


@helpers.everywhere
def test_a_baseline_is_solved_or_failed_at_one_try(page, live_server, edition, device):
    level, pointer = load_level(edition, "cube2"), device(page)
    for route, status in [(level.problem.routes[0], "passed"), (failing_route(level), "failed")]:
        become_a_new_player(page)
        start_baseline(page, live_server, edition, "cube2")
        roll(page, pointer, route)
        assert device is Mouse or helpers.fits_the_screen(page)
        attempt = helpers.answer(page)
        assert (attempt.status, attempt.answer) == (status, {"directions": list(route)})


def test_the_3d_cube_agrees_with_the_server_in_all_24_orientations(page, live_server):
    level = load_level("practice", "cube2")
    tops = outcomes(level.problem.cube)
    assert len(set(tops.values())) == 24
    page.emulate_media(reduced_motion="reduce")
    open_practice(page, live_server, level)
    for route, top in tops.items():
        press(page, route)
        assert top_face(page) == top, route
        expect(page.locator(".cube-top")).to_have_accessible_name(f"On top: {top}")
        for _ in route:
            page.keyboard.press("Backspace")


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
def test_undo_rolls_the_cube_back_unless_motion_is_reduced(page, live_server, motion, animated):
    level = load_level("practice", "cube2")
    page.emulate_media(reduced_motion=motion)
    open_practice(page, live_server, level)
    press(page, "E")
    assert top_face(page) != level.problem.cube["TOP"]
    page.locator(".cube-stage").evaluate(WATCH_FOR_ROLLING)
    page.keyboard.press("Control+z")
    assert top_face(page) == level.problem.cube["TOP"]
    assert page.locator(".cube-stage").evaluate("(stage) => !!stage.rolled") is animated


def test_the_keyboard_alone_solves_a_level_within_the_limit(page, live_server):
    level = load_level("practice", "cube2")
    open_practice(page, live_server, level)
    press(page, "N" * (MOST_ROLLS + 1))
    expect(chips(page)).to_have_count(MOST_ROLLS)
    expect(page.get_by_role("button", name="Roll north")).to_be_disabled()
    for _ in range(MOST_ROLLS):
        page.keyboard.press("Backspace")
    page.keyboard.type(level.problem.routes[0].lower())
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_contain_text("Solved")


def test_a_solution_replaces_the_players_route_on_the_board(page, live_server):
    level = load_level("practice", "cube2")
    open_practice(page, live_server, level)
    press(page, "WWS")
    page.get_by_role("button", name="Show a solution").click()
    expect(page.locator("#outcome")).to_contain_text("on the board")
    assert top_face(page) == level.problem.target


@EDITIONS
def test_a_baseline_gets_no_secret_and_its_cube_stays_still(page, live_server, edition):
    level = load_level(edition, "cube2")
    route = level.problem.routes[0]
    with helpers.recorded_responses(page) as bodies:
        start_baseline(page, live_server, edition, "cube2")
        at_the_start = top_face(page)
        press(page, route)
        expect(chips(page)).to_have_count(len(route))
    assert helpers.leaks(bodies, [level.problem.target.as_json()]), "the attempt's own page was recorded"
    assert not helpers.leaks(bodies, [*SECRET_FIELDS, list(route), f'"{route}"', level.slug])
    assert set(helpers.game_data(page)["setup"]) == {"faces", "target", "tiles", "mostRolls"}
    assert not [url for url in bodies if "preview" in url]
    assert top_face(page) == at_the_start != level.problem.target
    expect(page.locator(".cube-top")).to_have_count(0)
