"""A harness tells of one episode in several files, and runs some again. One account a level counts."""

from collections import defaultdict
from contextlib import suppress

from scoring.core.level import Level
from scoring.core.values import counted
from scoring.core.verdict import InvalidAnswerError, ReplyState
from scoring.predictions.reading import Dropped
from scoring.predictions.records import Draft, Upload
from scoring.spatialworld.episode import CARD, HARNESS
from scoring.spatialworld.level import EpisodeLevel
from scoring.spatialworld.logs.faults import TRACKER_OVERRULES, EpisodeFacts, mark_faults

NO_ACTIONS = (
    "The tracker lists verdicts but no actions, so nothing can be checked, and ProcTHOR’s can even record "
    "a success as a failure. Upload the run’s folder, with its log.json files, as a zip."
)


def settle(drafts: list[Draft], upload: Upload) -> list[Draft]:
    """Leaves the drafts that are not from a harness's episodes as they are."""
    accounts: dict[tuple[str, str], list[Draft]] = defaultdict(list)
    for draft in drafts:
        if isinstance(draft.facts, EpisodeFacts):
            accounts[draft.level].append(draft)
    reading, overruled = upload.reading, 0
    chosen: list[Draft] = []
    bare: list[Draft] = []
    for rivals in accounts.values():
        best, *others = sorted(rivals, key=_merit, reverse=True)
        reading.dropped.extend(Dropped(other.row, _why_dropped(other, best)) for other in others)
        contrary = [other for other in others if {other.row.claimed, best.row.claimed} == {True, False}]
        overruled += any(not other.is_summary for other in contrary)
        if best.row.claimed and not best.is_summary and any(other.is_summary for other in contrary):
            best.amend(suspect=TRACKER_OVERRULES)
        (bare if best.row.reply is None and best.row.answer is None else chosen).append(best)
    if overruled:
        reading.warn(f"{counted(overruled, 'level')} ran again with another outcome; the latest run counts.")
    if bare:
        reading.dropped.extend(Dropped(draft.row, NO_ACTIONS) for draft in bare)
        reading.warn(f"{counted(len(bare), 'level')} of {bare[0].row.file} went uncounted. {NO_ACTIONS}")
    for draft in chosen:
        _keep_dialect(draft, upload.index.data[draft.row.task][draft.row.id])
    mark_faults(chosen, upload)
    return [draft for draft in drafts if not isinstance(draft.facts, EpisodeFacts)] + chosen


def _keep_dialect(draft: Draft, level: Level) -> None:
    """An action that the harness rejected must not make the episode be read in the card's dialect."""
    with suppress(InvalidAnswerError):
        if isinstance(level, EpisodeLevel) and level.rules.read(draft.row.answer).dialect == CARD:
            draft.amend(answer=draft.row.answer | {"dialect": HARNESS})


def _merit(draft: Draft) -> tuple[object, ...]:
    facts = draft.facts
    has_verdict = draft.row.state is not ReplyState.ERROR
    return not draft.is_summary, has_verdict, facts.order, not facts.is_copy, facts.witness


def _why_dropped(draft: Draft, best: Draft) -> str:
    if draft.is_summary and not best.is_summary:
        return "The episode’s own file counts rather than the tracker."
    if draft.row.answer == best.row.answer:
        return "It is another record of the same episode."
    if draft.row.state is ReplyState.ERROR:
        return "The episode broke off and was run again."
    return "The level was run again, and the latest episode with a verdict counts."
