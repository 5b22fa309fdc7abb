"""The page's clock is ours, so every move falls in a chosen frame however slow the machine is."""

import pytest
from playwright.sync_api import expect

from scoring.cutrope.play.log import read_log
from scoring.cutrope.play.reels import AHEAD
from tasks_app.play.models import Attempt
from tests.browser.play import helpers
from tests.browser.play.cutrope_table import Keys, Table, store
from tests.browser.play.helpers import Finger, Mouse, attempt_on, button

LEVELS = {"practice": "cutrope-p030", "simverse": "rope-003"}  # a cut, then a flip of gravity or a pop
PUMP_LEVEL, RAIL_LEVEL = "cutrope-p042", "cutrope-p051"
SECRET_FIELDS = ("reference_solution", "legacy_answer", "textCommandSolution")


def ways(*pairs):
    return pytest.mark.parametrize(("edition", "hand"), pairs)


@pytest.fixture
def sit(page, live_server):
    return lambda slug="cutrope-p030", hand=Mouse: Table(page, live_server, store(slug), hand)


@ways(("practice", Mouse), ("practice", Keys), ("simverse", Finger))
def test_practice_is_missed_then_undone_and_solved(page, sit, edition, hand):
    table = sit(LEVELS[edition], hand).practise()
    assert helpers.fits_the_screen(page)
    table.play(table.misplay).skip()
    expect(page.locator("#outcome")).to_contain_text("Not yet")
    expect(page.get_by_text("nearest")).to_be_visible()

    button(page, "Undo").click()
    table.play(table.solution).watch_to_the_end()
    expect(page.locator("#outcome")).to_contain_text("Solved")
    expect(page.get_by_role("img", name="3 of 3 stars")).to_have_text("★★★")
    replayed = table.level.problem.judge(Attempt.objects.get(status="passed").answer)
    assert replayed.detail == table.level.problem.judge(table.level.problem.solution()).detail
    assert replayed.detail["frames"] == table.frame


@ways(("practice", Finger), ("simverse", Mouse), ("simverse", Keys))
def test_a_baseline_run_is_solved_or_failed_once(page, sit, edition, hand):
    table = sit(LEVELS[edition], hand)
    for moves, heading in [(table.misplay, "Not solved"), (table.solution, "Solved")]:
        helpers.become_a_new_player(page)
        table.start_baseline()
        expect(button(page, "Undo")).to_be_hidden()
        expect(button(page, "Slow")).to_have_count(0)
        table.play(moves).skip()
        button(page, "Yes, skip").dispatch_event("click")  # the page's clock stands still
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        assert read_log(attempt_on(page).log).moves == moves


def test_latency_moves_no_action_from_its_frame(page, sit):
    table = sit().start_baseline()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    table.play(table.solution).watch_to_the_end()
    expect(page.get_by_role("heading", level=1)).to_have_text("Solved")
    assert read_log(attempt_on(page).log).moves == table.solution


def test_the_picture_waits_for_a_late_reply(page, sit):
    table, held = sit().practise(), []
    table.run_to(10)
    page.route("**/advance/", lambda route: held.append(route), times=1)
    table.play([(10, "cut_rope 0")])
    page.clock.run_for(500)
    assert 10 < table.frame <= 13
    expect(page.locator(".is-cut")).to_have_count(0)
    held[0].continue_()
    expect(page.locator(".is-cut").first).to_be_attached()


def test_a_move_overtakes_a_late_report(page, sit):
    table, held = sit().start_baseline(), []
    page.route("**/advance/", lambda route: held.append(route), times=1)
    table.play([(30, "cut_rope 0")])
    table.run_to(36)
    with page.expect_response("**/advance/") as late:
        held[0].continue_()
    assert late.value.ok
    expect(page.locator(".is-cut").first).to_be_attached()
    assert read_log(attempt_on(page).log).moves == [(30, "cut_rope 0")]


