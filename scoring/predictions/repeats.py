"""Several rows for one level: copies and retries are dropped, and true repeats numbered."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b
from json import dumps

from scoring.core.problems import InputError, Problem
from scoring.core.values import quoted, storable
from scoring.core.verdict import ReplyState
from scoring.predictions import limits
from scoring.predictions.reading import Dropped, Prediction
from scoring.predictions.records import Draft
from scoring.predictions.shelf import whole

RETRIED = "The request failed and was tried again."
SAME_RESPONSE = "The same response is in the upload twice."
ALREADY_THERE = "The entry already has this answer."


@dataclass(frozen=True, slots=True)
class Combined:
    rows: list[Prediction]
    """All that the entry now has."""
    added: list[Prediction]
    """The new rows. One with the number of an earlier row takes that row's place."""
    dropped: list[Dropped]


def without_copies(drafts: list[Draft], dropped: list[Dropped]) -> list[Draft]:
    """Drops a response seen before, and a file whose rows are all and only those of an earlier one."""
    answers = Counter(draft.level for draft in drafts)
    files: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        files[draft.row.file].append(draft)
    kept, responses = [], set()
    originals: dict[object, str] = {}
    for file, members in files.items():
        # Where each level has a file of its own, two runs may well give the same one.
        if len(files) > 1 and len(members) > 1 and all(answers[draft.level] > 1 for draft in members):
            original = originals.setdefault(tuple(sorted(map(_identity, members))), file)
            if original != file:
                dropped.extend(Dropped(draft.row, f"The file is a copy of {original}.") for draft in members)
                continue
        for draft in members:
            response = _identity(draft) if draft.stamp and answers[draft.level] > 1 else None
            if response and response in responses:
                dropped.append(Dropped(draft.row, SAME_RESPONSE))
            else:
                responses.add(response)
                kept.append(draft)
    return kept


def number_repeats(drafts: list[Draft], dropped: list[Dropped]) -> list[Prediction]:
    """Rows for one level are repeats, but a failed request beside a reply was merely tried again.

    A failure that its file numbers as a repeat of its own stays one.
    """
    last = {(*draft.level, draft.row.repeat): draft for draft in drafts}
    rows = [
        replace(draft.row, state=ReplyState.ERROR)
        if draft.blank and not last[*draft.level, draft.row.repeat].blank
        else draft.row
        for draft in drafts
    ]
    settled = {(row.task, row.id, row.repeat) for row in rows if row.state is not ReplyState.ERROR}
    kept = []
    for row in rows:
        if row.state is ReplyState.ERROR and (row.task, row.id, row.repeat) in settled:
            dropped.append(Dropped(row, RETRIED))
        else:
            settled.add((row.task, row.id, row.repeat))
            kept.append(row)
    counts: Counter[tuple[str, str]] = Counter()
    for place, row in sorted(enumerate(kept), key=lambda pair: pair[1].repeat):
        counts[row.task, row.id] += 1
        kept[place] = _numbered(row, counts[row.task, row.id])
    return kept


def combine(earlier: Iterable[Prediction], later: Iterable[Prediction]) -> Combined:
    """An entry's rows with those added since. May raise `InputError`.

    A new answer replaces its level's failed request or suspect episode, if any, and else is a further repeat.
    """
    levels: dict[tuple[str, str], dict[int, Prediction]] = defaultdict(dict)
    present: Counter[tuple[str, str, bytes]] = Counter()
    replaceable: dict[tuple[str, str], list[int]] = defaultdict(list)
    for row in earlier:
        replaceable[row.task, row.id] += [row.repeat] if row.state is ReplyState.ERROR or row.suspect else []
        levels[row.task, row.id][row.repeat] = row
        present[row.task, row.id, _digest(row)] += 1
    answered, added, dropped = set(levels), [], []
    for row in later:
        repeats, content = levels[row.task, row.id], (row.task, row.id, _digest(row))
        if present[content]:
            present[content] -= 1
            dropped.append(Dropped(row, ALREADY_THERE))
        elif row.state is ReplyState.ERROR and (row.task, row.id) in answered:
            dropped.append(Dropped(row, RETRIED))
        else:
            spare = replaceable[row.task, row.id]
            number = spare.pop(0) if spare else max(repeats, default=0) + 1
            repeats[number] = _numbered(row, number)
            added.append(repeats[number])
    return Combined([row for repeats in levels.values() for row in repeats.values()], added, dropped)


def _numbered(row: Prediction, repeat: int) -> Prediction:
    if repeat > limits.MAX_REPEATS:
        message = f"A level may have at most {limits.MAX_REPEATS} repeats, and {quoted(row.id)} has more."
        raise InputError(Problem(message, row.file, row.line))
    return row if row.repeat == repeat else replace(row, repeat=repeat)


def _identity(draft: Draft) -> tuple[str, str, str, bytes]:
    return *draft.level, draft.stamp, _digest(draft.row)


def _digest(row: Prediction) -> bytes:
    """Of what a row says, in the form in which it comes back from a database."""
    content = dumps(storable([row.state.value, whole(row.reply), row.answer, row.suspect]), sort_keys=True)
    return blake2b(content.encode(), digest_size=16).digest()
