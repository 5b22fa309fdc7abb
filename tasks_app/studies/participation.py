"""Joining a study, going through it and withdrawing. Each step is safe to repeat."""

from collections.abc import Set
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tasks_app.catalog.spoilers import level_key
from tasks_app.play import attempts
from tasks_app.play.models import Attempt, Player, Pool
from tasks_app.studies.models import Participant, Study


class NotAdmittedError(Exception):
    """Its text tells the visitor why."""


def check_admission(study: Study, external_id: str | None, seen: Set[str]) -> None:
    """Raises `NotAdmittedError` unless a newcomer could join now."""
    if external_id and study.withdrawals.filter(fingerprint=_fingerprint(study, external_id)).exists():
        raise NotAdmittedError("You have withdrawn from this study, and your answers are deleted.")
    if not study.is_open:
        raise NotAdmittedError("This study is closed.")
    if study.participants.count() >= study.cap:
        raise NotAdmittedError("This study is full.")
    slugs = study.levels.values_list("slug", flat=True)
    if sum(level_key(study.level_set.task_name, slug) not in seen for slug in slugs) < study.levels_each:
        raise NotAdmittedError("Too many of this study’s levels have been seen in this browser already.")


@transaction.atomic
def join(study: Study, external_id: str, seen: Set[str], player_id: UUID) -> Participant:
    """Record a consent, as the player `player_id`, or find the id's place. Raises `NotAdmittedError`.

    Joins take turns on the study's row, so the cap holds.
    """
    study = Study.objects.select_for_update(no_key=True).get(pk=study.pk)
    if known := study.participants.filter(external_id=external_id).first():
        return known
    check_admission(study, external_id, seen)
    player = Player(
        pk=player_id, pool=Pool.STUDY, consented_at=timezone.now(), gets_feedback=study.gives_feedback
    )
    participant = Participant(player=player, study=study, external_id=external_id)
    player.next_url = participant.get_absolute_url()
    player.save()
    participant.save(force_insert=True)
    return participant


def has_ended(participant: Participant) -> bool:
    Attempt.objects.filter(player=participant.player).close_overdue()
    return Participant.objects.filter(pk=participant.pk).ended().exists()


def has_earned_code(participant: Participant) -> bool:
    return Participant.objects.filter(pk=participant.pk).finished().exists()


def next_attempt(participant: Participant, seen: Set[str]) -> Attempt | None:
    """The attempt under way, or else a new one. None once no level is left for them."""
    if participant.ran_out:
        return None
    study = participant.study
    attempt = attempts.start(
        participant.player,
        study.level_set,
        seen,
        levels=study.levels.all(),
        peers=study.attempts,
        time_limit=study.time_limit,
        most=study.levels_each,
    )
    if attempt is None and not has_ended(participant):
        participant.ran_out = True
        participant.save(update_fields=["ran_out"])
    return attempt


@transaction.atomic
def withdraw(participant: Participant) -> None:
    study = participant.study
    study.withdrawals.get_or_create(fingerprint=_fingerprint(study, participant.external_id))
    participant.delete()


def _fingerprint(study: Study, external_id: str) -> str:
    return salted_hmac(f"withdrawal from {study.pk}", external_id, algorithm="sha256").hexdigest()
