"""A researcher's whole way through a real `arena up`: its database, broker, workers and web server."""

import os
import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

import scoring
from tests.support.factories import answers, write_lines


@pytest.fixture
def signed_up(page, site):
    page.goto(f"{site.url}/submit/")
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Username").fill(f"tester-{uuid4().hex[:8]}")
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill("a long password")
    page.get_by_role("button", name="Sign Up").click()
    expect(page.get_by_role("heading", name="Submit predictions")).to_be_visible()
    return page


def test_sign_up_upload_and_find_it_on_the_board(signed_up, tmp_path):
    page, rows = signed_up, answers("lamp", right=60, wrong=40, count=100)
    page.get_by_label("Model name").fill("Browser test")

    page.locator("[name=file]").set_input_files(
        write_lines(tmp_path / "bad.jsonl", [*rows, {"id": "lamp-p101", "reply": ""}])
    )
    page.get_by_role("button", name="Check and score").click()
    expect(page.get_by_role("alert")).to_contain_text("bad.jsonl, line 101")

    page.locator("[name=file]").set_input_files(write_lines(tmp_path / "good.jsonl", rows))
    page.get_by_role("button", name="Check and score").click()
    expect(page.get_by_text("60 of 100 passed")).to_be_visible()

    page.get_by_role("button", name="Publish").click()
    page.get_by_role("link", name="Board", exact=True).click()
    entry = page.get_by_role("row").filter(has_text="Browser test")
    expect(entry).to_contain_text("60.0%")

    entry.get_by_role("link", name="Browser test").click()
    page.get_by_role("link", name="lamp-p001").click()
    expect(page.get_by_text("What was wanted")).to_be_visible()


def test_a_lite_run_reaches_the_home_page_and_a_frozen_table(signed_up, site, tmp_path):
    page, edition = signed_up, f"{site.url}/api/v1/editions/practice"
    solved = {row["id"]: row for row in answers("lamp", right=100, count=100)}
    rows = [
        solved.get(level["id"]) or {"task": task, "id": level["id"], "reply": "I cannot tell."}
        for task in scoring.TASKS
        for level in page.request.get(f"{edition}/tasks/{task}/levels/?subset=lite").json().get("results", [])
    ]
    share = f"{100 / len({row['task'] for row in rows}):.1f}"
    page.get_by_label("Model name").fill("Cheap run")
    page.get_by_label(re.compile("^Public")).check()
    page.locator("[name=file]").set_input_files(write_lines(tmp_path / "lite.jsonl", rows))
    page.get_by_role("button", name="Check and score").click()
    expect(page.get_by_role("heading", name="Level by level")).to_be_visible(timeout=30_000)

    page.goto(site.url)
    expect(page.get_by_role("row").filter(has_text="Cheap run")).to_contain_text(
        re.compile(rf"^\s*1\b.*{share}%", re.S)
    )

    page.get_by_role("link", name="Task by task").click()
    page.get_by_role("link", name="Table for a paper").click()
    page.get_by_role("button", name="Freeze and get a link").click()
    expect(page).to_have_url(re.compile("/frozen/"))
    expect(page.get_by_role("row").filter(has_text="Cheap run")).to_contain_text(share)
    expect(page.locator("figcaption")).to_contain_text("lite")


def test_the_sample_file_is_two_clicks_from_a_score(signed_up):
    signed_up.get_by_role("button", name="Use the sample file").click()
    expect(signed_up.locator("#chosen-files")).to_contain_text("sample-predictions.jsonl")
    signed_up.get_by_role("button", name="Check and score").click()

    expect(signed_up.get_by_role("heading", name="Level by level")).to_be_visible()


def test_a_file_can_be_dropped_anywhere_on_the_page(signed_up):
    transfer = signed_up.evaluate_handle(
        "() => { const data = new DataTransfer();"
        "data.items.add(new File(['x'], 'dropped.jsonl')); return data; }"
    )

    signed_up.dispatch_event("h1", "drop", {"dataTransfer": transfer})

    expect(signed_up.locator("#chosen-files")).to_contain_text("dropped.jsonl")


def test_the_api_reference_works_under_the_content_security_policy(page, site):
    page.goto(f"{site.url}/api/docs/")

    expect(page.get_by_text("Upload prediction files")).to_be_visible()


def test_an_ambiguous_file_is_settled_by_a_click(signed_up, tmp_path):
    page, wrong = signed_up, 'I leave the arm straight.\nFINAL_JSON: {"actions": [{"joint": 1, "angle": 0}]}'
    rows = [
        {"id": row["id"], "output": row["answer"], "model_output": wrong}
        for row in answers("lamp", right=5, count=100)
    ]
    page.get_by_label("Model name").fill("Chosen by a click")

    page.locator("[name=file]").set_input_files(write_lines(tmp_path / "both.jsonl", rows))
    expect(page.get_by_text("Which of these holds your model’s replies?")).to_be_visible()
    page.get_by_label("model_output").check()
    expect(page.locator(".reading")).to_contain_text("I leave the arm straight.")
    expect(page.locator(".reading")).to_contain_text("Practice")

    page.get_by_role("button", name="Check and score").click()
    expect(page.get_by_role("heading", name="Level by level")).to_be_visible()
    expect(page.get_by_text("0 of 100 passed")).to_be_visible()
    page.get_by_role("link", name="Add files").first.click()
    page.locator("[name=file]").set_input_files(
        write_lines(tmp_path / "more.jsonl", answers("lamp", right=20, count=100)[5:])
    )
    expect(page.get_by_role("alert")).to_contain_text("20 of 100")


def test_the_form_says_what_holds_it_up(signed_up, browser_errors, tmp_path):
    page, path = signed_up, write_lines(tmp_path / "p.jsonl", answers("lamp", right=1, count=100))
    send, alert = page.get_by_role("button", name="Check and score"), page.get_by_role("alert")
    page.get_by_label("Model name").fill("Held up")
    page.locator("[name=file]").set_input_files(path)
    expect(alert).to_contain_text("The files are fine")

    page.locator("[name=link]").evaluate("field => field.value = 'no address'")
    send.click()
    expect(page.locator("[name=link]")).to_be_focused()
    page.locator("[name=link]").fill("")

    path.write_text(path.read_text() * 2)
    os.utime(path, (0, 0))
    send.click()
    expect(alert).to_contain_text("p.jsonl has changed since you chose it")

    page.context.clear_cookies(name="sessionid")
    page.locator("[name=file]").set_input_files(
        write_lines(tmp_path / "q.jsonl", answers("lamp", right=1, count=100))
    )
    expect(alert).to_contain_text("Your sign-in has expired")
    username = page.locator("header").inner_text().partition("tester-")[2][:8]
    with page.context.expect_page() as opened:
        alert.get_by_role("link").click()
    opened.value.locator("[name=login]").fill(f"tester-{username}")
    opened.value.locator("[name=password]").fill("a long password")
    with opened.value.expect_navigation():
        opened.value.locator("[name=password]").press("Enter")
    send.click()
    expect(page.get_by_role("heading", name="Level by level")).to_be_visible()
    assert [error for error in browser_errors if not re.search("401|ERR_UPLOAD_FILE|^htmx:", error)] == []
    browser_errors.clear()
