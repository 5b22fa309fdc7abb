"""Runs inside `arena shell`, on a release's code and then on today's, so it keeps to the public routes."""

import io
import json
import re
from pathlib import Path

from celery import current_app
from django.conf import settings
from django.core.management import call_command
from django.test import Client, override_settings

import benchmark_site
from tasks_app.accounts.models import User
from tasks_app.catalog.models import LevelSet
from tasks_app.submissions.models import SubmissionFile

API = "/api/v1/"
BOARD = f"{API}editions/simverse/leaderboards/lamp/"
SCHEMATIC = f"{API}editions/flats/leaderboards/procthor/schematic/"
KEPT = Path("kept.json")
GOLDEN = json.loads(Path("flats.json").read_text())
GIVE_UP = ["EndTask(FAIL)"]
UNCOLLECTED = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}

override_settings(STORAGES=settings.STORAGES | UNCOLLECTED).enable()


def clients(token):
    """The API with the owner's token, and a browser in which the owner is signed in."""
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(User.objects.get(username="ada"))
    return Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"}), browser


def upload(api, model, name="answers.jsonl"):
    with Path(name).open() as file:
        form = {"file": file, "edition": "simverse", "model": model, "visibility": "public"}
        submission = api.post(f"{API}submissions/", form).json()["id"]
    current_app.loader.import_default_modules()
    for _ in range(2):  # after a change of rules, an earlier entry may be waiting too
        current_app.tasks["submissions.score"]()
    return submission


def play(api, number, actions, **model):
    level = {"edition": "flats", "task": "procthor", "id": f"procthor-flats-{number + 1:03}"}
    seen = api.post(f"{API}episodes/", level | model, "application/json").json()
    for action in actions:
        api.post(f"{API}episodes/{seen['id']}/step/", {"action": action}, "application/json")
    return seen


def give_up_a_level(browser, start):
    attempt = browser.post(start, {"consent": "yes"})["Location"]
    browser.post(f"{attempt}give-up/")
    return attempt


def ingest():
    """Gives the audit that it ends with."""
    call_command("ingest", "lamp.jsonl", stdout=(out := io.StringIO()))
    return re.findall(r"lamp: ([\w ]+: \d+ level)", out.getvalue())


def fill():
    ingest()
    call_command("generate", "flats", "--task=procthor", "--count=4", "--seed=practice")
    call_command("token", "ada", stdout=(out := io.StringIO()))
    api, browser = clients(token := out.getvalue().split()[-1])
    submission = upload(api, "Earlier")
    api.delete(f"{API}submissions/{upload(api, 'Earlier')}/")
    upload(api, "Partial", "key.jsonl")
    episodes = [play(api, n, GOLDEN[n] if n < 2 else GIVE_UP, model="Whole") for n in range(4)]
    episodes += [play(api, 0, GOLDEN[0], model="Part"), play(api, 1, GOLDEN[1][:2], model="Part")]
    episodes += [play(api, 0, GIVE_UP, model="Private"), play(api, 2, ["nonsense", *GIVE_UP])]
    for episode in (episodes[0], episodes[4]):
        api.patch(f"{API}schematic-entries/{episode['entry']}/", {"visibility": "public"}, "application/json")
    choices = {
        "title": "A study",
        "level_count": 6,
        "levels_each": 2,
        "cap": 5,
        "seconds_each": 60,
        "seed": 1,
    }
    choices |= {
        "consent_text": "Agree.",
        "completion_code": "C0DE",
        "level_set": LevelSet.objects.get(task_name="lamp").pk,
    }
    study = browser.post("/studies/new/", choices)["Location"]
    person, join = Client(headers={"Host": "localhost"}), User.objects.get().studies.get().join_url
    give_up_a_level(person, person.post(f"{join}?participant=P1", {"consent": "yes"})["Location"])
    pages = [
        *(
            f"/submissions/{submission}/results/lamp/lamp-p001/",
            give_up_a_level(browser, "/baseline/simverse/lamp/"),
        ),
        *(
            f"/entries/{episodes[0]['entry']}/",
            f"/episodes/{episodes[0]['id']}/",
            f"/episodes/{episodes[-1]['id']}/",
        ),
        *(
            "/leaderboards/flats/procthor/schematic/",
            "/leaderboards/flats/procthor/schematic/export.csv",
            study,
        ),
    ]
    frozen = browser.post("/tables/simverse/freeze/")["Location"]
    kept = {
        "token": token,
        "submission": submission,
        "pages": [*pages, frozen],
        "study": study,
        "frozen": frozen,
    }
    KEPT.write_text(json.dumps(kept | {"episodes": [episode["id"] for episode in episodes]}))
    call_command("backup", "backup.tar")
    return benchmark_site.__file__, seen()


def results(api, submission):
    return [
        [each["id"], each["status"]]
        for each in api.get(f"{API}submissions/{submission}/results/").json()["results"]
    ]


def rows(api, board, *names):
    return [[entry[name] for name in names] for entry in api.get(board).json()["entries"]]


def seen():
    kept = json.loads(KEPT.read_text())
    api, browser = clients(kept["token"])
    figures = ("model", "passed", "total", "rank", "interval", "coverage", "step_efficiency", "uploader")
    told = ("id", "entry", "step", "steps_used", "last", "ended", "verdict", "answer")
    return {
        "submission": [
            api.get(f"{API}submissions/{kept['submission']}/").json()[key] for key in ("state", "tasks")
        ],
        "results": results(api, kept["submission"]),
        "file": SubmissionFile.objects.get(submission=kept["submission"]).content.read().decode(),
        "board": rows(api, BOARD, "submission", *figures, "mean_score", "splits", "runs_behind"),
        "schematic": rows(api, SCHEMATIC, "entry", *figures),
        "episodes": [
            [api.get(f"{API}episodes/{pk}/").json().get(key) for key in told] for pk in kept["episodes"]
        ],
        "pages": {page: browser.get(page).status_code for page in kept["pages"]},
        "study": re.findall(r"lamp-p\d+|gave_up", browser.get(f"{kept['study']}results.csv").text),
        "frozen": browser.get(f"{kept['frozen']}table.md").text.split("\n\n")[0],
    }


def carry_on():
    found, (api, _) = seen(), clients(json.loads(KEPT.read_text())["token"])
    play(api, 1, GOLDEN[1][2:], model="Part")
    later = {
        "audit": ingest(),
        "results": results(api, upload(api, "Later")),
        "schematic": rows(api, SCHEMATIC, "model", "passed", "total"),
    }
    return found, later
