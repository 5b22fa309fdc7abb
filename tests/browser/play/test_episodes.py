import json

import pytest
from playwright.sync_api import expect

from scoring.spatialworld import view
from tasks_app.play.models import Attempt
from tests.browser.play import helpers
from tests.browser.play.episodes import play_golden, steps_used, store_published
from tests.browser.play.helpers import button, press, tab_to
from tests.support.flats import load_flats


@pytest.fixture(scope="module", autouse=True)
def _renderer():
    """A real server compiles it as it starts. Here the first page would time out waiting for that."""
    view.warm_up()


@pytest.fixture
def flat(live_server):
    return load_flats().levels.first()


def solved(page):
    expect(page.locator("#outcome")).to_contain_text("Solved.")


@pytest.mark.parametrize(
    ("task", "slug"),
    [
        ("ai2thor", "ai2thor03017"),
        ("procthor", "procthor306"),
        ("virtualhome", "virtualhome00104"),
        ("carla", "carla00300"),
        ("embodiedcity", "embodiedcity_3000"),
    ],
)
def test_a_published_task_is_completed_by_keys_and_clicks(page, live_server, task, slug):
    level = store_published(task, slug)
    helpers.open_practice(page, live_server.url, level)
    play_golden(page, level.problem)
    solved(page)
    assert Attempt.objects.get().passed


def test_one_player_drives_both_bodies(page, live_server):
    helpers.open_practice(page, live_server.url, store_published("multi-ai2thor", "ai2thor03038"))
    press(page, "q")
    steps_used(page, 1)
    press(page, "b", "e")
    expect(page.locator(".episode-log li")).to_have_text(["Agent 1 Turn left 90°", "Agent 2 Turn right 90°"])
    expect(page.get_by_text("This task is for practice only.")).to_be_visible()


def test_keys_count_from_the_moment_that_the_tutorial_closes(page, live_server, flat):
    page.goto(live_server.url + flat.level_set.url("play:practice", flat.slug))
    steps_used(page, 0)
    press(page, "e")
    # In one task, so that no frame moves the focus off the closed dialog's button first.
    helpers.button(page, "Got it").evaluate("""(button) => {
      button.click();
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "q", bubbles: true }));
    }""")
    expect(page.locator(".episode-log li")).to_have_text(["Turn left 90°"])


def test_a_flat_is_completed_on_a_phone(page, live_server, flat):
    page.set_viewport_size(helpers.PHONE)
    helpers.open_practice(page, live_server.url, flat)
    steps_used(page, 0)
    expect(page.locator(".episode-frame")).to_be_in_viewport(ratio=1)
    expect(page.locator(".cross")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == helpers.PHONE["width"]
    play_golden(page, flat.problem, by_keys=False)
    solved(page)


def test_a_phone_has_room_for_fingers_keeps_the_stride_and_asks_before_the_end(page, live_server, flat):
    page.set_viewport_size(helpers.PHONE)
    helpers.open_practice(page, live_server.url, flat)
    button(page, "1 m").click()
    page.reload()
    steps_used(page, 0)
    expect(button(page, "1 m")).to_have_attribute("aria-pressed", "true")
    boxes = [one.bounding_box() for one in page.locator("#player button:visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    done, pad = button(page, "Done").bounding_box(), page.locator(".episode-pad").bounding_box()
    assert pad["y"] - done["y"] > 200
    for ending in ("Done", "Give up"):
        button(page, ending).click()
        button(page, "Not yet").click()
    press(page, *"q" * (flat.problem.budget - 1))
    steps_used(page, flat.problem.budget - 1)
    press(page, "q")
    expect(page.get_by_role("dialog", name="Take your last step?")).to_be_visible()
    assert not Attempt.objects.exists()


def test_a_solution_plays_itself_and_one_undo_takes_it_back(page, live_server, flat):
    helpers.open_practice(page, live_server.url, flat)
    press(page, "e")
    steps_used(page, 1)
    button(page, "Show a solution").click()
    expect(page.locator("#outcome")).to_contain_text("That works.", timeout=30_000)
    assert "(" not in page.locator(".episode-log").inner_text()
    button(page, "Undo").click()
    expect(page.locator(".episode-log li")).to_have_text(["Turn right 90°"])


def test_practice_has_undo_a_checklist_and_the_solution_by_keyboard(page, live_server, flat):
    helpers.open_practice(page, live_server.url, flat)
    expect(page.locator(".episode-map svg")).to_be_visible()
    press(page, "ArrowLeft", "ArrowLeft", "Control+z")
    expect(page.locator(".episode-log li")).to_have_text(["Turn left 90°"])
    button(page, "Show a solution").click()
    *route, use, _done = flat.problem.golden_actions
    button(page, "Pause the solution").click()
    expect(button(page, "Play the solution")).to_be_visible()
    press(page, *"n" * (len(route) - page.evaluate("document.querySelector('#player').state.log.length")))
    steps_used(page, len(route))
    expect(page.get_by_role("img", name="Not met")).to_be_visible()
    objects = flat.problem.observe(route, frame=False).objects
    thing, choice = next((each, one) for each in objects for one in each.choices if one.action == use)
    tab_to(page, page.locator(f"button[data-id='{thing.id}']"))
    press(page, "Enter")
    tab_to(page, button(page, choice.label))
    press(page, "Enter")
    expect(page.get_by_role("img", name="Met", exact=True)).to_be_visible()
    page.locator(".episode-frame").focus()
    press(page, "Enter", "Tab", "Enter")
    expect(page.locator("#outcome")).to_contain_text("That works.")


def test_a_baseline_episode_survives_a_reload_and_gives_nothing_away(page, live_server, flat):
    flat.level_set.levels.exclude(pk=flat.pk).update(for_baseline=False)
    with helpers.recorded_responses(page) as bodies:
        helpers.start_baseline(page, live_server.url, "practice", "procthor")
        press(page, "q", "e")
        steps_used(page, 2)
        page.reload()
        steps_used(page, 2)
    expect(button(page, "Undo")).to_be_hidden()
    golden = json.dumps(flat.problem.golden_actions)[1:-1]
    assert any("data:image/jpeg" in body for body in bodies.values())
    assert not helpers.leaks(bodies, ['"map":', '"checklist":', "success_conditions", golden, flat.slug])
    play_golden(page, flat.problem, after=2)
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    assert helpers.attempt_on(page).efficiency < 1


def test_an_uploaded_episode_is_scrubbed_one_frame_at_a_time(page, live_server, flat, upload):
    golden, asked = flat.problem.golden_actions, []
    rows = [{"task": "procthor", "id": flat.slug, "answer": {"actions": golden}}]
    submission = upload(flat.level_set.versions.get(), rows)
    page.on("request", lambda request: "?step=" in request.url and asked.append(request.url))
    page.goto(f"{live_server.url}{submission.get_absolute_url()}results/procthor/{flat.slug}/")
    viewer = page.locator("episode-replay")
    expect(viewer.get_by_role("img", name="Met", exact=True)).to_be_visible()
    last = viewer.locator("img").get_attribute("src")
    viewer.get_by_role("slider").press("Home")
    expect(viewer.get_by_role("img", name="Not met")).to_be_visible()
    assert viewer.locator("img").get_attribute("src") != last
    assert [url.rpartition("=")[2] for url in asked] == [str(len(golden)), "0"]
    button(page, "Play").click()
    expect(viewer.get_by_role("status")).not_to_contain_text("Step 0 ")
