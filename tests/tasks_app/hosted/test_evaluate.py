import io
import itertools
import json
import threading
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command

import scoring
from benchmark_site import cli
from spatial_arena import connection
from tasks_app.catalog.models import Edition
from tasks_app.hosted import asker, evaluations
from tasks_app.hosted.models import Evaluation, Server
from tasks_app.submissions.models import Prediction, Submission, Turn
from tests.spatial_arena.mock_server import completion, failure, in_turn, player, serving, user_text
from tests.support.factories import dataset, load_edition, records, run_jobs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0.001)
    with serving() as server:
        yield server


@pytest.fixture
def evaluate(model):
    def evaluate(*more):
        out, start = io.StringIO(), ["--edition=few", "--endpoint", model.url, "--model=m", "--concurrency=1"]
        call_command("evaluate", *start, *more, stdout=out)
        return Evaluation.objects.get(pk=UUID(out.getvalue().splitlines()[-1]))

    return evaluate


@pytest.fixture
def lamps():
    load_edition("few", lamp=records("lamp")[:4])
    return list(dataset(lamp=records("lamp")[:4])["lamp"].values())


@pytest.fixture
def staff(client, user):
    user.is_staff = True
    user.save()
    client.force_login(user)
    return client


def work():
    """Do what the workers would, and give the run as it then stands."""
    while evaluation := asker.claim():
        asker.Asker(evaluation).run()
    run_jobs()
    return Evaluation.objects.first()


