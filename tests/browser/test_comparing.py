import re

from playwright.sync_api import expect

from tests.tasks_app.insights.helpers import lamp_rows


def test_tick_two_entries_and_reach_a_level_that_only_one_solves(page, live_server, practice, upload):
    upload(practice, lamp_rows("++++++++??"), model="Strong")
    upload(practice, lamp_rows("+????????+"), model="Weak")
    page.goto(f"{live_server.url}/leaderboards/practice/lamp/")
    compare = page.get_by_role("button", name="Compare")

    page.get_by_label("Choose Strong").check()
    expect(compare).to_be_disabled()
    page.get_by_label("Choose Weak").check()
    compare.click()

    expect(page.get_by_role("region", name="Gaps")).to_contain_text("+60.0")
    page.get_by_role("link", name="Only B (1)").click()
    page.get_by_role("link", name="B on lamp-p010: passed").click()
    expect(page).to_have_url(re.compile("/results/lamp/lamp-p010/$"))
