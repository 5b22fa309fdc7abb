"""Models playing step by step through the site. Each call is safe to repeat."""

import json
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, Sum, Value
from django.db.models.functions import Lower
from django.http import Http404
from django.utils import timezone
from rest_framework import exceptions, status

import scoring
from scoring import InputError, Problem
from scoring.core.episode import Shown
from scoring.core.text import pack
from scoring.core.values import Record
from spatial_arena.settings import differences
from tasks_app.accounts.models import User
from tasks_app.accounts.usage import count_use, window_end
from tasks_app.catalog.media import with_media
from tasks_app.catalog.models import EditionVersion, Level, LevelSet
from tasks_app.submissions.judging import judge_at_once
from tasks_app.submissions.models import Episode, Origin, Run, State, Submission, Turn
from tasks_app.submissions.room import ROW_BYTES, charge
from tasks_app.submissions.run_settings import add_settings, merged_settings

DAY = PRACTICE_KEPT = timedelta(days=1)
EPISODES_HELD = 128

_held: OrderedDict[UUID, scoring.Episode[Any]] = OrderedDict()
"""This process's latest episodes as they stood, so that a step need not replay the ones before it."""


class OutOfStep(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT


class OtherSettings(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT


def start_practice(level: Level) -> Episode:
    _require_playable(level)
    if level.level_set.edition.sealed:
        raise PermissionDenied("A sealed edition has no practice. Send a token and a 'model'.")
    Episode.objects.filter(run=None, started_at__lt=timezone.now() - PRACTICE_KEPT).delete()
    return Episode.objects.create(level=level)


@transaction.atomic
def start_counted(
    level: Level, version: EditionVersion, owner: User, model: str, settings: Record
) -> Episode:
    """The model's one episode on this level, in whatever state it is."""
    _require_playable(level)
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # parallel first calls make one entry
    submission = _entry(level.level_set, version, owner, model)
    _hold_to_settings(submission, settings)
    run, is_new = submission.runs.get_or_create(level_set=level.level_set, defaults={"played": True})
    episode, is_unplayed = run.episodes.get_or_create(level=level)
    if is_unplayed:
        charge(submission, ROW_BYTES)  # with the prediction that it will end in
        submission.settings = merged_settings([submission.settings, settings])
        if is_new and version.number > submission.version.number:
            submission.version = version
        submission.save(update_fields=["settings", "version"])
    episode.level = level
    return episode


def _hold_to_settings(submission: Submission, settings: Record) -> None:
    """An entry's episodes share their settings. Until it has played a turn, they may still be corrected."""
    if not (differing := differences(submission.settings, settings)):
        return
    if Turn.objects.filter(episode__run__submission=submission).exists():
        raise OtherSettings(
            f"The entry {submission.model} was played with {differing}. Use the same settings, or give the "
            "entry another name (--name)."
        )
    submission.settings = merged_settings([settings])
    submission.save(update_fields=["settings"])


def _require_playable(level: Level) -> None:
    if not level.level_set.task.played_protocol:
        raise InputError(Problem(f"{level.level_set.task.title} is answered at once. Upload the answers."))
    if missing := level.problem.page.cannot_play:
        raise InputError(Problem(f"{level.slug} cannot be played. {missing}"))


def _entry(level_set: LevelSet, version: EditionVersion, owner: User, model: str) -> Submission:
    """The model's entry on the edition. It needs another if a task that it has played gets new levels."""
    edition = version.edition
    entries = owner.submissions.filter(
        origin=Origin.API, version__edition=edition, model_key=Lower(Value(model))
    )
    for fitting in (
        entries.filter(runs__level_set=level_set),
        entries.exclude(runs__level_set__task_name=level_set.task_name),
    ):
        if entry := fitting.filter(model=model).first() or fitting.first():
            return entry
    if edition.sealed and count_use(f"entries/{edition.pk}/{owner.pk}", DAY) > edition.daily_quota:
        wait = (window_end(DAY) - timezone.now()).total_seconds()
        raise exceptions.Throttled(wait, f"{edition} takes {edition.daily_quota} new models a day from you.")
    return owner.submissions.create(version=version, model=model, origin=Origin.API, state=State.DONE)


def find_episode(user: User | AnonymousUser, pk: UUID) -> Episode:
    """A practice episode is open to whoever has its id, and a counted one to those who see its entry."""
    counted = Q(run__submission__in=Submission.objects.visible_to(user).filter(origin=Origin.API))
    episodes = Episode.objects.filter(counted | Q(run=None, level__level_set__edition__sealed=False), pk=pk)
    if episode := episodes.select_related("run__submission", "level__level_set__edition").first():
        return episode
    raise Http404("There is no such episode, or it is private.")


@contextmanager
def in_play(episode: Episode) -> Iterator[scoring.Episode[Any]]:
    """The episode as its stored turns leave it. May raise `CannotPlayError`."""
    state = _held.pop(episode.pk, None) or with_media(episode.level.problem, episode.level).start()
    unlabelled = episode.run and episode.run.submission.settings.get("shown") == Shown.UNLABELLED
    state.shown = Shown.UNLABELLED if unlabelled else Shown.USUAL
    yield state.play(episode.turns.filter(number__gte=len(state.steps)).values_list("action", flat=True))

    def hold() -> None:
        _held[episode.pk] = state
        if len(_held) > EPISODES_HELD:
            _held.popitem(last=False)

    transaction.on_commit(hold)


@transaction.atomic
def take_turn(episode: Episode, turn: Turn, sent_before: int | None, observed: Record | None = None) -> None:
    """Add an unsaved turn to the transcript, unless the episode has ended or has this very one already.

    `observed` has the settings that only a turn can tell, for the entry.
    """
    if run := episode.run:  # Locks are taken in one order, a submission's before its rows'.
        run.submission = Submission.objects.select_for_update(no_key=True).get(pk=run.submission_id)
    episode.refresh_from_db(fields=["ended"], from_queryset=Episode.objects.select_for_update(no_key=True))
    if episode.ended:
        return
    with in_play(episode) as state:
        if sent_before not in (None, len(state.steps)):
            if episode.turns.filter(number=sent_before, action=turn.action).exists():
                return
            raise OutOfStep(f"'step' is {sent_before}, but the episode has had {len(state.steps)} actions.")
        turn.episode, turn.number = episode, len(state.steps)
        if not run:  # Anyone may practise, and nobody reads it.
            turn.reply = turn.reasoning = None
        if run and run.submission.origin == Origin.API:
            texts = [turn.reply or "", turn.reasoning or ""]  # and the action, here and in the answer
            charge(run.submission, sum(len(pack(text)) for text in texts) + 2 * len(json.dumps(turn.action)))
        turn.save()
        if run and observed:
            add_settings(run.submission, observed)
        state.step(turn.action)
        if state.ended:
            episode.ended = True
            episode.save(update_fields=["ended"])
            if run:
                _add_to_run(run, episode, state)


def _add_to_run(run: Run, episode: Episode, state: scoring.Episode[Any]) -> None:
    run.level_set = episode.level.level_set
    tokens = episode.turns.aggregate(input_tokens=Sum("input_tokens"), output_tokens=Sum("output_tokens"))
    prediction = run.predictions.create(
        level=episode.level, repeat=episode.repeat, answer=state.answer, state="complete", **tokens
    )
    if run.submission.verified:  # staff vouched for the entry as it was
        run.submission.verified = False
        run.submission.save(update_fields=["verified"])
    judge_at_once(prediction, state.level)