def misbehaving(respond, hopeless):
    """Every third request meets a passing fault. `hopeless` has the status that some prompts always meet."""
    faults = [(200, {"error": {"code": 429}}), completion("Half", "abort"), (503, [{"error": {"code": 503}}])]
    numbers = itertools.count(1)

    def misbehave(body):
        if status := hopeless.get(user_text(body)):
            return failure(status)
        return respond(body) if (number := next(numbers)) % 3 else faults[number // 3 % 3]

    return misbehave


@pytest.mark.parametrize(
    ("task", "count", "passed_and_answered"),
    [("lamp", 4, (2, 3)), ("procthor", 1, (1, 1)), ("maze", 1, (1, 1))],
)
def test_the_site_and_arena_run_ask_alike_and_score_alike(
    evaluate, model, client, monkeypatch, tmp_path, capsys, task, count, passed_and_answered
):
    data = dataset(**{task: records(task, count)})
    load_edition("few", **{task: records(task, count)})
    monkeypatch.setattr(scoring, "load", lambda *_, **__: data)
    levels = list(data[task].values())
    hopeless = {level.prompt.user: status for level, status in zip(levels[2:], (403, 400), strict=False)}
    flags, out = ["--window=1", "--max-tokens=99"], tmp_path / "m.jsonl"
    model.respond = misbehaving(player(levels), hopeless)
    cli.main(["run", "few", "--endpoint", model.url, "--model=m", "--concurrency=1", f"--out={out}", *flags])
    capsys.readouterr()
    cli.main(["score", "few", str(out), "--json"])
    local, asked_locally, model.requests = json.loads(capsys.readouterr().out), model.requests, []
    model.respond = misbehaving(player(levels), hopeless)

    evaluate(*flags, "--price", "1000", "0")
    hosted = work()

    entry = client.get(f"/api/v1/submissions/{hosted.pk}/").json()
    assert model.requests == asked_locally
    for figures in (entry["tasks"][task], local["tasks"][task]):
        assert (figures["passed"], figures["answered"], figures["total"]) == (*passed_and_answered, count)
    assert (entry["origin"], entry["state"], entry["verified"]) == ("hosted", "done", True)
    lines = [json.loads(line) for line in out.read_text().splitlines()]
    written = next(line for line in lines if line["state"] == "complete")
    assert entry["settings"].items() >= written["settings"].items()
    assert list(Turn.objects.values_list("reply", "reasoning")) == [
        (turn["reply"], "Let me see.") for turn in written.get("transcript", [])
    ]
    assert entry["settings"]["cost"] == f"${hosted.input_tokens / 1000:,.2f}"
    assert "127.0.0.1" not in json.dumps(entry) + client.get(entry["url"]).text


def test_it_stops_at_its_cap_and_the_same_command_continues_it(evaluate, model, lamps):
    model.respond = in_turn(completion("Half", "abort"), completion("No."))  # each takes 2,007 tokens
    first = evaluate("--max-total-tokens=6000")

    assert (work().phase, Prediction.objects.count(), len(model.requests)) == ("paused", 2, 3)
    with pytest.raises(CommandError, match="cap of 6,000 tokens"):
        evaluate("--max-total-tokens=6000")
    assert evaluate("--max-total-tokens=10035") == first
    assert (work().phase, work().spent, len(model.requests)) == ("finished", 10035, 5)


def test_the_cap_holds_on_a_server_that_reports_no_tokens(evaluate, model, lamps):
    model.respond = in_turn((200, completion("No.")[1] | {"usage": None}))
    evaluate("--max-total-tokens=100")

    assert (work().phase, len(model.requests)) == ("paused", 1)


def test_the_key_is_in_the_worker_s_environment_alone(evaluate, model, lamps, monkeypatch, caplog):
    evaluate("--key-env=THEIR_KEY")
    assert "THEIR_KEY is not set" in work().note
    monkeypatch.setenv("THEIR_KEY", "sk-secret")
    model.respond = in_turn(failure(401, "Incorrect key sk-secret."))
    evaluate("--key-env=THEIR_KEY")

    assert "Incorrect key [the key]" in work().note

    assert model.calls == {("/v1/chat/completions", "Bearer sk-secret")}
    call_command("dumpdata", "hosted", "submissions", stdout=(rows := io.StringIO()))
    assert "sk-secret" not in rows.getvalue() + caplog.text


@pytest.mark.parametrize(
    "flag",
    [
        "--key-env=sk-secret",
        "--endpoint=http://me:sk-secret@127.0.0.1/v1",
        '--extra={"api_key": "sk-secret"}',
    ],
)
def test_a_key_is_refused_wherever_it_would_be_stored(evaluate, lamps, flag):
    with pytest.raises(CommandError) as refusal:
        evaluate(flag)

    assert "sk-secret" not in str(refusal.value)
    assert not Server.objects.exists()


def test_a_run_of_nothing_but_failures_is_not_published(evaluate, model, lamps):
    model.respond = in_turn(
        failure(400, "No pictures."), *[failure(400, "No pictures.")] * 4, completion("No.")
    )
    evaluate()

    assert "No pictures" in work().note
    evaluate()
    assert (work().phase, Submission.objects.get().runs.get().scores.answered) == ("finished", 3)
    evaluate()  # which tries the one failure again
    assert (work().phase, Submission.objects.get().runs.get().scores.answered) == ("finished", 4)
    assert len(model.requests) == 4 + 4 + 1


def test_a_pause_keeps_the_reply_under_way_and_a_lost_claim_writes_nothing(evaluate, model, lamps):
    evaluation, arrived, release = evaluate(), threading.Semaphore(0), threading.Semaphore(0)
    model.respond = lambda body: (arrived.release(), release.acquire(), completion("No."))[-1]

    for interrupt in (
        lambda: evaluations.pause(evaluation, "Paused."),
        lambda: evaluations.cancel(evaluation),
    ):
        evaluations.resume(evaluation)
        (worker := threading.Thread(target=asker.Asker(asker.claim()).run)).start()
        arrived.acquire()
        assert asker.claim() is None
        interrupt()
        release.release()
        worker.join()
        assert Prediction.objects.count() == 1

    assert (work().phase, work().spent, len(model.requests)) == ("cancelled", 2 * 2007, 2)
    assert (work().submission.state, work().submission.is_public) == ("done", False)


def test_staff_start_runs_on_the_operator_s_endpoints_alone(staff, model, lamps, other_user):
    call_command("endpoints", "--add", model.url, stdout=io.StringIO())
    form = {"model": "m", "levels": "few/lamp", "shown": "text only", "max_total_tokens": 1, "concurrency": 1}

    assert staff.post("/hosted/", form | {"server": model.url}).status_code == 400
    for _ in range(2):
        staff.post("/hosted/", form | {"server": Server.objects.get().pk})
    run = Evaluation.objects.get()
    assert "Asking the model" in staff.get(run.submission.get_absolute_url()).text
    work()
    assert "cap of 1 tokens" in staff.get("/hosted/").text
    staff.post(f"/hosted/{run.pk}/continue/", {"max_total_tokens": 10**6})
    staff.force_login(other_user)
    for action in ("pause", "cancel"):
        assert "/login/" in staff.post(f"/hosted/{run.pk}/{action}/").url
    assert "/login/" in staff.get("/hosted/runs/").url
    assert (work().phase, work().submission.tags) == ("finished", ["text only"])


def test_a_sealed_run_shows_nothing_of_a_single_answer_until_it_ends(evaluate, staff, model, lamps):
    Edition.objects.update(sealed=True)
    model.respond = player(lamps)
    evaluate("--max-total-tokens=1")
    run = work()

    assert (Prediction.objects.count(), Prediction.objects.filter(results__isnull=False).count()) == (1, 0)
    assert "at least 0 of 4" in staff.get("/hosted/").text
    assert not staff.get(f"/api/v1/submissions/{run.pk}/").json()["tasks"]
    evaluate()
    assert work().submission.runs.get().scores.passed == 4


def test_boards_show_the_site_s_runs_alone_and_keep_ablations_apart(evaluate, lamps, client, upload):
    version = evaluate().submission.version
    evaluate("--text-only")
    work()
    upload(version, [{"id": lamps[0].id, "reply": ""}], verified=True)

    for route in ("overview/", "leaderboards/lamp/"):
        for query, expected in [("", {"m", "Test model"}), ("?hosted=1", {"m"})]:
            models = [
                each["model"] for each in client.get(f"/api/v1/editions/few/{route}{query}").json()["entries"]
            ]
            assert (models.count("m"), {*models} & {"m", "Test model"}) == (2, expected)
    table = client.get("/api/v1/editions/few/overview/?hosted=1").json()["entries"]
    assert sorted(each["tags"] for each in table) == [[], ["text only"]]
    for page in ("/leaderboards/few/", "/leaderboards/few/lamp/"):
        assert "Test model" in client.get(page).text
        shown = client.get(page, {"hosted": 1}).text
        assert (shown.count(">text only<"), "Test model" in shown) == (1, False)
