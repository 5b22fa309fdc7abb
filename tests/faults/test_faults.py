"""Real processes are killed in mid-run. The faults follow each other on one site for each broker."""

import json
import signal
import socket
from contextlib import ExitStack

import pytest

from tests.speed.sabotage import faults
from tests.speed.sabotage.rig import RedisRig, Rig, wait_for
from tests.speed.sabotage.uploader import Uploader
from tests.support.redis_server import require_redis

VARIABLES = {
    "ARENA_LEASE_SECONDS": "2",
    "ARENA_PATIENCE_SECONDS": "1",
    "ARENA_LOG_FORMAT": "json",
    "ARENA_LOG_LEVEL": "info",
}


@pytest.fixture(scope="module")
def folder(prepared_data_dir):
    with prepared_data_dir() as folder:
        yield folder


@pytest.fixture(scope="module", params=["local", "redis"])
def rig(request, folder):
    if request.param == "redis":
        require_redis()
    rig = {"local": Rig, "redis": RedisRig}[request.param](folder, VARIABLES)
    with rig.running():
        yield rig


@pytest.fixture(scope="module")
def uploader(rig):
    uploader = Uploader(rig)
    yield uploader
    uploader.http.close()


@pytest.fixture(autouse=True)
def _show_the_log_of_a_failure(rig):
    start = len(rig.output)
    yield
    print(rig.output[start:])


def assert_scored_once(rig, uploader, submissions):
    for submission in submissions:
        assert uploader.outcome(submission)["state"] == "done"
        results_of_each_answer = rig.sql(
            """SELECT count(result.id) FROM submissions_run run
            JOIN submissions_prediction answer ON answer.run_id = run.id
            LEFT JOIN submissions_result result ON result.prediction_id = answer.id
            WHERE run.submission_id = %s GROUP BY answer.id""",
            submission,
        )
        assert results_of_each_answer == [(1,)] * len(uploader.rows)


def most(column, rig, submissions):
    return rig.sql(
        f"""SELECT max(job.{column}) FROM submissions_job job JOIN submissions_run run ON run.id = job.run_id
        WHERE run.submission_id = ANY(%s::uuid[])""",
        submissions,
    )[0][0]


def events(rig):
    lines = [json.loads(line) for line in rig.output.split("\n")[:-1] if line.startswith("{")]
    return [line for line in lines if "event" in line]


def test_a_healthy_site_passes_the_doctor_and_warms_its_web_process(rig, uploader):
    assert_scored_once(rig, uploader, [uploader.upload("Sound")])
    wait_for("the warm-up", lambda: any(line["event"] == "web.warm" for line in events(rig)))

    doctor = rig.arena("doctor")

    assert [line for line in doctor.stdout.splitlines() if not line.startswith("ok")] == []
    assert doctor.returncode == 0


@pytest.mark.parametrize(
    "fault", [faults.messages_doubled, faults.messages_dropped, faults.web_server_killed]
)
def test_harm_to_others_leaves_the_workers_scoring(rig, uploader, fault):
    assert_scored_once(rig, uploader, fault(rig, uploader))


def test_jobs_of_killed_workers_are_taken_back_by_a_new_sweeper_at_no_cost(rig, uploader):
    submissions = faults.workers_and_sweeper_killed(rig, uploader)

    assert_scored_once(rig, uploader, submissions)
    assert most("attempt", rig, submissions) > 1
    assert most("failures", rig, submissions) == 0


def test_an_outage_of_the_database_costs_a_job_no_try(rig, uploader):
    submissions = faults.database_killed(rig, uploader)

    assert_scored_once(rig, uploader, submissions)
    assert most("attempt", rig, submissions) > 1
    assert most("failures", rig, submissions) == 0


@pytest.mark.parametrize("rig", ["redis"], indirect=True, scope="module")  # The local broker is the database.
def test_uploads_are_taken_while_the_broker_is_down_and_scored_when_it_is_back(rig, uploader):
    with faults.mid_run(rig, uploader) as submissions:
        rig.kill_broker()
    submissions.append(uploader.upload("Sound"))
    rig.restart_broker()

    assert_scored_once(rig, uploader, submissions)


def test_a_job_that_kills_its_process_fails_alone_and_says_why(rig, uploader):
    poison, sound = faults.job_kills_its_process(rig, uploader)

    assert uploader.outcome(poison)["state"] == "failed"
    assert "3 times: the worker stopped" in uploader.http.get(f"/submissions/{poison}/").text
    assert_scored_once(rig, uploader, [sound])
    story = [line["event"] for line in events(rig) if line.get("submission") == poison]
    assert (story[:2], story[-1]) == (["job.claimed", "job.requeued"], "job.failed")


def test_with_no_worker_the_page_says_so_and_scoring_resumes_by_itself(rig, uploader):
    rig.signal_workers(signal.SIGSTOP)
    try:
        submission = uploader.upload("Sound")
        rig.sql("UPDATE submissions_job SET queued_at = now() - interval '1 minute' WHERE state = 'queued'")
        assert "No worker" in uploader.http.get(f"/submissions/{submission}/").text
    finally:
        rig.signal_workers(signal.SIGCONT)

    assert_scored_once(rig, uploader, [submission])


def test_uploads_that_stall_leave_room_for_players(rig, uploader):
    half_an_upload = (
        "POST /api/v1/submissions/ HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: {uploader.http.headers['Authorization']}\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 100000\r\n\r\n--b\r\n"
    )
    with ExitStack() as stack:
        for _ in range(10):
            stack.enter_context(socket.create_connection(("127.0.0.1", rig.port))).sendall(
                half_an_upload.encode()
            )

        assert uploader.http.get("/play/").status_code == 200
