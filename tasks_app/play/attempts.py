"""Starting and ending attempts. Each step is safe to repeat: a double click, a reload or a second tab."""

from collections.abc import Set
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

import scoring
from scoring.core.play import Log, Play
from scoring.core.values import printable
from tasks_app.catalog.models import Level, LevelSet
from tasks_app.catalog.spoilers import level_key
from tasks_app.play.assignment import baseline_levels, choose_level
from tasks_app.play.models import Attempt, Ending, Exclusion, Mode, Player, Pool

LEFT_AFTER = timedelta(minutes=30)
GRACE = timedelta(seconds=5)  # for an answer sent at a study's last second to arrive


class DivergedError(Exception):
    """A log does not continue the one that is stored: the same attempt has gone on in another tab."""

    def __init__(self, log: Log) -> None:
        self.log = log


def play_of(level_set: LevelSet) -> Play:
    play = level_set.task.play
    assert play, "only playable tasks have attempts"
    return play


def volunteer_attempts(level_set: LevelSet) -> QuerySet[Attempt, Attempt]:
    return level_set.attempts.filter(mode=Mode.BASELINE, player__pool=Pool.VOLUNTEERS)


@transaction.atomic
def start(
    player: Player,
    level_set: LevelSet,
    seen: Set[str],
    *,
    levels: QuerySet[Level] | None = None,
    peers: QuerySet[Attempt] | None = None,
    time_limit: timedelta | None = None,
    most: int | None = None,
) -> Attempt | None:
    """The baseline attempt that the player has under way, or else a new one. None if no level is left.

    A study gives its own `levels`, the `peers` over which to spread them, a `time_limit`, and the
    `most` attempts that one player may make.
    """
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    own = player.attempts.filter(mode=Mode.BASELINE, level_set=level_set)
    Attempt.objects.filter(player=player).close_overdue()
    if under_way := own.filter(ending=Ending.OPEN).first():
        return under_way
    if most is not None and own.count() >= most:
        return None
    levels = baseline_levels(level_set) if levels is None else levels
    peers = volunteer_attempts(level_set) if peers is None else peers
    if (level_id := choose_level(player, level_set, levels, peers, seen)) is None:
        return None
    now = timezone.now()
    return player.attempts.create(
        level_id=level_id,
        level_set=level_set,
        mode=Mode.BASELINE,
        started_at=now,
        deadline=now + (time_limit + GRACE if time_limit else LEFT_AFTER),
        time_limit=time_limit,
    )


@transaction.atomic
def extend_log(attempt: Attempt, log: Log) -> Attempt:
    """Store a longer log. What a player has done can never be taken back. Raises `DivergedError`."""
    attempt = _locked(attempt)
    if log[: len(attempt.log)] != attempt.log or (attempt.is_finished and log != attempt.log):
        raise DivergedError(attempt.log)
    attempt.log = log
    attempt.save(update_fields=["log"])
    return attempt


@transaction.atomic
def submit(attempt: Attempt, answer: object, seen: Set[str], delay: timedelta = timedelta()) -> Attempt:
    """Judge the attempt's one answer. If it has ended already, this changes nothing."""
    level, attempt = attempt.level, _locked(attempt)
    if not attempt.is_finished:
        verdict = _judge(attempt, level, answer)
        _end(attempt, Ending.ANSWERED, seen, delay)
        if verdict.status is scoring.Status.UNSCORABLE:
            attempt.exclusion = Exclusion.FAULT
        attempt.save()
    return attempt


@transaction.atomic
def give_up(attempt: Attempt, seen: Set[str]) -> Attempt:
    attempt = _locked(attempt)
    if not attempt.is_finished:
        _end(attempt, Ending.GAVE_UP, seen, timedelta())
        attempt.save()
    return attempt


def record_practice(player: Player, level: Level, answer: object) -> scoring.Verdict:
    """Practice is kept for the player's own progress page, and counts towards nothing."""
    attempt = Attempt(player=player, level=level, level_set=level.level_set, mode=Mode.PRACTICE)
    verdict = _judge(attempt, level, answer)
    attempt.ending = Ending.ANSWERED
    attempt.started_at = attempt.finished_at = timezone.now()
    attempt.save()
    return verdict


def _locked(attempt: Attempt) -> Attempt:
    fresh = Attempt.objects.select_for_update(no_key=True).get(pk=attempt.pk)
    fresh.level, fresh.level_set = attempt.level, attempt.level_set
    return fresh


def _judge(attempt: Attempt, level: Level, answer: object) -> scoring.Verdict:
    verdict = level.problem.judge(answer)
    attempt.answer, attempt.rules_version = answer, level.level_set.task.rules_version
    attempt.status, attempt.score, attempt.reason = verdict.status, verdict.score, printable(verdict.reason)
    attempt.efficiency = verdict.efficiency
    return verdict


def _end(attempt: Attempt, ending: Ending, seen: Set[str], delay: timedelta) -> None:
    attempt.finished_at = max(timezone.now(), attempt.started_at)  # two servers' clocks may differ
    elapsed = attempt.finished_at - attempt.started_at
    attempt.delay = min(delay, elapsed)
    taken = elapsed - attempt.delay
    grace = GRACE if ending == Ending.ANSWERED else timedelta()
    late = attempt.time_limit is not None and taken > attempt.time_limit + grace
    attempt.ending = Ending.TIMED_OUT if late else ending
    if level_key(attempt.level_set.task_name, attempt.level.slug) in seen:
        attempt.exclusion = Exclusion.SEEN
    elif attempt.ending == Ending.ANSWERED and attempt.deadline:
        attempt.exclusion = attempt.exclusion or _implausibility(attempt, taken)


def _implausibility(attempt: Attempt, taken: timedelta) -> str:
    if taken.total_seconds() < play_of(attempt.level_set).fastest_seconds:
        return Exclusion.TOO_FAST
    return Exclusion.TOO_SLOW if attempt.time_limit is None and taken > LEFT_AFTER else ""
