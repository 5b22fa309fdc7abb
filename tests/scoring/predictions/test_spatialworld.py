import pytest

from scoring.spatialworld.logs import accounts
from tests.scoring.predictions.samples import episode, log
from tests.scoring.predictions.uploads import PRIVATE, edition, read, refusal, rows_of, table, zipped

DONE = ["OpenObject(Fridge)", "EndTask(DONE)"]
REJECTED = "Model claimed DONE but success conditions not met"
LIMIT = "Reached maximum step limit (12 steps)"
TRACKER = ["Task ID", "Completed", "golden_action", "actual_actions", "failure_reason"]


def run(**episodes):
    return zipped({f"benchmark_20260101_120000/{name}/episode.json": file for name, file in episodes.items()})


def dual(*actions):
    steps = [{"agent_id": f"agent_{n % 2 + 1}", "action_string": action} for n, action in enumerate(actions)]
    return episode([], False, REJECTED, trajectory=steps, agent_2_steps=1)


def test_an_episode_its_log_its_copy_and_the_tracker_make_one_row():
    files = {
        "run_20260101_120000/ai2thor001/episode_A_ai2thor001_20260101_120000.json": episode(DONE, True),
        "run_20260101_120000/ai2thor001/log.json": log(DONE, "success"),
        "outputs_completed/ai2thor001/log.json": log(DONE, "success"),
        "tracker.csv": table(
            TRACKER, ["ai2thor001", "true", "", " | ".join(DONE), ""], ["ai2thor002", "null"]
        ),
    }
    reading = read(zipped(files))
    [row] = reading.rows
    assert (row.task, row.answer, row.claimed) == ("ai2thor", {"actions": DONE, "success": True}, True)
    assert row.judge(edition()["ai2thor"][row.id]).passed
    assert (len(reading.dropped), reading.problems, "secret" in repr(row)) == (3, [], False)


def test_the_latest_episode_with_a_verdict_counts():
    outage = episode([""], False, f"API error {PRIVATE}")
    reading = read(
        run(carla001=episode(DONE, True), carla001_retry_1=episode(DONE, False), carla001_retry_2=outage)
    )
    assert [row.claimed for row in reading.rows] == [False]
    assert "another outcome" in reading.warnings[0]
    assert [(row.state, row.reply) for row in rows_of(run(carla001=outage))] == [("error", "")]


def test_an_action_that_did_not_parse_ends_the_episode():
    [row] = rows_of(run(ai2thor001=episode(["Rotate(left)", ""], False, "Step 1 parse failed")))
    assert row.judge(edition()["ai2thor"][row.id]).errors == ["bad_action"]


def test_two_agents_are_told_from_one():
    files = {
        "a/ai2thor500/dual_episode.json": episode(DONE, True, agent_2_steps=0),
        "a/ai2thor500/episode_FloorPlan1_task_20260101_120000.json": episode(DONE, True),
        "a/procthor200/dual_episode.json": dual(*DONE),
    }
    thor, procthor = rows_of(zipped(files))
    assert (thor.task, "second agent" in thor.note) == ("multi-ai2thor", True)
    assert procthor.answer["actions"] == [{"agent": 1, "action": DONE[0]}, {"agent": 2, "action": DONE[1]}]
    assert "not of multi-ai2thor" in refusal(run(ai2thor001=dual(*DONE)))


def test_a_flight_ends_where_done_was_logged():
    steps = [{"action": "done", "granularity": "none", "position": [0, 10, -12], "raw_response": PRIVATE}]
    [row] = rows_of({"id": "embodiedcity_1", "success": True, "final_dist": 0, "trajectory": steps})
    actions = [{"action": "done", "granularity": "none"}]
    assert row.answer == {"actions": actions, "final_state": {"position": [0, 10, -12]}, "success": True}


def test_trackers():
    [walk] = rows_of(table(TRACKER, ["carla001", "PASS", "Gold()", "TurnLeft(degrees=90)->Stop()", ""]))
    assert walk.answer["actions"] == ["TurnLeft(degrees=90)", "Stop()", "EndTask(DONE)"]
    shared = table(TRACKER, ["ai2thor500", "true", "", "Done", ""])
    assert "both ai2thor and multi-ai2thor" in refusal(shared)
    assert rows_of(shared, task="multi-ai2thor")[0].task == "multi-ai2thor"
    assert "no actions" in refusal(table(TRACKER[:2], ["procthor001", "true"]))


def test_a_log_needs_its_folder():
    assert "Upload the run as a zip" in refusal(log(DONE, "success"))


def test_a_rerun_of_broken_episodes_may_come_in_its_own_zip():
    first, second = run(carla001=episode([], None, "API error")), run(carla001=episode(DONE, True))
    assert [row.claimed for row in rows_of(first, second)] == [True]


def test_two_models_runs_are_never_merged():
    both = zipped(
        {
            f"{name}_20260101_120000/ai2thor001/e.json": episode(DONE, name == "big")
            for name in ("big", "small")
        }
    )
    assert "'big' and 'small'" in refusal(both)
    assert [row.claimed for row in rows_of(both, model="big")] == [True]


@pytest.mark.parametrize(
    ("level_id", "file", "fault"),
    [
        ("ai2thor001", episode(DONE, False, REJECTED, max_steps=12), accounts.BROKEN_VERIFIER),
        ("ai2thor001", episode(DONE, False, REJECTED), ""),
        ("ai2thor001", episode(DONE[:1], False, LIMIT, max_steps=12), accounts.SHORT_BUDGET),
        ("ai2thor001", episode(DONE[:1], False, LIMIT), ""),
        ("carla400", episode(DONE, False, REJECTED), accounts.WAYPOINT),
        ("carla001", episode(DONE, False, REJECTED), ""),
        ("procthor001", episode(DONE, False, LIMIT), accounts.LAST_STEP),
        ("procthor906", dual(*DONE), accounts.ONE_INVENTORY),
        ("procthor200", dual("Communicate(hello)"), accounts.SPEAKER_RETIRED),
        ("virtualhome001", episode([""], False, "Parse error: Grab(cup)"), accounts.NATIVE_SYNTAX),
    ],
)
def test_signs_of_a_false_failure(level_id, file, fault):
    assert rows_of(run(**{level_id: file}))[0].suspect == fault


def test_one_wrong_budget_betrays_the_whole_run():
    failures = {
        "ai2thor001": episode(DONE, False, REJECTED),
        "ai2thor002": episode(DONE, False, REJECTED, max_steps=12),
    }
    assert read(run(**failures)).suspects == {accounts.BROKEN_VERIFIER: 2}
    assert read(run(**failures, ai2thor500=episode(DONE, True))).suspects == {accounts.BROKEN_VERIFIER: 1}


def test_the_log_beats_a_tracker_that_denies_its_success():
    tracker = table(TRACKER[:2], ["procthor001", "false"], ["procthor002", "true"])
    reading = read(tracker, run(procthor001=log(DONE, "success")))
    assert [(row.answer["success"], row.suspect) for row in reading.rows] == [
        (True, accounts.TRACKER_OVERRULES)
    ]
    assert "1 level of upload1 went uncounted" in reading.warnings[0]


def test_a_logged_episode_is_never_read_in_the_cards_dialect():
    [row] = rows_of(zipped({"ai2thor001/log.json": log(["EndTask(success)"], "failure")}))
    assert row.judge(edition()["ai2thor"][row.id]).detail["dialect"] == "harness"
