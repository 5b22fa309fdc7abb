"""Costly requests take turns and are charged their CPU time, and what they draw is drawn once."""

import io
import threading
import zipfile
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from types import SimpleNamespace

import pytest

from tasks_app.accounts import turns
from tasks_app.catalog import drawn
from tasks_app.catalog.figures import drawn_figures
from tasks_app.catalog.models import Level
from tasks_app.play.models import Attempt

LEVEL = "/api/v1/editions/practice/tasks/lamp/levels/lamp-p001/"
PLAY = "/play/practice/lamp/lamp-p001/"
PROMPTS = "/prompts/practice/lamp/?provider=openai&model=m"


@pytest.fixture
def clock(monkeypatch):
    """Stands still, 20 s into a minute. Each turn takes 15 s of CPU time."""
    clock = SimpleNamespace(now=datetime.now(UTC).replace(second=20, microsecond=0))
    monkeypatch.setattr("django.utils.timezone.now", lambda: clock.now)
    monkeypatch.setattr(turns, "time", SimpleNamespace(thread_time=count(step=15).__next__))
    return clock


def test_a_caller_holds_half_of_the_threads_and_a_full_line_takes_only_newcomers():
    line = turns.Turns(threads=8)
    with ExitStack() as held:

        def is_let_in(caller):
            try:
                return bool(held.enter_context(line.place(caller)))
            except turns.BusyError:
                return False

        assert "".join(filter(is_let_in, "aaaaabbbcc")) == "aaaabbc"
    with line.place("a"), line.place("a"):
        pass


@pytest.mark.parametrize(("seconds", "served"), [(0.01, 4), (1, 2)])
def test_moves_beyond_a_callers_share_are_served_only_while_they_are_quick(monkeypatch, seconds, served):
    monkeypatch.setattr(turns, "time", SimpleNamespace(thread_time=count(step=seconds).__next__))
    line, ran = turns.Turns(threads=4), []
    with ExitStack() as held:
        for place in [held.enter_context(line.place("a class", is_move=True)) for _ in range(4)]:
            with suppress(turns.BusyError), place.turn():
                ran.append(place)

    assert len(ran) == served


@pytest.mark.parametrize(("running", "caller"), [("a", "a"), ("abc", "d")])
def test_a_request_waits_for_its_callers_last_and_for_a_free_turn(running, caller):
    line, ran = turns.Turns(threads=16), threading.Event()

    def run():
        with line.place(caller) as place, place.turn():
            ran.set()

    with ExitStack() as held:
        for each in running:
            held.enter_context(held.enter_context(line.place(each)).turn())
        threading.Thread(target=run, daemon=True).start()
        assert not ran.wait(0.1)
    assert ran.wait(30)


@pytest.mark.django_db
@pytest.mark.usefixtures("practice")
class TestOnTheSite:
    def test_cpu_time_is_charged_to_its_caller_alone(self, api, client, clock):
        sent = [api.get(LEVEL) for _ in range(4)]

        assert [response.status_code for response in sent] == [200, 200, 200, 429]
        assert sent[-1]["Retry-After"] == "40"
        assert "40 seconds of the site’s computing time" in sent[-1].json()["problems"][0]["message"]
        assert api.get("/api/v1/editions/").status_code == client.get(LEVEL).status_code == 200
        clock.now += timedelta(seconds=40)
        assert api.get(LEVEL).status_code == 200

    def test_a_download_is_whole_and_is_charged_for_its_pieces(self, api, clock):
        with zipfile.ZipFile(io.BytesIO(api.get(PROMPTS).getvalue())) as archive:
            requests = archive.read(archive.namelist()[0]).splitlines()

        assert len(requests) == Level.objects.filter(level_set__task_name="lamp").count()
        assert api.get(LEVEL).status_code == 429

    def test_unread_downloads_hold_only_their_callers_share(self, api):
        downloads = [api.get(PROMPTS) for _ in range(9)]

        assert [each.status_code for each in downloads] == [200] * 8 + [429]
        assert downloads[-1]["Retry-After"] == "1"
        assert api.get("/healthz").status_code == 200
        downloads[0].getvalue()
        assert api.get(LEVEL).status_code == 200

    @pytest.mark.parametrize("is_question", [True, False])
    def test_a_level_is_drawn_once_by_each_release(self, api, settings, tmp_path, monkeypatch, is_question):
        settings.DRAWN_DIR = tmp_path / "drawn"
        picture = drawn_figures(Level.objects.get(slug="lamp-p001"))[0]
        address = f"{LEVEL}question/" if is_question else picture.url
        first = api.get(address).content
        assert api.get(address.replace("p001", "p002")).content != first

        with monkeypatch.context() as patch:
            patch.setattr("scoring.drawing.png._paint", lambda *_: pytest.fail("It was drawn again."))
            assert api.get(address).content == first
        monkeypatch.setattr(drawn, "_code_digest", lambda: "later")
        assert api.get(address).content == first
        assert [folder.name for folder in settings.DRAWN_DIR.iterdir()] == ["later"]

    def test_a_drawing_that_cannot_be_kept_is_still_served(self, api, settings, tmp_path):
        settings.DRAWN_DIR = tmp_path / "a file"
        settings.DRAWN_DIR.touch()

        assert api.get(f"{LEVEL}question/").json()["images"]

    def test_a_practice_check_keeps_no_junk(self, client):
        solution = Level.objects.get(slug="lamp-p001").problem.solution()
        for answer in (solution, solution | {"junk": "x" * 100_000}, "junk"):
            client.post(f"{PLAY}check/", {"answer": answer}, "application/json")

        kept = Attempt.objects.order_by("started_at").values_list("status", "answer")
        assert list(kept) == [("passed", solution), ("invalid_output", None), ("invalid_output", None)]
