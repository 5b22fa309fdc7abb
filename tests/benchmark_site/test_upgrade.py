"""A data folder and a backup made by a release open with today's code."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.factories import answer_key, answers, dataset, records, write_lines
from tests.support.site import RunningSite

LISTED = Path(__file__).with_name("upgrade_from.txt").read_text().splitlines()
COMMITS = [line.split()[0] for line in LISTED if line.strip() and not line.startswith("#")]

SCRIPT = Path(__file__).with_name("upgrade_site.py")


def run(function, data_dir, folder, **env):
    """What a function of the script gives, run by `arena shell` on the code that `env` leads to."""
    call = f"import json, runpy; print(json.dumps(runpy.run_path({str(SCRIPT)!r})[{function!r}]()))"
    output = RunningSite(data_dir, env=env, cwd=folder).arena("shell", "-v0", "-c", call).stdout
    return json.loads(output.splitlines()[-1])


@pytest.mark.parametrize("commit", COMMITS)
def test_everything_is_found_again(commit, pytestconfig, data_dir, tmp_path):
    export = subprocess.run(
        ["git", "archive", commit], cwd=pytestconfig.rootpath, capture_output=True, check=False
    )
    assert export.returncode == 0, f"This test needs the repository's history: {export.stderr.decode()}"
    (earlier := tmp_path / "earlier").mkdir()
    subprocess.run(["tar", "-x", "-C", earlier], input=export.stdout, check=True)
    flats = records("procthor", 4)
    lamps = records("lamp")
    lamps[-1]["target"]["x"] += 500  # for the audit to find
    write_lines(tmp_path / "lamp.jsonl", lamps)
    write_lines(tmp_path / "answers.jsonl", answers("lamp", right=7, wrong=3))
    write_lines(tmp_path / "key.jsonl", answer_key("lamp")[:3])
    (tmp_path / "flats.json").write_text(
        json.dumps([level.solution()["actions"] for level in dataset(procthor=flats)["procthor"].values()])
    )

    code, before = run("fill", data_dir, tmp_path, PYTHONPATH=str(earlier))
    after, later = run("carry_on", data_dir, tmp_path)
    RunningSite(data_dir, cwd=tmp_path).arena("restore", "backup.tar", "--replace")
    restored = run("seen", data_dir, tmp_path)

    assert Path(code).is_relative_to(earlier)
    assert [row[1:4] for row in before["board"]] == [["Earlier", 7, 10], ["Partial", 3, 10]]
    assert [row[1:5] for row in before["schematic"]] == [["Whole", 2, 4, [1, 1]], ["Part", 1, 4, None]]
    assert before["board"][0][-1] == 2  # the run that was deleted
    assert before["file"] == (tmp_path / "answers.jsonl").read_text()
    assert "gave_up" in before["study"]
    assert set(before["pages"].values()) == {200}
    assert after == restored == before
    assert later.pop("audit") == ["reference answer fails: 1 level"]
    assert later == {"results": before["results"], "schematic": [["Whole", 2, 4], ["Part", 2, 4]]}
