"""Taking an upload in: all of it is stored, with its jobs, or none."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction

import scoring
from scoring.core.values import Record, counted, storable
from scoring.predictions import Options, ReplyState, Shelf, combine
from scoring.predictions.repeats import Combined
from tasks_app.accounts.models import User
from tasks_app.accounts.usage import count_use, window_end
from tasks_app.catalog.models import Edition
from tasks_app.catalog.selectors import StoredLevels
from tasks_app.common.bulk import copy_rows
from tasks_app.submissions import queue
from tasks_app.submissions.models import (
    Episode,
    Origin,
    Prediction,
    Run,
    State,
    Submission,
    SubmissionFile,
    Turn,
    Visibility,
)
from tasks_app.submissions.room import check_room, recount
from tasks_app.submissions.run_counts import count_run
from tasks_app.submissions.run_settings import merged_settings
from tasks_app.submissions.uploads import (
    MIXED_PLAY,
    Files,
    Upload,
    characters_in,
    name_of,
    repeats_refused,
    ways_played,
)

ROW_FIELDS = [
    "repeat",
    "reply",
    "reasoning",
    "answer",
    "state",
    "claimed",
    "note",
    "suspect",
    "input_tokens",
    "output_tokens",
]
TURN_FIELDS = ["action", "reply", "reasoning", "input_tokens", "output_tokens"]
WARNINGS_KEPT = 20
DAY = timedelta(days=1)


def submit(submission: Submission, files: Files, options: Options | None = None) -> Submission:
    """Read files, store them as an unsaved submission, and have the workers score it. Raises `InputError`."""
    return accept(submission, Upload(submission.version, files, options))


def accept(submission: Submission, upload: Upload) -> Submission:
    """As `submit`, for files that have been read."""
    submission.suspects = upload.reading.suspects
    with _storing(submission, upload):
        for task, rows in upload.rows_by_task().items():
            _store_rows(_new_run(submission, upload.levels[task], rows), upload.levels[task], rows)
    return submission


@dataclass(frozen=True, slots=True)
class Addition:
    """What adding some files would make of an entry."""

    tasks: dict[str, Combined]
    replaced: list[Prediction]
    """The failed requests and suspect episodes whose places the new rows take."""
    suspects: Counter[str]
    """The entry's, afterwards."""
    goes_private: bool


def plan_addition(submission: Submission, upload: Upload) -> Addition:
    """Stores nothing, so that a check and the upload itself agree. Raises `InputError`."""
    if submission.origin != Origin.UPLOADED:
        raise _refusal("This entry is played on the site, so it takes no files.")
    if submission.state != State.DONE:
        raise _refusal("Files can be added once the submission has been scored.")
    upload.check()
    runs = {run.level_set.task_name: run for run in submission.runs.select_related("level_set")}
    if upload.reach not in (None, submission.reach) and any(run.reach for run in runs.values()):
        raise _refusal(f"These episodes had a reach of {upload.reach:g} m, and the entry’s had another.")
    tasks, replaced = {}, []
    for task, rows in upload.rows_by_task().items():
        if task in runs and ways_played(rows) - {runs[task].played}:
            raise _refusal(MIXED_PLAY.format(task=task))
        stored = _stored_rows(runs[task], upload.shelf) if task in runs else ()
        earlier = {(each.level.slug, each.repeat): each for each in stored}
        tasks[task] = combine((each.as_row() for each in earlier.values()), rows)
        replaced += [old for row in tasks[task].added if (old := earlier.get((row.id, row.repeat)))]
    if not (added := [row for combined in tasks.values() for row in combined.added]):
        raise _refusal("The submission already has every answer in these files.")
    if submission.version.edition.sealed and (problems := repeats_refused(added)):
        raise scoring.InputError(*problems)
    suspects = Counter(submission.suspects) + Counter(row.suspect for row in added if row.suspect)
    suspects -= Counter(old.suspect for old in replaced)
    goes_private = submission.is_public and bool(suspects) and not submission.accept_suspects
    return Addition(tasks, replaced, suspects, goes_private)


def _stored_rows(run: Run, shelf: Shelf) -> Iterator[Prediction]:
    """With their long replies on the shelf, so that all can be held at once."""
    predictions = run.predictions.select_related("level").defer("level__record", "reasoning")
    for prediction in predictions.iterator(chunk_size=100):
        prediction.reply = shelf.shortened(prediction.reply)
        yield prediction


