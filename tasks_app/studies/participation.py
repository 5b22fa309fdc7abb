"""Joining a study, going through it and withdrawing. Each step is safe to repeat."""

from collections import Counter
from collections.abc import Set
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tasks_app.catalog.models import Level, LevelSet
from tasks_app.catalog.spoilers import level_key
from tasks_app.play import attempts
from tasks_app.play.assignment import has_fresh_level
from tasks_app.play.models import Attempt, Ending, Mode, Player, Pool
from tasks_app.studies.design import balanced_orders, parts_of, warm_up_level
from tasks_app.studies.models import Participant, Study


class NotAdmittedError(Exception):
    """Its text tells the visitor why."""


def check_admission(study: Study, external_id: str | None, seen: Set[str]) -> None:
    """Raises `NotAdmittedError` unless a newcomer could join now."""
    if external_id and _has_withdrawn(study, external_id):
        raise NotAdmittedError("You have withdrawn from this study, and your answers are deleted.")
    if not study.is_open:
        raise NotAdmittedError("This study is closed.")
    if study.participants.count() >= study.cap:
        raise NotAdmittedError("This study is full.")
    for level_set, levels in parts_of(study):
        unseen = sum(level_key(level_set.task_name, slug) not in seen for slug in levels.values())
        if unseen < min(study.levels_each, len(levels)):
            raise NotAdmittedError("Too many of this study’s levels have been seen in this browser already.")


def participant_with(study: Study, external_id: str) -> Participant | None:
    """Letter case is ignored. Where a study already holds two spellings of an id, each finds its own."""
    alike = study.participants.filter(external_id__iexact=external_id)
    return alike.filter(external_id=external_id).first() or alike.first()


@transaction.atomic
def join(study: Study, external_id: str, seen: Set[str], player_id: UUID) -> Participant:
    """Record a consent, as the player `player_id`, or find the id's place. Raises `NotAdmittedError`.

    Joins take turns on the study's row, so the cap holds.
    """
    study = Study.objects.select_for_update(no_key=True).get(pk=study.pk)
    if known := participant_with(study, external_id):
        return known
    check_admission(study, external_id, seen)
    player = Player(
        pk=player_id, pool=Pool.STUDY, consented_at=timezone.now(), gets_feedback=study.gives_feedback
    )
    taken = Counter(study.participants.values_list("task_order", flat=True))
    order = min(range(len(balanced_orders(len(study.level_sets)))), key=taken.__getitem__)
    participant = Participant(player=player, study=study, external_id=external_id, task_order=order)
    player.next_url = participant.get_absolute_url()
    player.save()
    participant.save(force_insert=True)
    return participant


def has_ended(participant: Participant) -> bool:
    Attempt.objects.filter(player=participant.player).close_overdue()
    return Participant.objects.filter(pk=participant.pk).ended().exists()


def has_earned_code(participant: Participant) -> bool:
    return Participant.objects.filter(pk=participant.pk).finished().exists()


class Stage(NamedTuple):
    """What a participant has before them."""

    number: int
    """The task's place in their order, from 1."""
    level_set: LevelSet
    warm_up: Level | None = None
    """Set until they have ended it."""

    def continues(self, attempt: Attempt) -> bool:
        """Whether it is more of the same after an attempt, with nothing new to read first."""
        return attempt.level_set == self.level_set and not attempt.is_warm_up


def current_stage(participant: Participant, seen: Set[str]) -> Stage | None:
    """The first task in their order that has a level under way or left. None once they have ended."""
    if has_ended(participant):
        return None
    study, player = participant.study, participant.player
    order = balanced_orders(len(study.level_sets))[participant.task_order]
    stages = [Stage(number, study.level_sets[index]) for number, index in enumerate(order, 1)]
    for stage in stages:
        own = player.attempts.filter(level_set=stage.level_set)
        if under_way := own.filter(ending=Ending.OPEN).first():
            return stage._replace(warm_up=under_way.level if under_way.is_warm_up else None)
        levels = study.levels_of(stage.level_set)
        if own.filter(mode=Mode.BASELINE).count() < study.levels_each and has_fresh_level(
            player, stage.level_set, levels, seen
        ):
            is_due = study.warms_up and not own.exists()
            return stage._replace(warm_up=warm_up_level(stage.level_set, parts_of(study)) if is_due else None)
    participant.ran_out = True
    participant.save(update_fields=["ran_out"])
    return None


def next_attempt(participant: Participant, stage: Stage, seen: Set[str]) -> Attempt | None:
    """The attempt under way, or else a new one. None if another tab has just played the stage's last."""
    if stage.warm_up:
        return attempts.start_warm_up(participant.player, stage.warm_up)
    study = participant.study
    return attempts.start(
        participant.player,
        stage.level_set,
        seen,
        levels=study.levels_of(stage.level_set),
        peers=study.attempts,
        time_limit=study.time_limit,
        most=study.levels_each,
    )


@transaction.atomic
def withdraw(participant: Participant) -> None:
    study = participant.study
    study.withdrawals.get_or_create(fingerprint=_fingerprint(study, participant.external_id.lower()))
    participant.delete()


def _has_withdrawn(study: Study, external_id: str) -> bool:
    """A stored fingerprint may be of the id as it was typed."""
    fingerprints = [_fingerprint(study, spelling) for spelling in (external_id, external_id.lower())]
    return study.withdrawals.filter(fingerprint__in=fingerprints).exists()


def _fingerprint(study: Study, external_id: str) -> str:
    return salted_hmac(f"withdrawal from {study.pk}", external_id, algorithm="sha256").hexdigest()
