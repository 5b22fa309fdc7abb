"""The tutorials, followed as they are typed. Only two addresses change: the site's and the model's."""

import json
import os
import pty
import re
import stat
import subprocess
import sys
import urllib.request
from contextlib import suppress
from pathlib import Path
from select import select

import pytest
from playwright.sync_api import expect

import scoring
from benchmark_site.launcher.processes import wait_until
from tests.spatial_arena.mock_server import completion, serving, solver, user_text
from tests.support.site import PATIENCE_SECONDS

TUTORIALS = Path(__file__).parents[1] / "docs/tutorials"
PASSWORD = "a long password"


class Tutorial:
    """A reader with the site running, and a new terminal in a folder that has `.venv`."""

    def __init__(self, name, site, model, folder):
        text = (TUTORIALS / f"{name}.md").read_text(encoding="utf-8")
        self.text = text.replace("http://127.0.0.1:8000", site.url).replace(
            "https://provider.example/v1", model.url
        )
        self.addresses = re.findall(r"<(http.+?)>", self.text)
        self.folder = folder
        # Of the tests' own environment it gets no path to `arena`, only where the shared site is.
        self.environment = {"PATH": os.defpath, "ARENA_URL": site.url, "ARENA_DATA_DIR": str(site.data_dir)}
        self.environment |= {name: os.environ[name] for name in ("HOME", "TMPDIR") if name in os.environ}
        (folder / ".venv").symlink_to(sys.prefix)

    def type_commands(self):
        """Run every shell block in one terminal, giving a password when asked. Returns what it showed."""
        script = "".join(re.findall(r"^```sh\n(.*?)^```", self.text, re.MULTILINE | re.DOTALL))
        screen, terminal = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        shell = subprocess.Popen(
            ["bash", "-ec", script], cwd=self.folder, env=self.environment, start_new_session=True, **streams
        )
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux says that the shell has ended
            while select([screen], [], [], PATIENCE_SECONDS)[0] and (piece := os.read(screen, 4096)):
                shown += piece
                if shown.endswith((b"Password: ", b"Password (again): ")):
                    os.write(screen, f"{PASSWORD}\n".encode())
        os.close(screen)  # hangs up on a command that is stuck
        assert shell.wait(PATIENCE_SECONDS) == 0, shown.decode()
        return shown.decode()

    def bold(self, words):
        """Words that the tutorial tells its reader to look for on a page."""
        assert f"**{words}**" in self.text
        return words


@pytest.fixture
def model():
    with serving() as server:
        yield server


@pytest.fixture
def follow(site, model, tmp_path):
    return lambda name: Tutorial(name, site, model, tmp_path)


def read(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as reply:
        return reply.read().decode()


def test_a_researcher_puts_a_model_on_a_board(follow, site, model):
    tutorial = follow("researcher")
    # It fails the long arms, eight of lite's twenty: repeating their published answers would cost its rank.
    levels = scoring.load("practice", tasks=["lamp"])["lamp"].values()
    easy = {level.prompt.user: level for level in levels if not level.repeats_reference(level.solution())}
    solve = solver(easy.values())
    model.respond = lambda body: solve(body) if user_text(body) in easy else completion("I do not know.")

    shown = tutorial.type_commands()

    assert re.search(r"lamp\b.* 12/100 ", shown), shown
    assert len(model.requests) == 20
    assert model.calls == {("/v1/chat/completions", "Bearer your-key")}
    [board] = tutorial.addresses
    assert "My model" in read(board)
    entries = json.loads(read(f"{site.url}/api/v1/editions/practice/leaderboards/lamp/?subset=lite"))[
        "entries"
    ]
    [entry] = [each for each in entries if each["model"] == "My model"]
    assert (entry["passed"], entry["unranked_reason"] or None) == (12, None)


def test_a_study_is_made_played_and_read(follow, page, browser):
    tutorial = follow("study")
    sign_up, new_study = tutorial.addresses
    values = dict(re.findall(r"^\| (.+) \| `(.+)` \|$", tutorial.text, re.MULTILINE))

    page.goto(sign_up)
    for field, value in {"username": "pilot", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={field}]", value)
    page.get_by_role("button", name="Sign Up").click()
    page.goto(new_study)
    page.locator("[name=level_sets]:checked").click()
    page.get_by_label(tutorial.bold("Cube rolls")).check()
    for label, value in values.items():
        page.get_by_label(label).fill(value)
    page.get_by_role("button", name=tutorial.bold("Create the study")).click()

    with browser.new_context() as private:
        window = private.new_page()
        window.goto(page.locator("#link").inner_text() + re.search(r"add `(.+?)`", tutorial.text)[1])
        window.get_by_role("checkbox").check()
        window.get_by_role("button", name="Continue").click()
        for opening in ("Warm up", "Start", None):
            if opening:
                window.get_by_role("button", name=opening).click()
            window.locator("[data-roll]").first.wait_for()
            window.keyboard.press("ArrowUp")
            window.wait_for_timeout(2000)  # a quicker answer would not count
            for name in (tutorial.bold("Answer"), tutorial.bold("Yes, answer"), "Continue"):
                window.get_by_role("button", name=name, exact=True).click()
        expect(window.locator("#code")).to_have_text(values["Completion code"])

    for name in ("Results, JSONL", "Payment list"):
        with page.expect_download() as download:
            page.get_by_role("link", name=tutorial.bold(name)).click()
        download.value.save_as(tutorial.folder / download.value.suggested_filename)
    shown = tutorial.type_commands()

    assert [line.split()[-1] for line in shown.splitlines()] == ["warm_up", "counted", "counted"]
    assert (tutorial.folder / "pilot-payments.csv").read_text(encoding="utf-8-sig").split()[-1] == "me"


def test_an_operator_hosts_a_run_on_sealed_levels_and_backs_up(follow, site, model):
    tutorial = follow("operator")

    assert "Superuser created" in tutorial.type_commands()

    def hosted_entries():
        board = read(f"{site.url}/api/v1/editions/spring/leaderboards/lamp/?hosted=1&verified=1")
        return [entry["model"] for entry in json.loads(board)["entries"]]

    wait_until(hosted_entries, PATIENCE_SECONDS)
    assert hosted_entries() == ["my-model"]
    assert len(model.requests) == 10
    *staff_pages, board = map(read, tutorial.addresses)
    assert all('type="password"' in text for text in staff_pages)
    assert "my-model" in board
    assert stat.S_IMODE((tutorial.folder / "site.tar").stat().st_mode) == 0o600
