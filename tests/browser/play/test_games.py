import pytest
from playwright.sync_api import expect

from scoring.games import TASKS
from tasks_app.play.models import Attempt
from tests.browser.play import helpers
from tests.browser.play.helpers import button, press
from tests.support.factories import load_edition, records

LOSING = {
    "maze": "turn_left",
    "maze3d_pro": "turn_left",
    "block3d": "move_left",
    "rubik": "rotate_cube_x_acw",
    "snake": "move_down",
}
KEYS = {" ": "Space", **{f"arrow{way.lower()}": f"Arrow{way}" for way in ("Left", "Right", "Up", "Down")}}


def store(task):
    return load_edition("games", **{task: records(task)[2:3]}).tasks[-1].levels.get()


def play(page, actions, finger=None):
    """By keys, or by taps on the buttons."""
    controls = [control for row in helpers.game_data(page)["setup"]["pad"] for control in row]
    places = {}
    for action in actions:
        control = next(control for control in controls if action in control["actions"])
        key = control["keys"][0]
        presses = [(control["label"], KEYS.get(key, key.replace("shift", "Shift")))]
        if stride := control["actions"].index(action) + 1 if len(control["actions"]) > 1 else 0:
            presses.insert(0, (f"Stride {stride}", str(stride)))
        for label, key in presses:
            if finger:
                finger.tap(places.get(label) or places.setdefault(label, helpers.middle(button(page, label))))
            else:
                page.keyboard.press(key)


def steps_used(page, count):
    expect(page.locator(".game-tally strong")).to_contain_text(f"{count} of ")


@pytest.mark.parametrize("on_phone", [False, True], ids=["keys", "phone"])
@pytest.mark.parametrize("task", [task.name for task in TASKS])
def test_each_game_is_lost_and_then_won(page, live_server, monkeypatch, task, on_phone):
    level, finger = store(task), helpers.Finger(page) if on_phone else None
    monkeypatch.setattr(type(level.problem), "cap", len(level.problem.shortest))  # so losing is quick
    helpers.open_practice(page, live_server.url, level)
    steps_used(page, 0)
    assert helpers.fits_the_screen(page)
    assert (
        page.locator(".game-pad").bounding_box()["y"] + page.locator(".game-pad").bounding_box()["height"]
        <= page.viewport_size["height"]
    )

    play(page, level.problem.start().play([LOSING[task]] * 100).actions, finger)
    expect(page.locator("#outcome")).to_contain_text("Not yet.")
    button(page, "Restart").click()
    steps_used(page, 0)
    page.evaluate("scrollTo(0, 0)")
    play(page, level.problem.shortest, finger)

    expect(page.locator("#outcome")).to_contain_text("Solved.")
    assert [attempt.passed for attempt in Attempt.objects.order_by("started_at")] == [False, True]


def test_practice_has_undo_a_map_and_hints_which_count_as_help(page, live_server):
    level = store("maze3d_pro")
    helpers.open_practice(page, live_server.url, level)
    press(page, "a", "m")
    steps_used(page, 1)
    expect(page.locator(".game-map svg")).to_be_visible()
    press(page, "Control+z", "h")
    steps_used(page, 0)

    for left in range(len(level.problem.shortest), 0, -1):
        expect(page.locator("#status")).to_contain_text(f". {left} to go.")
        page.locator(".suggested").click()

    expect(page.locator("#outcome")).to_contain_text("You were shown a solution")


def test_a_baseline_shows_a_models_picture_and_no_more_and_survives_a_reload(page, live_server):
    problem = store("snake").problem
    with helpers.recorded_responses(page) as bodies:
        helpers.start_baseline(page, live_server.url, "games", "snake")
        play(page, problem.shortest[:1])
        press(page, "m", "h", "Control+z")
        steps_used(page, 1)
    assert (
        helpers.leaks(bodies, [str(problem.record["snake"]["seed"]), "slice by slice, with", '"way"']) == []
    )
    page.reload()
    steps_used(page, 1)
    expect(page.locator(".whole image")).to_have_attribute(
        "href", problem.start().play(problem.shortest[:1]).frame().url
    )

    play(page, problem.shortest[1:])

    expect(page.get_by_role("heading", name="Solved", exact=True)).to_be_visible()
    assert helpers.attempt_on(page).answer == problem.solution()


def test_the_viewer_steps_through_an_uploaded_game(page, live_server, upload):
    level = store("rubik")
    actions = [None, *level.problem.shortest]
    version = level.level_set.versions.get()
    entry = upload(version, [{"id": level.slug, "answer": {"actions": actions}}])

    page.goto(f"{live_server.url}{entry.get_absolute_url()}results/rubik/{level.slug}/")
    page.get_by_role("button", name="The reply named no action").click()

    expect(page.get_by_text(f"Step 1 of {len(actions)}")).to_be_visible()
    expect(page.locator("episode-replay > img")).to_have_attribute("src", level.problem.start().frame().url)


def test_each_game_opens_its_own_tutorial_once(page, live_server):
    for level in (store("maze"), store("snake")):
        helpers.open_practice(page, live_server.url, level)
    page.reload()
    steps_used(page, 0)
    expect(page.locator("#tutorial")).to_be_hidden()
