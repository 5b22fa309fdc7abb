"""What a worker does with a hosted run: hold its lease, ask through the one loop, and store each reply."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

import scoring
from scoring import CannotPlayError
from scoring.core.values import Record
from scoring.core.verdict import ReplyState
from spatial_arena.asking import FAILURES_IN_A_ROW, OBSERVED, TOKENS, play, usage_of
from spatial_arena.connection import StoppedError
from spatial_arena.console import CommandError
from spatial_arena.endpoint import Completion, Endpoint, RequestFailedError
from spatial_arena.options import KEY_VARIABLE
from tasks_app.catalog.media import with_media
from tasks_app.catalog.models import Level
from tasks_app.hosted import evaluations
from tasks_app.hosted.models import Evaluation, Phase
from tasks_app.submissions.models import Prediction, Turn
from tasks_app.submissions.queue import LEASE
from tasks_app.submissions.run_settings import add_settings

logger = logging.getLogger(__name__)

MAX_IDLE_CLAIMS = 10
"""A run that is claimed so often with no reply stored may be what kills its workers."""
WATCH_SECONDS = min(1.0, LEASE.total_seconds() / 3)
TURN_FIELDS = ["reply", "reasoning", "state", *TOKENS]

_at_work: set["Asker"] = set()


class ClaimLostError(Exception):
    """The run was cancelled, deleted or given to another worker."""


@transaction.atomic
def claim() -> Evaluation | None:
    """Take a run that no worker holds."""
    waiting = Evaluation.objects.unclaimed().order_by("asked_at").select_for_update(skip_locked=True)
    if evaluation := waiting.first():
        evaluation.attempt += 1
        evaluation.idle_claims += 1
        evaluation.lease_until = Now() + LEASE
        evaluation.save(update_fields=["attempt", "idle_claims", "lease_until"])
    return evaluation


def release_all() -> None:
    """For a worker that is shutting down, so that the next need not wait for its leases to lapse."""
    with suppress(DatabaseError):
        for asker in list(_at_work):
            asker.held.update(lease_until=None, attempt=F("attempt") + 1, idle_claims=0)


class Asker:
    """One claim of one run. Its threads hold no database connection while they wait for the model."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self._waiting: SimpleQueue[tuple[int, int]] = SimpleQueue()
        self._was_interrupted = False
        self._failures_in_a_row = 0
        self._last_trouble = "No level is left to put to a model."

    @property
    def held(self) -> QuerySet[Evaluation]:
        """The run's row, unless the claim has passed to someone else."""
        return Evaluation.objects.filter(pk=self.evaluation.pk, attempt=self.evaluation.attempt)

    def run(self) -> None:
        """Ask until nothing is left, or until the run is paused, capped or taken away. Never raises."""
        _at_work.add(self)
        with self._guarded(), self._open_endpoint() as self._endpoint:
            self._ask_all()
        with self._guarded():
            self._let_go()
        _at_work.discard(self)

    def _open_endpoint(self) -> Endpoint:
        run, server = self.evaluation, self.evaluation.server
        if server is None:
            raise CommandError("Its endpoint has been removed.")
        if run.idle_claims > MAX_IDLE_CLAIMS:
            raise CommandError(f"Its worker stopped {MAX_IDLE_CLAIMS} times before it had stored a reply.")
        key = os.environ.get(server.key_env or KEY_VARIABLE, "").strip()
        if server.key_env and not key:
            raise CommandError(
                f"{server.key_env} is not set in the worker’s environment. Set it, and restart."
            )
        endpoint = Endpoint(server.address, key, run.settings, retries=run.retries, timeout=run.timeout)
        endpoint.checks_context, endpoint.on_spending = run.checks_context, self._spend
        return endpoint

    def _ask_all(self) -> None:
        answered = set(self._answers().values_list("level", "repeat"))
        for repeat in range(1, self.evaluation.repeats + 1):
            for level in self.evaluation.levels:
                if (level, repeat) not in answered:
                    self._waiting.put((level, repeat))
        threads = [
            threading.Thread(target=self._work, daemon=True) for _ in range(self.evaluation.concurrency)
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive():
                with self._guarded():
                    self.held.update(lease_until=Now() + LEASE)
                    self._require_asking()
                thread.join(WATCH_SECONDS)

    def _work(self) -> None:
        with self._guarded(), suppress(Empty):
            while True:
                self._ask(*self._waiting.get_nowait())

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Whatever goes wrong ends this claim. The run is paused, unless a later claim may fare better."""
        try:
            try:
                yield
                return
            except (StoppedError, ClaimLostError):
                pass
            except CommandError as error:
                self._pause(str(error))
            except DatabaseError:
                raise
            except Exception:
                logger.exception("%s broke", self.evaluation)
                self._pause("The worker met an error, which is in the site’s log.")
        except DatabaseError as error:
            logger.warning("%s lost the database, and will be taken up again: %s", self.evaluation, error)
        finally:
            connection.close()
        self._was_interrupted = True
        if hasattr(self, "_endpoint"):
            self._endpoint.stop()

    def _pause(self, note: str) -> None:
        if self.held.filter(phase=Phase.ASKING).update(phase=Phase.PAUSED, note=note):
            logger.warning("%s is paused: %s", self.evaluation, note)

    def _require_asking(self) -> Evaluation:
        if not (row := self.held.filter(phase=Phase.ASKING).defer("levels", "chosen").first()):
            raise ClaimLostError
        return row

    def _complete(self, messages: list[Record]) -> Completion:
        if (row := self._require_asking()).is_at_cap:
            raise CommandError(f"It has reached its cap of {row.max_total_tokens:,} tokens.")
        connection.close()
        return self._endpoint.complete(messages)

    def _spend(self, input_tokens: int, output_tokens: int) -> None:
        """Whoever holds the claim by now, these were paid for."""
        Evaluation.objects.filter(pk=self.evaluation.pk).update(
            input_tokens=F("input_tokens") + input_tokens, output_tokens=F("output_tokens") + output_tokens
        )
        connection.close()

    def _ask(self, level_key: int, repeat: int) -> None:
        level = Level.objects.select_related("level_set").get(pk=level_key)
        try:
            episode = with_media(level.problem, level).start()
        except CannotPlayError as obstacle:
            self._last_trouble = f"{level} cannot be played. {obstacle}"
            return
        run = self.evaluation.submission.runs.get(level_set=level.level_set)
        answer = Prediction(run=run, level=level, repeat=repeat, state=ReplyState.COMPLETE)
        connection.close()  # before the drawing, which is slow
        try:
            (self._play if run.played else self._pose)(episode, answer)
        except RequestFailedError as failure:
            answer.reply, answer.state = "", ReplyState.ERROR
            self._store(answer)
            self._note_failure(str(failure))

    def _pose(self, episode: scoring.Episode[Any], answer: Prediction) -> None:
        for turn in play(episode, self._complete, self.evaluation.settings):
            for name in TURN_FIELDS:
                setattr(answer, name, turn.get(name))
            with self._storing(turn):
                self._store(answer)

    def _play(self, episode: scoring.Episode[Any], answer: Prediction) -> None:
        """Go on from the turns that are stored."""
        which: Record = {"level": answer.level, "repeat": answer.repeat}
        stored = Turn.objects.filter(episode__in=answer.run.episodes.filter(**which))
        turns: list[Record] = list(stored.values(*TURN_FIELDS))
        connection.close()
        for turn in play(episode, self._complete, self.evaluation.settings, list(turns)):
            with self._storing(turn):
                row, _ = answer.run.episodes.get_or_create(**which)
                row.turns.create(
                    number=len(turns), **{name: turn.get(name) for name in ["action", *TURN_FIELDS]}
                )
            turns.append(turn)
        answer.answer, answer.state = episode.answer, turns[-1]["state"]
        answer.input_tokens, answer.output_tokens = map(usage_of(turns).get, TOKENS)
        with self._locked():
            answer.run.episodes.filter(**which).update(ended=True)
            self._store(answer)

    @contextmanager
    def _locked(self) -> Iterator[Evaluation]:
        """A transaction that writes only if the claim is still this one."""
        with transaction.atomic():
            row = evaluations.locked(self.evaluation)
            if row is None or row.attempt != self.evaluation.attempt:
                raise ClaimLostError
            yield row

    @contextmanager
    def _storing(self, turn: Record) -> Iterator[None]:
        """As `_locked`, for a reply that has just arrived."""
        self._failures_in_a_row = 0
        with self._locked() as row:
            yield
            add_settings(row.submission, {name: turn[name] for name in OBSERVED if name in turn})
            self.held.update(idle_claims=0)
        connection.close()

    def _store(self, answer: Prediction) -> None:
        """In place of the failed request before it, if there was one."""
        with self._locked():
            answer.run.predictions.filter(level=answer.level, repeat=answer.repeat).delete()
            answer.save()

    def _note_failure(self, trouble: str) -> None:
        self._last_trouble = trouble
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= FAILURES_IN_A_ROW:
            raise CommandError(f"{FAILURES_IN_A_ROW} requests in a row failed. {trouble}")

    def _answers(self) -> QuerySet[Prediction]:
        return Prediction.objects.filter(run__submission=self.evaluation.pk).exclude(state=ReplyState.ERROR)

    def _let_go(self) -> None:
        with self._locked() as row:
            if not self._was_interrupted and row.phase == Phase.ASKING:
                if self._answers().exists():
                    evaluations.end(row, Phase.FINISHED)
                    return
                self._pause(
                    self._last_trouble
                )  # an entry of nothing but failures would say nothing of the model
            self.held.update(lease_until=None)