def test_a_baseline_attempt_is_sent_no_secret_and_little_of_the_future(page, sit):
    table, reels = sit("rope-003"), []
    page.on("response", lambda response: response.url.endswith("/advance/") and reels.append(response))
    with helpers.recorded_responses(page) as bodies:
        table.start_baseline().play(table.solution[:1]).run_to(130)
    solution = table.level.problem.solution()["commands"]
    conditional = [line for line in solution.split("\n") if " when " in line]
    assert conditional
    assert not helpers.leaks(bodies, [*SECRET_FIELDS, *conditional, table.level.slug])
    assert helpers.leaks(bodies, ["sprites"])
    assert len(reels) > 3
    assert not any("aftermath" in response.json() for response in reels)
    assert max(response.json()["last"] for response in reels) <= 130 + AHEAD


def test_a_reload_resumes_and_a_stale_tab_cannot_go_back(page, sit, browser_errors):
    table = sit().start_baseline()
    stale = page.context.new_page()
    stale.goto(page.url)
    expect(stale.get_by_text("Tap to start", exact=True)).to_be_visible()
    table.play(table.solution[:1]).run_to(70)
    page.keyboard.press("Control+z")
    page.reload()
    expect(page.get_by_text("Tap to go on")).to_be_visible()
    assert table.frame == 70

    stale.keyboard.press("g")
    expect(stale.locator("#status")).to_contain_text("another tab")
    expect(stale.locator(".cutrope-board")).to_have_attribute("data-frame", "70")
    assert read_log(attempt_on(page).log) == (table.solution[:1], 70)
    assert ["409" in error for error in browser_errors] == [True]
    browser_errors.clear()


@pytest.mark.parametrize("hand", [Finger, Keys])
def test_a_pump_puffs(page, sit, hand):
    table = sit(PUMP_LEVEL, hand).practise()
    table.play(table.solution).skip()
    expect(page.locator("#outcome")).to_contain_text("Solved")


def test_a_peg_is_dragged_or_keyed_along_its_rail(page, sit):
    table = sit(RAIL_LEVEL).practise()
    x, y = table.level.problem.initial_world.grabs[0].at
    table.run_to(5)
    table.hand.drag(table.on_screen((x, y)), table.on_screen((1050, y + 30)))
    table.run_to(10)
    page.keyboard.down("s")
    table.run_to(13)
    page.keyboard.up("s")
    table.skip()
    expect(page.locator("#outcome")).to_be_visible()
    script = Attempt.objects.get().answer["commands"]
    dragged, *keyed = (int(line.split()[2]) for line in script.split("\n") if line.startswith("move_grab 0"))
    assert dragged == pytest.approx(1050, abs=2)
    assert keyed == [dragged + 16, dragged + 24, dragged + 32]


def test_practice_slows_down_restarts_and_plays_a_solution(page, sit):
    table = sit().practise()
    button(page, "Slow").click()
    table.run_to(1)
    page.clock.run_for(1000)
    assert table.frame == pytest.approx(22, abs=1)
    button(page, "Slow").click()
    table.play([(30, "cut_rope 0")])
    button(page, "Restart").click()
    expect(page.get_by_text("Tap to start", exact=True)).to_be_visible()
    button(page, "Show a solution").click()
    expect(page.locator("#player")).to_have_attribute("data-phase", "playing")
    table.watch_to_the_end()
    expect(page.get_by_role("img", name="3 of 3 stars")).to_be_visible()
    assert not Attempt.objects.exists()


def test_a_models_result_page_replays_its_script(page, live_server, upload):
    level = store("cutrope-p030")
    rows = [{"task": "cutrope", "id": level.slug, "answer": level.problem.solution()}]
    submission = upload(level.level_set.versions.get(), rows)
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{live_server}/submissions/{submission.pk}/results/cutrope/{level.slug}/")
    expect(page.locator(".replay-script")).to_contain_text("toggle_gravity")
    page.locator(".replay-stage").press("End")
    expect(page.locator(".replay-ending")).to_have_text("Won")
    expect(page.locator(".replay-gauges dd").nth(1)).to_have_text("3")
