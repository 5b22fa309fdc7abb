from django.utils import timezone
from playwright.sync_api import expect

from scoring.stats.human import expected_margin
from tasks_app.studies.models import Study
from tests.browser.play.cutrope_table import store
from tests.support.browser import sign_in
from tests.tasks_app.play.visitors import age, level_set_of
from tests.tasks_app.studies.recruits import CHOICES, make_study


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_researcher_plans_a_study_and_sees_the_forecast_change(page, live_server, practice, user):
    page.goto(f"{live_server}/studies/new/")
    sign_in(page, user)

    forecast = page.locator("#forecast")
    page.get_by_label("Levels in the study").fill("8")
    expect(forecast).to_contain_text("Nobody plays a level twice")
    page.get_by_label("Levels for each participant").fill("4")
    page.get_by_label("Participants, at most").fill("60")
    expect(forecast).to_contain_text(f"± {100 * expected_margin(60, 8, 4):.1f} points")

    for label in ("Title", "Consent text", "Completion code"):
        page.get_by_label(label).fill(f"My {label}")
    click(page, "Create the study")
    expect(page.locator("#link")).to_have_text(f"{live_server}{Study.objects.get().join_url}")
    expect(page.get_by_text("This link only works locally.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Payment list").click()
    assert download.value.suggested_filename == "my-title-payments.csv"


def test_a_participant_goes_from_the_link_to_the_code_on_a_phone(page, live_server, practice, user, client):
    client.force_login(user)
    study = make_study(client, practice, level_sets=level_set_of(practice, "cube2").pk)
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(f"{live_server}{study.join_url}")
    page.get_by_label("Your participant id").fill("lab-7")
    click(page, "Continue")
    page.get_by_role("checkbox").check()
    click(page, "Continue")
    click(page, "Start")
    expect(page.locator("#clock")).to_contain_text("left")
    page.keyboard.press("ArrowUp")
    with page.expect_request("**/answer/") as sent:
        click(page, "Answer")
        click(page, "Yes, answer")
    assert 0 <= sent.value.post_data_json["clock"] < study.seconds_each
    click(page, "Continue")

    expect(page.locator("#clock")).to_contain_text("left")
    page.keyboard.press("ArrowUp")
    age(study.attempts.get(ending="open"), study.seconds_each)
    page.reload()  # the clock has run out, so the page sends what is on the board
    click(page, "Continue")
    expect(page.locator("#code")).to_have_text(study.completion_code)
    assert [attempt.answer is not None for attempt in study.attempts] == [True, True]


def test_a_run_that_was_only_watched_until_time_ran_out_is_no_answer(page, live_server, user, client):
    client.force_login(user)
    level_set = store("cutrope-p030").level_set
    fields = CHOICES | {"level_sets": level_set.pk, "level_count": 1, "levels_each": 1}
    client.post("/studies/new/", fields)
    study = Study.objects.get()
    page.goto(f"{live_server}{study.join_url}?participant=idle")
    page.get_by_role("checkbox").check()
    click(page, "Continue")
    assert "as long as you like, then" not in page.content()
    click(page, "Start")
    expect(page.locator("#clock")).to_contain_text("left")
    study.attempts.update(started_at=timezone.now() - study.time_limit, log=[[24]])
    page.reload()
    click(page, "Continue")
    assert study.attempts.get().ending == "timed_out"
    expect(page.get_by_text("there is no completion code")).to_be_visible()
