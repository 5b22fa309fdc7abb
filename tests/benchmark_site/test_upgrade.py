"""A data folder made by an earlier commit opens with today's code."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.factories import answers, records, write_lines
from tests.support.site import RunningSite

LISTED = Path(__file__).with_name("upgrade_from.txt").read_text().splitlines()
COMMITS = [line.split()[0] for line in LISTED if line.strip() and not line.startswith("#")]

# Both scripts keep to the public commands and routes, and to the task's name, which no release may change.
CLIENT = """
import io, json, os
from django.core.management import call_command
from django.test import Client

def client(token):
    return Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})

def upload(api, model):
    from celery import current_app
    with open("answers.jsonl") as file:
        form = {"file": file, "edition": "simverse", "model": model, "visibility": "public"}
        route = f"/api/v1/submissions/{api.post('/api/v1/submissions/', form).json()['id']}/"
    current_app.loader.import_default_modules()
    current_app.tasks["submissions.score"]()
    return route

def seen(api, route):
    results = api.get(route + "results/").json()["results"]
    board = api.get("/api/v1/editions/simverse/leaderboards/lamp/").json()["entries"]
    return {
        "state": api.get(route).json()["state"],
        "passed": api.get(route).json()["tasks"]["lamp"]["passed"],
        "results": [[result["id"], result["status"]] for result in results],
        "board": [[entry["model"], entry["passed"], entry["total"]] for entry in board],
    }
"""
THEN = """
import benchmark_site
call_command("ingest", "levels.jsonl")
call_command("token", "ada", stdout=(out := io.StringIO()))
token = out.getvalue().split()[-1]
route = upload(client(token), "Earlier")
print(json.dumps([benchmark_site.__file__, token, route, seen(client(token), route)]))
"""
NOW = """
from tasks_app.submissions.models import SubmissionFile
api, route = client(os.environ["TOKEN"]), os.environ["ROUTE"]
file = SubmissionFile.objects.get()
found = [seen(api, route), file.submission.owner.username, file.content.read().decode()]
print(json.dumps([*found, seen(api, upload(api, "Later"))]))
"""


def run(script, data_dir, folder, **env):
    (folder / "script.py").write_text(CLIENT + script)
    site = RunningSite(data_dir, env=env, cwd=folder)
    output = site.arena("shell", "-v0", "-c", "import runpy; runpy.run_path('script.py')").stdout
    return json.loads(output.splitlines()[-1])


@pytest.mark.parametrize("commit", COMMITS)
def test_everything_is_found_again(commit, pytestconfig, data_dir, tmp_path):
    export = subprocess.run(
        ["git", "archive", commit], cwd=pytestconfig.rootpath, capture_output=True, check=False
    )
    assert export.returncode == 0, f"This test needs the repository's history: {export.stderr.decode()}"
    (earlier := tmp_path / "earlier").mkdir()
    subprocess.run(["tar", "-x", "-C", earlier], input=export.stdout, check=True)
    write_lines(tmp_path / "levels.jsonl", records("lamp"))
    uploaded = write_lines(tmp_path / "answers.jsonl", answers("lamp", right=7, wrong=3))

    code, token, route, before = run(THEN, data_dir, tmp_path, PYTHONPATH=str(earlier))
    after, owner, stored, later = run(NOW, data_dir, tmp_path, TOKEN=token, ROUTE=route)

    assert Path(code).is_relative_to(earlier)
    assert (before["state"], before["passed"], before["board"]) == ("done", 7, [["Earlier", 7, 10]])
    assert (after, owner, stored) == (before, "ada", uploaded.read_text())
    assert later["results"] == before["results"]