def add_files(submission: Submission, upload: Upload) -> None:
    """Add answers to a scored submission, as `plan_addition` foresees. Raises `InputError`."""
    with transaction.atomic():
        submission.refresh_from_db(from_queryset=Submission.objects.select_for_update(no_key=True))
        addition = plan_addition(submission, upload)
        submission.suspects = addition.suspects
        with _storing(submission, upload):
            Prediction.objects.filter(pk__in=[old.pk for old in addition.replaced]).delete()
            for task, combined in addition.tasks.items():
                if rows := combined.added:
                    levels = upload.levels[task]
                    run = submission.runs.filter(level_set=levels.level_set).first()
                    _store_rows(run or _new_run(submission, levels, rows), levels, rows)


@contextmanager
def _storing(submission: Submission, upload: Upload) -> Iterator[None]:
    """Save the submission as queued, and then its files, unless storing its rows fails."""
    upload.check()
    stored: list[SubmissionFile] = []
    try:
        with transaction.atomic():
            if submission.owner:
                check_room(submission, upload.size)
                _spend_quota(submission.owner, submission.version.edition)
            _note_findings(submission, upload)
            _note_settings(submission, upload)
            submission.state = State.QUEUED
            submission.verified = submission.cleared = False
            submission.save()
            yield
            recount(submission)
            check_room(submission, upload.size)
            for file in upload.files:
                stored.append(submission.files.create(name=name_of(file), size=file.size, content=file))
    except BaseException:
        for each in stored:
            each.content.delete(save=False)
        raise


def _spend_quota(owner: User, edition: Edition) -> None:
    """Each upload tells something of a sealed edition's answers. One that we failed to score told nothing."""
    if not edition.sealed:
        return
    today = owner.submissions.filter(version__edition=edition, updated_at__gte=window_end(DAY) - DAY)
    used = count_use(f"quota/{edition.pk}/{owner.pk}", DAY) - today.filter(state=State.FAILED).count()
    if used > edition.daily_quota:
        quota = counted(edition.daily_quota, "upload")
        raise _refusal(f"{edition} is sealed and takes {quota} a day. Try again after midnight UTC.")


def _note_findings(submission: Submission, upload: Upload) -> None:
    reading = upload.reading
    submission.warnings = storable([*submission.warnings, *reading.warnings][-WARNINGS_KEPT:])
    if submission.needs_consent:  # its owner is asked first, with the replayed figure before them
        submission.visibility = Visibility.PRIVATE


def _note_settings(submission: Submission, upload: Upload) -> None:
    """What the files say of how they were made outweighs a form."""
    submission.settings = merged_settings(
        [submission.settings, *(row.settings for row in upload.reading.rows)]
    )
    submission.reach = upload.reach or submission.reach


def _new_run(submission: Submission, levels: StoredLevels, rows: list[scoring.Prediction]) -> Run:
    run = submission.runs.create(level_set=levels.level_set, played=any(ways_played(rows)))
    count_run(run)
    return run


def _store_rows(run: Run, levels: StoredLevels, rows: list[scoring.Prediction]) -> None:
    copy_rows(
        Prediction,
        ["run", "level", "characters", *ROW_FIELDS],
        (
            [
                run.pk,
                levels.rows[row.id].pk,
                characters_in(row),
                *(getattr(row, name) for name in ROW_FIELDS),
            ]
            for row in rows
        ),
    )
    _store_transcripts(run, {(levels.rows[row.id].pk, row.repeat): row.transcript for row in rows})
    queue.schedule(run)


def _store_transcripts(run: Run, transcripts: dict[tuple[int, int], list[Record]]) -> None:
    """`transcripts` is by level and repeat. Each replaces that of any row before it."""
    earlier = run.episodes.values_list("pk", "level", "repeat")
    run.episodes.filter(pk__in=[pk for pk, *key in earlier if tuple(key) in transcripts]).delete()
    episodes = Episode.objects.bulk_create(
        Episode(run=run, level_id=level, repeat=repeat, ended=True)
        for (level, repeat), turns in transcripts.items()
        if turns
    )
    rows = (
        [episode.pk, number, turn.get("state", ReplyState.COMPLETE), *map(turn.get, TURN_FIELDS)]
        for episode in episodes
        for number, turn in enumerate(transcripts[episode.level_id, episode.repeat])
    )
    copy_rows(Turn, ["episode", "number", "state", *TURN_FIELDS], rows)


def _refusal(message: str) -> scoring.InputError:
    return scoring.InputError(scoring.Problem(message))
