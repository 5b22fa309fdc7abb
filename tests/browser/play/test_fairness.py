"""No attempt is lost to a slip of the finger, a bad line or a second tab."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.helpers import (
    Finger,
    answer,
    attempt_on,
    button,
    open_practice,
    start_baseline,
    store_levels,
)

SMALL_TARGETS = """() => [...document.querySelectorAll(
    ".game :is(button, .button, input[type=number], label:has([type=radio]))")]
  .map((each) => [each.ariaLabel ?? each.textContent.trim(), each.getBoundingClientRect()])
  .filter(([, box]) => box.width && Math.min(box.width, box.height) < 43.9)
  .map(([name, box]) => `${name}: ${box.width} x ${box.height}`)"""


@pytest.fixture
def rolling(page, live_server):
    """A baseline attempt with an answer on its board."""
    store_levels("practice", "cube2", ["one", "two"])
    start_baseline(page, live_server, "practice", "cube2")
    page.keyboard.press("ArrowUp")


def test_an_answer_is_confirmed_said_to_be_on_its_way_and_sent_again_if_it_hangs(page, rolling):
    button(page, "Answer").click()
    button(page, "Not yet").click()
    assert not attempt_on(page).is_finished

    page.evaluate(
        "const real = AbortSignal.timeout; AbortSignal.timeout = (ms) => real.call(AbortSignal, ms / 8); 0"
    )
    hung = []
    page.route("**/answer/", lambda route: route.continue_() if hung else hung.append(route))
    button(page, "Answer").click()
    button(page, "Yes, answer").click()
    expect(page.locator("#status")).to_have_text("Sending your answer…")
    expect(button(page, "Next level")).to_be_visible()
    assert attempt_on(page).answer == {"directions": ["N"]}
    hung[0].abort()


def test_signing_up_in_another_tab_costs_no_attempt(page, live_server, rolling):
    tab = page.context.new_page()
    tab.goto(f"{live_server}/accounts/signup/")
    for field in tab.locator("main input:not([type=hidden])").all():
        field.fill(
            {"username": "newcomer", "email": "new@example.org"}.get(
                field.get_attribute("name"), "a long password"
            )
        )
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    assert answer(page).player.user.username == "newcomer"

    page.context.add_cookies([{"name": "csrftoken", "value": "n" * 32, "url": live_server.url}])
    button(page, "Next level").click()  # a form, which was made with the token before
    expect(page.locator("#clock")).not_to_be_empty()


@pytest.mark.parametrize("task", ["voi", "lamp", "cube1", "cutrope", "maze"])
def test_every_control_is_big_enough_for_a_finger(page, live_server, task):
    Finger(page)
    open_practice(page, live_server, store_levels("practice", task, ["one", "two"]))
    small = page.evaluate(SMALL_TARGETS)
    start_baseline(page, live_server, "practice", task)
    assert small + page.evaluate(SMALL_TARGETS) == []
