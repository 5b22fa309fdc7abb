"""Starting, pausing, continuing and ending hosted runs. As with scoring, the row is the job.

Locks are taken in one order: the submission's, then its evaluation's.
"""

import logging
import re
from collections.abc import Sequence

from celery import current_app
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now

from scoring import InputError, Problem
from scoring.core.episode import Shown
from scoring.core.values import listed, quoted
from scoring.core.verdict import ReplyState
from spatial_arena.connection import checked_address
from spatial_arena.selection import Selection
from spatial_arena.settings import Settings
from spatial_arena.sources import tasks_to_ask
from tasks_app.accounts.models import User
from tasks_app.catalog.models import EditionVersion, Level
from tasks_app.hosted.models import Evaluation, Phase, Server
from tasks_app.submissions import queue
from tasks_app.submissions.models import Origin, Prediction, State, Submission, Visibility
from tasks_app.submissions.run_settings import merged_settings

logger = logging.getLogger(__name__)

QUEUE, ASK_TASK = "hosted", "hosted.ask"
OWNER = "Spatial Arena"  # With its space, it is a name that nobody can sign up for.
VARIABLE_NAME = re.compile(r"[A-Z_][A-Z0-9_]{0,99}")
LIMITS = ["concurrency", "retries", "timeout", "checks_context", "max_total_tokens"]
"""What may change when a run is continued, since no answer depends on it."""


def server_for(address: str, key_env: str) -> Server:
    """The row of an endpoint, made if need be. Raises `InputError`, which never repeats a key."""
    address = address.strip().rstrip("/")
    if re.search("[@?#]", address) or len(address) > 500:
        raise _refusal(
            "The address is stored, so it may hold no password or query. Give the key by --key-env."
        )
    checked_address(address)
    if key_env and not VARIABLE_NAME.fullmatch(key_env):
        raise _refusal("--key-env takes the name of a variable, in capitals, and never the key itself.")
    return Server.objects.get_or_create(address=address, key_env=key_env)[0]


def choose_levels(
    version: EditionVersion, tasks: Sequence[str], selection: Selection, shown: Shown
) -> list[Level]:
    """In the order in which `arena run` would ask them. Raises `InputError`."""
    level_sets = {each.task_name: each for each in version.tasks}
    if unknown := [task for task in tasks if task not in level_sets]:
        raise _refusal(f"{version.edition} has no task {quoted(unknown[0])}. It has {listed(level_sets)}.")
    wanted = tasks_to_ask(list(level_sets), list(tasks), shown)
    rows = {
        task: {level.slug: level for level in level_sets[task].levels.defer("record")}
        for task in wanted or level_sets
    }
    offered = {
        task: {slug: None if level.unranked_reason else level.facets for slug, level in levels.items()}
        for task, levels in rows.items()
    }
    picked = selection.pick(offered, is_whole=not wanted)
    if not (chosen := [rows[task][slug] for task, slugs in picked.items() for slug in slugs]):
        raise _refusal("No level is left to put to a model.")
    return chosen


@transaction.atomic
def start(entry: Submission, evaluation: Evaluation, settings: Settings, levels: list[Level]) -> Evaluation:
    """Save an unsaved entry and its evaluation, and call a worker. Raises `InputError`.

    If the same run is there and has anything left to ask, that one goes on instead, within the new limits.
    """
    evaluation.chosen, evaluation.levels = settings.chosen(), [level.pk for level in levels]
    _check(entry, evaluation, settings)
    owner, _ = User.objects.get_or_create(
        username=OWNER, defaults={"is_active": False, "password": make_password(None)}
    )
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # a double click makes one run
    if same := _unfinished_twin(entry, evaluation):
        Evaluation.objects.filter(pk=same.pk).update(**{name: getattr(evaluation, name) for name in LIMITS})
        return resume(same)
    level_sets = dict.fromkeys(level.level_set for level in levels)
    entry.owner, entry.origin, entry.state = owner, Origin.HOSTED, State.RUNNING
    entry.visibility, entry.verified = Visibility.PUBLIC, True
    entry.tools, entry.token_limit = "none", settings.max_tokens
    entry.settings = merged_settings(settings.record(each.digest) for each in level_sets)
    entry.save()
    for level_set in level_sets:
        entry.runs.create(level_set=level_set, played=bool(level_set.task.played_protocol))
    evaluation.submission = entry
    evaluation.save()
    wake_worker_on_commit()
    return evaluation


def _check(entry: Submission, evaluation: Evaluation, settings: Settings) -> None:
    if not (settings.model and 0 < len(entry.model) <= 100 and entry.model.isprintable()):
        raise _refusal(
            "An entry’s name has from 1 to 100 characters. Give --model, and --name if that is long."
        )
    if evaluation.chosen["extra"] != settings.extra:
        raise _refusal("A hosted run’s settings are stored, so --extra may hold no key or address.")
    if evaluation.repeats > 1 and entry.version.edition.sealed:
        raise _refusal("A sealed edition takes one answer to each level.")


