"""What the games' browser tests share. `site` is the address of a live server."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from scoring.core.benchmarks import PRACTICE
from tasks_app.catalog.ingest import Origin, ingest_edition
from tasks_app.catalog.models import Level
from tasks_app.play.models import Attempt
from tests.reference import reference_lines
from tests.support.factories import dataset, load_edition, records

PHONE = {"width": 375, "height": 667}


def store_levels(edition, task, ids):
    """Store published levels by their ids, or as many of the hardest generated ones. Gives the first."""
    if edition == PRACTICE.slug:
        data = dataset(**{task: records(task)[-len(ids) :]})
        ingest_edition(edition, PRACTICE, data, {task: Origin("tests", True)})
    else:
        published = reference_lines(f"data/simverse/{task}/test.jsonl")
        load_edition(edition, **{task: [record for record in published if record["__sample_id__"] in ids]})
    return stored_level(edition, task)


def stored_level(edition, task, position=0):
    return Level.objects.get(level_set__edition__slug=edition, level_set__task_name=task, position=position)


def open_practice(page, site, level):
    """Open a stored level for the first time, and close the tutorial."""
    page.goto(f"{site}{level.level_set.url('play:practice', level.slug)}")
    page.get_by_role("button", name="Got it").click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tab_to(page, element):
    """Reach an element by the keyboard alone."""
    for _ in range(80):
        if element.evaluate("(element) => element.matches(':focus-within')"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {element}")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def check(page):
    """Have a practice answer judged. Gives the element that tells the outcome."""
    button(page, "Check").click()
    expect(page.locator("#outcome")).to_be_visible()
    return page.locator("#outcome")


def start_baseline(page, site, edition, task):
    """Consent if asked, and start an attempt. Gives the level that the server assigned."""
    page.goto(f"{site}/baseline/{edition}/{task}/")
    if (consent := page.locator("[name=consent]")).count():
        consent.check()
    button(page, "Start").click()
    expect(page.locator("#clock")).not_to_be_empty()
    return attempt_on(page).level


def attempt_on(page):
    return Attempt.objects.get(pk=page.url.rstrip("/").rpartition("/")[2])


def answer(page):
    """Give a baseline attempt's one answer. Gives the attempt as it was stored."""
    button(page, "Answer").click()
    button(page, "Yes, answer").click()
    expect(page.get_by_role("button", name="Next level")).to_be_visible()
    return attempt_on(page)


def game_data(page):
    """What the page was given about the level."""
    return json.loads(page.locator("#game").text_content())


@contextmanager
def recorded_responses(page):
    """Gives a dictionary that fills with the text of the responses from each address."""
    bodies = {}

    def record(route):
        response = route.fetch(max_redirects=0)
        bodies[response.url] = bodies.get(response.url, "") + response.body().decode(errors="replace")
        route.fulfill(response=response)

    def record_redirected(response):
        """Routes never see the request that follows a redirect."""
        if response.request.redirected_from:
            bodies[response.url] = bodies.get(response.url, "") + response.text()

    page.route("**/*", record)
    page.on("response", record_redirected)
    yield bodies
    page.remove_listener("response", record_redirected)
    page.unroute_all(behavior="wait")


def leaks(bodies, secrets):
    """Each address whose response holds a secret, with that secret. A secret is text or a JSON value."""
    wanted = [_squeezed(secret if isinstance(secret, str) else json.dumps(secret)) for secret in secrets]
    return [(url, secret) for url, body in bodies.items() for secret in wanted if secret in _squeezed(body)]


def _squeezed(text):
    return "".join(text.split())


def fits_the_screen(page):
    """Whether the whole player shows above the bar of buttons, with no scrolling either way."""
    player, bar = (page.locator(part).bounding_box() for part in ("#player", ".game-bar"))
    overflows = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return not overflows and player["y"] >= 0 and player["y"] + player["height"] <= bar["y"]


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_screen(element, x, y):
    """Where a point in the units of an SVG element falls in the window."""
    script = "(element, [x, y]) => new DOMPoint(x, y).matrixTransform(element.getScreenCTM()).toJSON()"
    point = element.evaluate(script, [x, y])
    return point["x"], point["y"]


class Mouse:
    def __init__(self, page):
        self.page = page

    def tap(self, point):
        self.page.mouse.click(*point)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()


class Finger:
    """Makes the page a phone's. Create it before opening anything."""

    def __init__(self, page):
        page.set_viewport_size(PHONE)
        self.page = page
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def tap(self, point):
        self._touch("touchStart", point)
        self._touch("touchEnd")

    def drag(self, start, end):
        self._touch("touchStart", start)
        for share in (0.3, 0.7, 1):
            self._touch("touchMove", [a + (b - a) * share for a, b in zip(start, end, strict=True)])
        self._touch("touchEnd")

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


# The published levels are the more crowded, so they go on the phone.
everywhere = pytest.mark.parametrize(("edition", "device"), [("practice", Mouse), ("simverse", Finger)])


def become_a_new_player(page):
    page.goto("about:blank")  # or the last page might fetch its replay as a stranger
    page.context.clear_cookies()
