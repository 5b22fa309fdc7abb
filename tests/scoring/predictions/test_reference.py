"""The examples of each tool's files, against the real levels."""

import shutil
from collections import defaultdict

import pytest

import scoring
from scoring.spatialworld.logs import accounts
from tests.reference import reference_lines, reference_path

PASSED, FAILED, INVALID = "passed", "failed", "invalid_output"
RUNNER_RESULTS = {  # in the order of the ids: the file's claim, and our verdict
    "voi": [(True, PASSED), (False, FAILED), (True, INVALID), (False, PASSED), (True, PASSED)],
    "lamp": [(True, PASSED), (False, FAILED), (False, FAILED), (False, INVALID), (True, INVALID)],
    "cutrope": [(True, PASSED), (True, PASSED), (False, FAILED), (False, PASSED), (False, FAILED)],
    "cube1": [(True, PASSED), (False, FAILED), (True, PASSED), (False, INVALID), (False, FAILED)],
    "cube2": [(True, PASSED), (False, FAILED), (False, FAILED), (True, INVALID), (False, INVALID)],
}
EPISODE_RESULTS = {
    "ai2thor": [(True, PASSED), (False, INVALID), (None, INVALID), (False, FAILED), (False, FAILED)],
    "carla": [(True, PASSED), (True, PASSED), (False, FAILED), (False, FAILED)],
    "embodiedcity": [(True, PASSED), (False, FAILED), (False, FAILED)],
    "multi-ai2thor": [(True, PASSED), (False, FAILED)],
    "multi-procthor": [(False, FAILED), (True, PASSED)],
    "procthor": [(False, FAILED), (True, PASSED), (False, FAILED)],
    "virtualhome": [(False, FAILED), (True, PASSED)],
}


@pytest.fixture(scope="module")
def simverse():
    return scoring.load(reference_path("data/simverse"))


@pytest.fixture(scope="module")
def spatialworld():
    return scoring.load(reference_path("data/spatialworld"))


@pytest.fixture(params=["folder", "zip"])
def packed(request, tmp_path):
    def pack(relative):
        folder = reference_path(relative)
        return folder if request.param == "folder" else shutil.make_archive(tmp_path / "run", "zip", folder)

    return pack


def results(rows, data):
    found = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.id):
        found[row.task].append((row.claimed, row.judge(data[row.task][row.id]).status))
    return found


def test_each_tools_files(simverse):
    expected = defaultdict(list)
    for record in reference_lines("data/prediction-formats/expected.jsonl"):
        expected[record["file"]].append(record)
    assert len(expected) == 18
    for name, records in expected.items():
        path = reference_path(f"data/prediction-formats/{name}")
        rows = {(row.id, row.repeat): row for row in scoring.read_predictions([path], simverse, "lamp")}
        assert len(rows) == len(records), name
        for record in records:
            row = rows[record.get("id") or list(simverse["lamp"])[record["position"]], record["repeat"]]
            assert row.state == record["state"], name
            assert (
                row.reply == record["reply"]
                if "reply" in record
                else len(row.reply) == record["reply_length"]
            )


@pytest.mark.parametrize(
    "name", ["openai-batch-input.jsonl", "gemini-batch-input.jsonl", "anthropic-batch-requests.json"]
)
def test_batch_inputs(simverse, name):
    with pytest.raises(scoring.InputError, match="batch’s input"):
        scoring.read_predictions([reference_path(f"data/prediction-formats/{name}")], simverse)


def test_runner_results(simverse, packed):
    rows = scoring.read_predictions([packed("data/simverse-results")], simverse)
    assert results(rows, simverse) == RUNNER_RESULTS
    assert "api.example.com" not in repr(rows)


def test_harness_runs(spatialworld, packed):
    rows = scoring.read_predictions([packed("data/spatialworld/example-runs")], spatialworld)
    games = {task: [(True, "passed")] for task in ("maze", "block3d", "rubik")}
    assert results(rows, spatialworld) == EPISODE_RESULTS | games
    assert {row.id: row.suspect for row in rows if row.suspect} == {
        "ai2thor02763": accounts.BROKEN_VERIFIER,
        "carla00401": accounts.WAYPOINT,
        "procthor203": accounts.SPEAKER_RETIRED,
    }


@pytest.mark.parametrize("task", ["ai2thor", "carla", "virtualhome"])
def test_a_tracker_alone_agrees_with_the_logs(spatialworld, task):
    trackers = reference_path(f"data/spatialworld/example-runs/{task}").glob("*.csv")
    assert results(scoring.read_predictions(trackers, spatialworld), spatialworld) == {
        task: EPISODE_RESULTS[task]
    }
