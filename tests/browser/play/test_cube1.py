import json

from playwright.sync_api import expect

from scoring.cube.cube1.rules import read_faces
from scoring.cube.die import SLOTS, in_cube_frame, states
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

ARROWS_FROM_TOP = {
    "TOP": [],
    "BACK": ["Up"],
    "LEFT": ["Left"],
    "RIGHT": ["Right"],
    "FRONT": ["Down"],
    "BOTTOM": ["Down", "Down"],
}
OPPOSITE = {"Up": "Down", "Down": "Up", "Left": "Right", "Right": "Left"}


def cell(page, slot):
    return page.locator(f"[data-slot={slot}]")


def pattern(page, name):
    return page.locator(f"[data-pattern='{name}']")


def known_faces(level):
    return {slot: face for slot, face in read_faces(level.problem.solution()).items() if face.known}


def expect_face(page, slot, face):
    expect(cell(page, slot)).to_have_accessible_name(f"{slot}: {face}")


def fill_in(page, pointer, faces):
    """Takes turns at dragging, tapping the pattern first and tapping the face first."""
    for index, (slot, face) in enumerate(faces.items()):
        points = [middle(pattern(page, face.pattern)), middle(cell(page, slot))]
        if index % 3 == 0:
            pointer.drag(*points)
        else:
            for point in points if index % 3 == 1 else reversed(points):
                pointer.tap(point)
        for angle in range(0, face.rotation, 90):
            expect_face(page, slot, face._replace(rotation=angle))
            pointer.tap(middle(cell(page, slot)))
        expect_face(page, slot, face)


@helpers.everywhere
def test_practice_is_missed_and_then_solved(page, live_server, edition, device):
    level, pointer = load_level(edition, "cube1"), device(page)
    faces = known_faces(level)
    slot, face = next(iter(faces.items()))
    open_practice(page, live_server, level)
    fill_in(page, pointer, faces | {slot: face.turned(-90)})
    expect(page.locator("#status")).to_contain_text("Your cube matches")
    assert device is Mouse or helpers.fits_the_screen(page)
    expect(check(page)).to_contain_text("Not yet")
    expect(page.locator("[data-slot][data-match=false]")).to_have_attribute("data-slot", slot)

    cell(page, slot).scroll_into_view_if_needed()
    pointer.tap(middle(cell(page, slot)))
    expect(page.locator(".cube-print[data-match=true]")).to_have_count(len(level.problem.trail.rolls))
    expect(check(page)).to_contain_text("Solved")


@helpers.everywhere
def test_a_baseline_is_solved_or_failed_at_one_try(page, live_server, edition, device):
    faces, pointer = known_faces(load_level(edition, "cube1")), device(page)
    for given, status in [(faces, "passed"), (dict([next(iter(faces.items()))]), "failed")]:
        become_a_new_player(page)
        start_baseline(page, live_server, edition, "cube1")
        fill_in(page, pointer, given)
        assert device is Mouse or helpers.fits_the_screen(page)
        assert helpers.answer(page).status == status


def test_the_keyboard_alone_solves_a_level(page, live_server):
    level = load_level("practice", "cube1")
    open_practice(page, live_server, level)
    page.keyboard.press("ArrowDown")
    for slot, face in known_faces(level).items():
        for arrow in ARROWS_FROM_TOP[slot]:
            page.keyboard.press(f"Arrow{arrow}")
        expect(cell(page, slot)).to_be_focused()
        alike = [
            name for name in level.problem.trail.patterns() if name[0].lower() == face.pattern[0].lower()
        ]
        presses = [face.pattern[0]] * (alike.index(face.pattern) + 1)
        for key in [face.pattern[0], "Delete", *presses, *["Enter"] * (face.rotation // 90)]:
            page.keyboard.press(key)
        for arrow in ARROWS_FROM_TOP[slot]:
            page.keyboard.press(f"Arrow{OPPOSITE[arrow]}")
    helpers.tab_to(page, page.locator("#send"))
    page.keyboard.press("Enter")
    expect(page.locator("#outcome")).to_contain_text("Solved")


def test_faces_are_swapped_and_cleared_by_dragging_and_come_back_with_undo(page, live_server):
    level, mouse = load_level("practice", "cube1"), Mouse(page)
    face = level.problem.trail.prints[0]
    open_practice(page, live_server, level)
    fill_in(page, mouse, {"TOP": face})
    mouse.drag(middle(cell(page, "TOP")), middle(cell(page, "LEFT")))
    expect_face(page, "TOP", "unknown")
    expect_face(page, "LEFT", face)
    mouse.drag(middle(cell(page, "LEFT")), middle(page.locator(".cube-stage")))
    expect(page.locator("#send")).to_be_disabled()
    page.keyboard.press("Control+z")
    page.reload()
    expect_face(page, "LEFT", face)


def test_the_folded_solution_steps_along_the_route_as_the_servers_cube_does(page, live_server):
    level = load_level("practice", "cube1")
    open_practice(page, live_server, level)
    page.get_by_role("button", name="Show a solution").click()
    expect(page.locator("#outcome")).to_contain_text("on the board")
    trail, cube = level.problem.trail, in_cube_frame(read_faces(level.problem.solution()))
    assert sum(cube[slot].known for slot in SLOTS) > 3
    for number, (state, mark) in enumerate(zip(states(cube, trail.rolls)[1:], trail.prints, strict=True), 1):
        page.get_by_role("button", name="Roll on").click()
        expect(page.locator(".cube-stepper")).to_contain_text(f"Roll {number} prints {mark}")
        top = top_face(page)
        assert top == state["TOP"] if state["TOP"].known else top.pattern == "unknown"


@EDITIONS
def test_a_baseline_gets_no_secret_no_fold_and_no_preview(page, live_server, edition):
    level = load_level(edition, "cube1")
    with helpers.recorded_responses(page) as bodies:
        start_baseline(page, live_server, edition, "cube1")
        fill_in(page, Mouse(page), known_faces(level))
    assert helpers.leaks(bodies, [level.problem.trail.rolls]), "the attempt's own page was recorded"
    solution = level.problem.solution()["faces"]
    faces = [f'"{slot}": {json.dumps(face)}' for slot, face in solution.items()]
    assert not helpers.leaks(bodies, [*SECRET_FIELDS, *faces, level.slug])
    assert set(helpers.game_data(page)["setup"]) == {"rolls", "prints", "patterns", "tiles"}
    assert not [url for url in bodies if "preview" in url]
    expect(page.locator(".cube-stage, .cube-own")).to_have_count(0)
