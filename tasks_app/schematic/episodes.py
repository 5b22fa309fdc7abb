"""Starting and stepping the API's episodes. Each call is safe to repeat."""

from datetime import timedelta
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import Http404
from django.utils import timezone
from rest_framework import exceptions, status

from scoring import InputError, Problem
from tasks_app.accounts.models import User
from tasks_app.accounts.usage import count_use, window_end
from tasks_app.catalog.models import Edition, Level
from tasks_app.play import attempts
from tasks_app.play.models import Attempt, Mode, Player, Pool
from tasks_app.schematic.models import Entry

GUEST = UUID(int=0)
"""The player of every practice episode."""
PRACTICE_KEPT = timedelta(days=1)


class OutOfStep(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT


def start_practice(level: Level) -> Attempt:
    require_playable(level)
    if level.level_set.edition.sealed:
        raise PermissionDenied("A sealed edition has no practice. Send a token and a 'model'.")
    guest, _ = Player.objects.get_or_create(pk=GUEST, defaults={"pool": Pool.MODELS})
    guest.attempts.filter(started_at__lt=timezone.now() - PRACTICE_KEPT).delete()
    return guest.attempts.create(level=level, level_set=level.level_set, mode=Mode.PRACTICE)


@transaction.atomic
def start_counted(level: Level, owner: User, model: str) -> Attempt:
    """The model's one episode on this level, in whatever state it is."""
    require_playable(level)
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # parallel first calls make one entry
    player = _entry(owner, level.level_set.edition, model).player
    attempt, _ = player.attempts.get_or_create(level=level, level_set=level.level_set, mode=Mode.BASELINE)
    attempt.level = level
    return attempt


def require_playable(level: Level) -> None:
    if not level.problem.stepwise:
        raise InputError(Problem(f"{level.level_set.task.title} is answered at once. Upload the answers."))
    if missing := level.problem.page.cannot_play:
        raise InputError(Problem(f"{level.slug} cannot be played. {missing}"))


def _entry(owner: User, edition: Edition, model: str) -> Entry:
    if entry := Entry.objects.filter(owner=owner, edition=edition, model=model).first():
        return entry
    if edition.sealed and count_use(f"entries/{edition.pk}/{owner.pk}", timedelta(1)) > edition.daily_quota:
        wait = (window_end(timedelta(1)) - timezone.now()).total_seconds()
        raise exceptions.Throttled(wait, f"{edition} takes {edition.daily_quota} new models a day from you.")
    player = Player.objects.create(pool=Pool.MODELS)
    return Entry.objects.create(owner=owner, edition=edition, model=model, player=player)


def find_episode(user: User | AnonymousUser, pk: UUID) -> Attempt:
    """A practice episode is open to whoever has its id, and a counted one to those who see its entry."""
    visible = Q(player__entry__in=Entry.objects.visible_to(user))
    episodes = Attempt.objects.filter(visible | Q(player=GUEST, level_set__edition__sealed=False), pk=pk)
    if attempt := episodes.select_related("player__entry", "level", "level_set__edition").first():
        attempt.level.level_set = attempt.level_set
        return attempt
    raise Http404("There is no such episode, or it is private.")


def entry_of(attempt: Attempt) -> Entry | None:
    return None if attempt.player_id == GUEST else attempt.player.entry


@transaction.atomic
def take_step(attempt: Attempt, action: object, sent_before: int | None) -> None:
    """Add an action to the episode, unless it has ended or has this very one already."""
    locked = Attempt.objects.select_for_update(no_key=True)
    attempt.refresh_from_db(fields=["log", "finished_at"], from_queryset=locked)
    if attempt.is_finished:
        return
    log = attempt.log
    if sent_before not in (None, len(log)):
        if log[sent_before:][:1] == [action]:
            return
        raise OutOfStep(f"'step' is {sent_before}, but the episode has had {len(log)} actions.")
    attempt.log = attempts.extend_log(attempt, [*log, action]).log
    if (episode := attempt.level.problem.start().play(attempt.log)).ended:
        attempt.finished_at = attempts.submit(attempt, episode.answer, set()).finished_at


def find_entry(user: User | AnonymousUser, pk: UUID, *, own: bool = False) -> Entry:
    entry = Entry.objects.visible_to(user).select_related("owner", "edition").filter(pk=pk).first()
    if entry is None:
        raise Http404("There is no such entry, or it is private.")
    if own and entry.owner != user:
        raise PermissionDenied("Only the entry’s owner can do that.")
    return entry
