"""The <cutrope-replay> element in a real browser, on a page as strict as the site's."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.scoring.cutrope.records import DROP, level

STATIC = Path(__file__).parents[3] / "static"
PAGE = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/css/cutrope-replay.css">
<script type="module" src="/js/cutrope-replay.js"></script>
<cutrope-replay src="/replay.json"></cutrope-replay>"""
SCRIPT = "# <b>wait</b>\ncut_rope 0 when candy_near 960,540,9999 for 1\n\npop_bubble when candy_in_bubble"


@pytest.fixture
def replay():
    return level(DROP).replay({"commands": SCRIPT})


@pytest.fixture
def visit(page, replay):
    """Opens the page. The browser's requests are all answered from here."""

    def visit(*, motion="reduce", failures=0):
        statuses = [500] * failures

        def answer(route):
            path = urlsplit(route.request.url).path
            if path == "/":
                policy = {"Content-Security-Policy": "default-src 'self'"}
                route.fulfill(body=PAGE, content_type="text/html", headers=policy)
            elif path == "/replay.json":
                route.fulfill(json=replay, status=statuses.pop() if statuses else 200)
            else:
                route.fulfill(path=STATIC / path.lstrip("/"))

        page.route("**/*", answer)
        page.emulate_media(reduced_motion=motion)
        page.goto("http://arena.test/")

    return visit


def test_it_plays_to_the_end_by_itself(page, visit, replay):
    visit(motion="no-preference")
    expect(page.get_by_role("status")).to_have_text("Won")
    expect(page.get_by_role("definition")).to_have_text(
        [f"{replay['frames']} of {replay['frames']}", "3", "gone"]
    )
    page.get_by_role("button", name="Replay").click()
    expect(page.get_by_role("status")).to_be_empty()


def test_with_reduced_motion_it_waits_and_the_keyboard_drives_it(page, visit, replay):
    visit()
    slider, stage = page.get_by_role("slider"), page.get_by_role("group")
    expect(page.get_by_role("definition").last).to_have_text("960, 225")
    for key, frame in [("ArrowRight", 1), ("Shift+ArrowRight", 61), ("End", replay["frames"]), ("Home", 0)]:
        stage.press(key)
        expect(slider).to_have_value(str(frame))
    page.get_by_label("Speed").select_option("4")
    stage.press("Space")
    expect(page.get_by_role("status")).to_have_text("Won")


def test_the_script_stays_text_and_its_current_line_is_marked(page, visit):
    visit()
    expect(page.get_by_role("listitem").first).to_contain_text("# <b>wait</b>")
    page.get_by_role("button", name="Line 2 fired at 1.00 s").click()
    expect(page.get_by_role("slider")).to_have_value("60")
    expect(page.locator("[aria-current]")).to_contain_text("cut_rope 0")
    expect(page.locator(".replay-rope.is-cut")).to_have_count(1)
    page.get_by_role("slider").fill("61")
    expect(page.locator("[aria-current]")).to_have_text("4pop_bubble when candy_in_bubblenever")


def test_numbers_and_hit_boxes_can_be_toggled(page, visit):
    visit()
    number, boxes = page.get_by_text("R0"), page.locator("[data-layer=boxes] rect:visible")
    expect(number).to_be_visible()
    expect(boxes).to_have_count(0)
    page.get_by_label("Numbers").uncheck()
    page.get_by_label("Hit boxes").check()
    expect(number).to_be_hidden()
    expect(boxes).to_have_count(5)


def test_it_fits_a_phone(page, visit):
    page.set_viewport_size({"width": 375, "height": 667})
    visit()
    expect(page.get_by_role("slider")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_failed_load_says_so_and_can_be_tried_again(page, visit, browser_errors):
    visit(failures=1)
    expect(page.get_by_role("alert")).to_contain_text("the server answered 500")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("slider")).to_be_visible()
    assert len(browser_errors) == 1
    browser_errors.clear()
