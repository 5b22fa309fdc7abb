"""Every kind of page, held to WCAG AA by axe in both themes, and to the width of a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from scoring.core.benchmarks import PRACTICE
from scoring.datasets.practice import practice_dataset
from scoring.registry import TASKS
from tasks_app.catalog.ingest import Origin, ingest_edition
from tests.browser.play.helpers import PHONE, start_baseline
from tests.support.browser import sign_in
from tests.support.factories import answers, dataset, records

WCAG_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}
CONTRAST = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
VIOLATIONS = "async (options) => (await axe.run(options)).violations"
WIDE = {"width": 1280, "height": 800}

PUBLIC = [
    *("/", "/method/", "/submit/", "/accounts/login/", "/accounts/signup/", "/play/", "/models/"),
    *("/leaderboards/practice/", "/leaderboards/practice/lamp/", "/leaderboards/spatialworld/"),
    *("/levels/practice/voi/", "/levels/practice/voi/voi-p005/", "/levels/practice/procthor/procthor-p001/"),
    *("/compare/practice/lamp/?entry={one}&entry={other}", "/analysis/practice/lamp/", "/tables/practice/"),
    *(
        "/baseline/practice/lamp/",
        "/baseline/practice/lamp/ranking/",
        "/leaderboards/practice/procthor/schematic/",
    ),
]
SIGNED_IN = [
    *(
        "/submit/",
        "/submissions/",
        "/submissions/{one}/",
        "/submissions/{one}/edit/",
        "/submissions/{one}/add/",
    ),
    *(f"/submissions/{{one}}/results/{task}/{task}-p001/" for task in ("lamp", "cutrope", "procthor")),
    *("/accounts/tokens/", "/progress/", "/studies/new/"),
]
GAMES = [f"/play/practice/{task}/" for task in ("voi", "cube1", "cube2", "lamp", "cutrope", "procthor")]


@pytest.fixture
def entries(transactional_db, upload):
    ropes = list(practice_dataset([TASKS["cutrope"]])["cutrope"].values())[:2]
    puzzles = {task: records(task) for task in ("voi", "cube1", "cube2", "lamp")}
    data = dataset(**puzzles, cutrope=[level.record for level in ropes], procthor=records("procthor", 1))
    version = ingest_edition(
        PRACTICE.slug, PRACTICE, data, dict.fromkeys(data, Origin("tests", True))
    ).version
    rows = [*answers("procthor", right=1, count=1), {"id": ropes[0].id, "answer": ropes[0].solution()}]
    one = upload(version, answers("lamp", right=9, wrong=1) + rows)
    other = upload(version, answers("lamp", right=2, wrong=8), model="Another model")
    return {"one": one.pk, "other": other.pk}


def faults_of(page):
    faults = []
    page.evaluate(Axe().axe_script)  # once, where `Axe.run` would send it for each theme
    for theme, rules, size in (("light", WCAG_AA, WIDE), ("dark", CONTRAST, PHONE)):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.set_viewport_size(size)
        found = page.evaluate(VIOLATIONS, {"runOnly": rules, "resultTypes": ["violations"], "preload": False})
        faults += [
            f"{page.url} {theme}: {violation['id']} at {violation['nodes'][0]['target']}"
            for violation in found
        ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append(f"{page.url} is wider than a phone")
    return faults


def walk(page, site, addresses, entries):
    faults = []
    for address in addresses:
        page.goto(site + address.format(**entries), wait_until="networkidle")
        if (tutorial := page.get_by_role("button", name="Got it")).is_visible():
            tutorial.click()
        faults += faults_of(page)
    return faults


def test_public_pages(page, live_server, entries):
    assert walk(page, live_server.url, PUBLIC, entries) == []


def test_an_uploaders_pages(page, live_server, entries, user):
    page.goto(f"{live_server.url}/accounts/login/")
    sign_in(page, user)

    assert walk(page, live_server.url, SIGNED_IN, entries) == []


def test_the_games(page, live_server, entries):
    faults = walk(page, live_server.url, GAMES, entries)
    for task in ("voi", "lamp"):  # their baseline has controls of its own
        start_baseline(page, live_server.url, "practice", task)
        faults += faults_of(page)

    assert faults == []
