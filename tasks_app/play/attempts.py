"""Starting and ending attempts. Each step is safe to repeat: a double click, a reload or a second tab."""

import json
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
MAX_PRACTICE_BYTES = 4_000


class DivergedError(Exception):
    """A log does not continue the one that is stored: the same attempt has gone on in another tab."""

    def __init__(self, log: Log) -> None:
        self.log = log


def play_of(level_set: LevelSet) -> Play:
    play = level_set.task.play
    assert play, "only playable tasks have attempts"
    return play


def volunteer_attempts(*level_sets: LevelSet) -> QuerySet[Attempt, Attempt]:
    return Attempt.objects.filter(level_set__in=level_sets, mode=Mode.BASELINE, player__pool=Pool.VOLUNTEERS)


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
def start_warm_up(player: Player, level: Level) -> Attempt:
    """The player's one warm-up in the level's task. It has no time limit."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    now = timezone.now()
    fields = {"level": level, "started_at": now, "deadline": now + LEFT_AFTER}
    return player.attempts.get_or_create(mode=Mode.WARM_UP, level_set=level.level_set, defaults=fields)[0]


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
    """Judge the attempt's one answer, said to be held up by `delay`. A second changes nothing."""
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


def record_solution_shown(player: Player, level: Level) -> None:
    player.exposures.get_or_create(level_key=_solution_key(level))


def was_shown_solution(player: Player, level: Level) -> bool:
    return player.exposures.filter(level_key=_solution_key(level)).exists()


def _solution_key(level: Level) -> str:
    return f"{level_key(level.level_set.task_name, level.slug)}/solution"


def record_practice(player: Player, level: Level, answer: object, *, helped: bool) -> scoring.Verdict:
    """Practice is kept for the player's own progress page, where a `helped` pass is not a solved level.

    The answer itself is kept, for new rules to judge, unless it is unreadable or outsized.
    """
    attempt = Attempt(player=player, level=level, level_set=level.level_set, mode=Mode.PRACTICE)
    verdict = _judge(attempt, level, answer)
    attempt.ending, attempt.exclusion = Ending.ANSWERED, Exclusion.SEEN if helped else ""
    attempt.started_at = attempt.finished_at = timezone.now()
    if verdict.status is scoring.Status.INVALID_OUTPUT or len(json.dumps(answer)) > MAX_PRACTICE_BYTES:
        attempt.answer = attempt.rules_version = None  # its verdict stands, and is never judged again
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
    taken = attempt.finished_at - attempt.started_at
    attempt.ending, attempt.delay = ending, min(delay, taken)
    if attempt.time_limit:
        allowed = attempt.time_limit + (GRACE if ending == Ending.ANSWERED else timedelta())
        if taken - attempt.delay > allowed:
            attempt.ending = Ending.TIMED_OUT
        elif taken > allowed:  # in time only on the browser's word, so neither a pass nor a failure
            attempt.exclusion = Exclusion.DELAYED
    elif attempt.deadline and attempt.finished_at > attempt.deadline:
        attempt.ending = Ending.LEFT  # it has been counted as left, and coming back changes no figure
        return
    if level_key(attempt.level_set.task_name, attempt.level.slug) in seen:
        attempt.exclusion = Exclusion.SEEN
    elif attempt.ending == Ending.ANSWERED and attempt.deadline and _is_too_fast(attempt, taken):
        attempt.exclusion = attempt.exclusion or Exclusion.TOO_FAST


def _is_too_fast(attempt: Attempt, taken: timedelta) -> bool:
    return taken.total_seconds() < play_of(attempt.level_set).fastest_seconds