def _unfinished_twin(entry: Submission, evaluation: Evaluation) -> Evaluation | None:
    alike = Evaluation.objects.filter(
        submission__model=entry.model,
        server=evaluation.server,
        levels=evaluation.levels,
        repeats=evaluation.repeats,
    )
    return next((each for each in alike if each.chosen == evaluation.chosen and can_go_on(each)), None)


def can_go_on(evaluation: Evaluation) -> bool:
    """Whether it has levels left, or has finished with failed requests that can be tried again."""
    if evaluation.server_id is None or evaluation.phase == Phase.CANCELLED:
        return False
    failed = Prediction.objects.filter(run__submission=evaluation.pk, state=ReplyState.ERROR)
    return evaluation.phase != Phase.FINISHED or failed.exists()


def locked(evaluation: Evaluation) -> Evaluation | None:
    """The row as it stands now, with its submission, until the transaction ends. None if it is deleted."""
    submission = Submission.objects.select_for_update(no_key=True).filter(pk=evaluation.pk).first()
    if submission and (row := Evaluation.objects.select_for_update().filter(pk=evaluation.pk).first()):
        row.submission = submission
        return row
    return None


def pause(evaluation: Evaluation, note: str) -> None:
    """No new request is sent. Those under way are paid for, so their replies are still stored."""
    Evaluation.objects.filter(pk=evaluation.pk, phase=Phase.ASKING).update(phase=Phase.PAUSED, note=note)


@transaction.atomic
def resume(evaluation: Evaluation, max_total_tokens: int | None = None) -> Evaluation:
    """Go on, perhaps under a new cap, and try the failed requests again. Raises `InputError`."""
    row = locked(evaluation)
    if not (row and can_go_on(row)):
        raise _refusal("This run has nothing left to ask, or its endpoint has been removed.")
    if row.phase == Phase.FINISHED and row.submission.state != State.DONE:
        raise _refusal("This run can go on once it has been scored.")
    row.max_total_tokens = max_total_tokens or row.max_total_tokens
    if row.is_at_cap:
        raise _refusal(f"This run has reached its cap of {row.max_total_tokens:,} tokens. Give a higher one.")
    row.phase, row.note, row.idle_claims, row.asked_at = Phase.ASKING, "", 0, Now()
    row.save()
    Submission.objects.filter(pk=row.pk).update(state=State.RUNNING)
    wake_worker_on_commit()
    return row


@transaction.atomic
def cancel(evaluation: Evaluation) -> None:
    """End it for good. What was paid for is kept and scored, in an entry that only staff see."""
    if (row := locked(evaluation)) and row.phase in (Phase.ASKING, Phase.PAUSED):
        row.submission.visibility = Visibility.PRIVATE
        end(row, Phase.CANCELLED)


def end(row: Evaluation, phase: Phase) -> None:
    """Hand a `locked` row's answers to the scoring workers.

    Nothing is judged before this, so no figure of a sealed edition can move with a single answer.
    """
    entry = row.submission
    entry.runs.filter(predictions=None).delete()
    runs = list(entry.runs.select_related("level_set"))
    for run in runs:
        queue.schedule(run)
    entry.state = State.QUEUED if runs else State.DONE
    entry.settings |= {"tokens_in": row.input_tokens, "tokens_out": row.output_tokens}
    if (cost := cost_of(row)) is not None:
        entry.settings["cost"] = f"${cost:,.2f}"
    entry.save(update_fields=["state", "settings", "visibility", "updated_at"])
    Evaluation.objects.filter(pk=row.pk).update(phase=phase, attempt=F("attempt") + 1, lease_until=None)


def cost_of(evaluation: Evaluation) -> float | None:
    """In US dollars, with the tries that failed. None unless its entry has prices."""
    price = evaluation.submission.price
    return (
        (evaluation.input_tokens * price.input + evaluation.output_tokens * price.output) / 1e6
        if price
        else None
    )


@transaction.atomic
def remove_server(address: str) -> int:
    """Forget an endpoint, and pause its runs for good. Gives the number of rows that had the address."""
    servers = Server.objects.filter(address=address.strip().rstrip("/"))
    for evaluation in Evaluation.objects.filter(server__in=servers):
        pause(evaluation, "Its endpoint has been removed.")
    return servers.delete()[0]


def wake_worker_on_commit() -> None:
    def wake() -> None:
        try:
            current_app.send_task(ASK_TASK, queue=QUEUE, ignore_result=True)
        except Exception as error:  # each transport has its own errors, and none of them loses the run
            logger.warning(
                "The broker took no message, so the sweeper will announce the run again: %s", error
            )

    transaction.on_commit(wake)


def remind_worker() -> None:
    """For the runs whose message or worker was lost."""
    if Evaluation.objects.unclaimed().exists():
        wake_worker_on_commit()


def _refusal(message: str) -> InputError:
    return InputError(Problem(message))
