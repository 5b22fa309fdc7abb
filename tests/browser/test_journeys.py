"""A phone goes through the whole tour, a study of three tasks, and a report that ends in a withdrawal."""

import pytest
from playwright.sync_api import expect

import scoring
from tasks_app.play.models import Attempt
from tests.browser.play.helpers import Finger, attempt_on, button, start_baseline
from tests.support.factories import answers
from tests.tasks_app.play.visitors import age, small_practice
from tests.tasks_app.studies.recruits import make_study

EXACT = [name for name, task in scoring.TASKS.items() if task.is_exact]


@pytest.fixture
def phone(page):
    Finger(page)
    return page


def tap(page, name):
    control = button(page, name).or_(page.get_by_role("link", name=name, exact=True)).first
    control.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    control.click()


def play(page):
    """Solve the level if it is a cube to roll, and otherwise give up."""
    expect(page.locator("#clock")).not_to_be_empty()
    attempt = attempt_on(page)
    age(attempt, 5)
    if attempt.level_set.task_name == "cube2":
        for roll in attempt.level.problem.solution()["directions"]:
            page.locator(f"[data-roll={roll}]").click()
        tap(page, "Answer")
        tap(page, "Yes, answer")
    else:
        tap(page, "Give up")
        tap(page, "Yes, give up")
    return attempt


def test_the_whole_tour(phone, live_server, upload):
    version = small_practice(**dict.fromkeys(EXACT, 1))
    upload(version, [*answers("cube2", right=0, wrong=1), *answers("maze", right=1)], model="A model")
    phone.goto(live_server.url)
    tap(phone, "Take the tour")
    phone.get_by_role("checkbox").check()
    tap(phone, "Start the tour")
    for number in range(1, len(EXACT) + 1):
        expect(phone.get_by_text(f"Task {number} of {len(EXACT)}")).to_be_visible()
        tap(phone, "Start")
        play(phone)
        tap(phone, "Continue the tour")

    expect(phone.get_by_role("heading", name=f"You scored 1 of {len(EXACT)}")).to_be_visible()
    assert sorted(Attempt.objects.counted().values_list("level_set__task_name", flat=True)) == sorted(EXACT)
    tap(phone, "Cube rolls: solved")
    expect(phone.get_by_role("heading", name="A model")).to_be_visible()
    tap(phone, scoring.TASKS["maze"].title)
    expect(phone.locator(".tour-side episode-replay :is(img, svg)").first).to_be_visible()
    tap(phone, "Your tour")


def test_a_study_of_three_tasks(phone, live_server, client, user):
    version, back = small_practice(lamp=2, cube1=2, cube2=2), "https://recruiter.example/done?cc=C0DE"
    client.force_login(user)
    tasks = [each.pk for each in version.tasks]
    study = make_study(
        client, version, level_sets=tasks, level_count=1, levels_each=1, warms_up="on", return_url=back
    )
    phone.goto(f"{live_server}{study.join_url}?PROLIFIC_PID=5F3A")
    phone.get_by_role("checkbox").check()
    tap(phone, "Continue")
    for number in (1, 2, 3):
        expect(phone.get_by_text(f"task {number} of 3")).to_be_visible()
        tap(phone, "Warm up")
        assert play(phone).is_warm_up
        tap(phone, "Continue")
        tap(phone, "Start" if number == 1 else "Next level")
        assert play(phone).time_limit == study.time_limit
        tap(phone, "Continue")

    expect(phone.get_by_role("link", name="Return and finish")).to_have_attribute("href", back)
    assert sorted(each.passed for each in study.attempts.counted()) == [False, False, True]


def test_a_report_that_ends_in_a_withdrawal(phone, live_server, admin_client, settings):
    small_practice(cube2=2)
    level = start_baseline(phone, live_server, "practice", "cube2")
    tap(phone, "Report a fault")
    phone.get_by_label("What is wrong?").fill("The net is wrong. See the west face.")
    tap(phone, "Send the report")
    expect(phone.get_by_text("staff will see your report")).to_be_visible()
    tap(phone, "Close")
    play(phone)
    expect(phone.get_by_role("heading", name="Solved", exact=True)).to_be_visible()  # typing rolled nothing

    session = admin_client.cookies[settings.SESSION_COOKIE_NAME]
    phone.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    phone.goto(f"{live_server}/admin/play/faultreport/")
    tap(phone, "Withdraw it")
    phone.get_by_label("Withdrawn because").fill("Its net is drawn wrongly.")
    tap(phone, "Save")
    expect(phone.get_by_text("was changed successfully")).to_be_visible()
    phone.goto(f"{live_server}{level.get_absolute_url()}")
    expect(phone.get_by_text("Its net is drawn wrongly.")).to_be_visible()
    assert not Attempt.objects.counted().exists()
