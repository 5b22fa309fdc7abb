import time

from playwright.sync_api import expect

from tasks_app.accounts import views
from tests.support.browser import sign_in


def double_click(page, name):
    """As slowly as a hand does it, so that the first click's request is under way."""
    box = page.get_by_role("button", name=name).bounding_box()
    page.evaluate(
        "([x, y]) => [0, 150].forEach((ms) => setTimeout(() => document.elementFromPoint(x, y).click(), ms))",
        [box["x"] + 5, box["y"] + 5],
    )


def test_a_double_click_shows_the_answer_to_the_first(page, live_server, user, monkeypatch):
    def slowly(respond):
        def slowed(*args):
            time.sleep(0.5)
            return respond(*args)

        return slowed

    page.goto(f"{live_server}/accounts/tokens/")
    sign_in(page, user)
    expect(page.get_by_role("heading", name="API tokens")).to_be_visible()
    for name in ("render", "redirect"):
        monkeypatch.setattr(views, name, slowly(getattr(views, name)))

    double_click(page, "Create a token")
    expect(page.locator("#secret")).to_contain_text("arena_")
    page.wait_for_load_state()
    double_click(page, "Revoke")
    expect(page.get_by_text("no longer works")).to_be_visible()
    expect(page.get_by_role("heading", name="API tokens")).to_be_visible()
