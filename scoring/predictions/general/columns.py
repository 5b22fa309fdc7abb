"""Which paths hold the replies: told by content, and asked about wherever two readings differ."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from scoring.core.level import Level
from scoring.core.values import quoted
from scoring.core.verdict import Status
from scoring.predictions.general.leaves import Leaf, is_answer, parsed, tidied
from scoring.predictions.names import LONGEST_NAME, Role, role_of, steps_of
from scoring.predictions.reading import answer_in_text
from scoring.predictions.records import Upload, is_blank, text
from scoring.predictions.shelf import whole

OUTCOME_KEYS = ("success", "final_state")
LEVELS_JUDGED = 20
GOLD_SHARE = 0.9
ROWS_FOR_A_PATTERN = 3

_LABEL = "model$|name|task|edition|status|reason$|date|time|note|comment|description|explanation|title"


class UnclearError(Exception):
    """The user has to choose. Its arguments are the reason and the columns."""


@dataclass(eq=False)
class Column:
    """The values at one path, by the number of their row."""

    path: str
    ids: list[str]
    """Those of all the table's rows."""
    upload: Upload
    cells: dict[int, list[Leaf]] = field(default_factory=dict)

    def levels(self, row: int) -> list[Level]:
        return self.upload.index.fetch(self.ids[row])

    @cached_property
    def role(self) -> Role:
        is_aside = all(leaf.aside for cell in self.cells.values() for leaf in cell)
        return Role.ASIDE if is_aside else role_of(self.path)

    @cached_property
    def values(self) -> dict[int, list[Any]]:
        """Each row's replies as text, or its bare answers."""
        found = {row: [leaf.value for leaf in cell] for row, cell in self.cells.items()}
        texts = (value for cell in found.values() for value in cell if text(value) and not is_blank(value))
        # No model writes all its replies as Python's objects, but a script that has parsed them does.
        is_parsed = self.role is Role.ANSWER or (
            all(each.startswith("{'") for each in texts)
            and not re.search("reply|response|completion|raw|text|content", steps_of(self.path)[-1])
        )
        may_be_steps = self.path.endswith("[]") and self.role in (Role.REPLY, Role.ANSWER)
        for row, cell in found.items():
            cell[:] = [inner if is_parsed and is_answer(inner := parsed(each)) else each for each in cell]
            cell[:] = [tidied(whole(value)) if is_answer(value) else value for value in cell]
            are_steps = may_be_steps and all(text(value) and "{" not in whole(value) for value in cell)
            if are_steps and self.upload.index.is_stepwise(self.ids[row]):
                cell[:] = [{"actions": whole(cell)}]
        return found

    @cached_property
    def filled(self) -> set[int]:
        """The rows that have text or an answer here."""
        said = ((row, value) for row, cell in self.values.items() for value in cell if not is_blank(value))
        return {row for row, value in said if text(value) or is_answer(value)}

    @cached_property
    def answers(self) -> dict[int, list[Any]]:
        """For the rows that hold an answer here, that of each reply."""
        found = {row: [self._answer(row, each) for each in self.values[row]] for row in sorted(self.filled)}
        return {row: answers for row, answers in found.items() if any(answers)}

    def _answer(self, row: int, value: object) -> object:
        answer = answer_in_text(text(value)) if text(value) else value
        is_found = isinstance(answer, dict) and answer is not value
        fits = is_answer(answer) or (is_found and any(level.resembles(answer) for level in self.levels(row)))
        return answer if fits else None

    @cached_property
    def passes(self) -> bool | None:
        """Whether it passes every level, as gold would. None where that must not be looked at."""
        if self.upload.sealed:
            return None
        rows = sorted(self.filled)[:: len(self.filled) // LEVELS_JUDGED + 1]
        tried = [(self.levels(row), self.answers.get(row, [None])[0]) for row in rows]
        passed = [any(_may_be_gold(answer, level) for level in levels) for levels, answer in tried if levels]
        return sum(passed) >= GOLD_SHARE * len(passed) > 0

    def has_prose(self, ending: str) -> bool:
        """Whether it has words, and perhaps an ending, as a reply with no answer would."""
        texts = (text(value) for cell in self.values.values() for value in cell)
        is_label = re.search(_LABEL, steps_of(self.path)[-1])
        return not is_label and any(re.search(rf"(?s)[^\W\d_] [^\W\d_]{{2}}{ending}", each) for each in texts)

    @property
    def is_bare(self) -> bool:
        return bool(self.answers) and not any(text(each) for row in self.answers for each in self.values[row])

    @property
    def has_outcomes(self) -> bool:
        """Episodes with an outcome are a run's: gold has none, and a reply beside them is their last turn."""
        rows = (row for row, answers in self.answers.items() if {*OUTCOME_KEYS} & {*(answers[0] or ())})
        return self.is_bare and any(level.stepwise for row in rows for level in self.levels(row))


def _may_be_gold(answer: object, level: Level) -> bool:
    """Some published answers fail their own level."""
    is_published = answer is not None and answer == parsed(level.record.get("answer"))
    return is_published or level.judge(answer).status in (Status.PASSED, Status.UNSCORABLE)


def lies_under(path: str, wanted: str | None) -> bool:
    return wanted is not None and steps_of(path)[: len(steps_of(wanted))] == steps_of(wanted)


def chosen_replies(columns: list[Column], wanted: str) -> list[Column]:
    """The replies at or under the path that the user has chosen. Raises `UnclearError`."""
    under = [column for column in columns if lies_under(column.path, wanted)]
    others = [each for each in columns if each.role is Role.REPLY and each.filled and each not in under]
    if others and (role_of(wanted) is Role.GOLD or (under[0].role is Role.ANSWER and under[0].passes)):
        raise UnclearError(f"{quoted(wanted)} holds the gold answers.", others)
    if exact := [column for column in under if column.path == wanted and column.answers]:
        named = (column for column in under if column.role is Role.REPLY)
        return exact + [column for column in named if not column.filled & exact[0].filled]
    for column in under:  # what the user calls a reply is one, whatever its name
        role = role_of(".".join(["reply", *steps_of(column.path)[len(steps_of(wanted)) :]]))
        is_inner = column.role is Role.ASIDE and column.path.endswith("answer") and under[0].filled
        column.role = column.role if is_inner or column.role is Role.ANSWER else role
    return find_replies(under) or under[:1]


def find_replies(columns: list[Column]) -> list[Column]:
    """The columns that together hold the replies, if any do. Raises `UnclearError`."""
    named = [column for column in columns if column.role is Role.REPLY]
    own = [column for column in columns if column.role is Role.ANSWER and column.filled]
    holders = [column for column in columns if column.role in (Role.REPLY, Role.UNKNOWN) and column.answers]
    episodes = [column for column in holders + own if column.has_outcomes]
    leaders = episodes + [each for each in holders if not any(each.filled & one.filled for one in episodes)]
    leaders = leaders or [column for column in named if column.filled] or own
    leaders.sort(key=lambda column: (column.is_bare, -len(column.filled)))
    chosen: list[Column] = []
    for column in dict.fromkeys(leaders + named + own):  # paths that are never filled in the same row are one
        if not (rival := next((other for other in chosen if other.filled & column.filled), None)):
            chosen.append(column)
        elif column in leaders and not _agree(rival, column):
            raise UnclearError("Several columns hold answers, and they differ.", leaders)
    if leaders and not episodes:
        _check_rivals(leaders[0], [column for column in columns if column not in chosen or not column.filled])
        _join_parts(leaders[0], columns)
    return chosen


def _join_parts(column: Column, columns: list[Column]) -> None:
    """In lists of mere texts where only the last ever has an answer, the others are hardly whole replies."""
    path, _, inner = column.path.rpartition("[]")
    lists = [answers for answers in column.answers.values() if answers[1:]]
    is_plain = not any(other.path.startswith(f"{path}[].") for other in columns if other is not column)
    if is_plain and len(lists) >= ROWS_FOR_A_PATTERN and not any(any(each[:-1]) for each in lists):
        if inner == ".text":
            for cell in column.values.values():
                cell[:] = [column.upload.shortened("".join(map(text, whole(cell))))]
        elif not column.upload.options.reply_column:
            reason = "Each list may be the parts of one reply. If so, join them. If they are repeats, say so."
            raise UnclearError(reason, [column])


def _agree(raw: Column, other: Column) -> bool:
    """A script's parsing of the replies may also have missed some."""
    is_part = all(raw.answers.get(row) == answers for row, answers in other.answers.items())
    is_parsing = is_part and other.is_bare and not raw.is_bare
    return raw.answers == other.answers or (is_parsing and raw.passes is False)


def _check_rivals(column: Column, others: list[Column]) -> None:
    """Raises `UnclearError` if the column may be the gold, or if another may be the replies after all."""
    others = [other for other in others if other.filled or other.cells.keys() & column.filled]
    others = [other for other in others if other.answers != column.answers or not column.answers]
    named = [other for other in others if other.role is Role.REPLY]
    # An 'answer' that does not pass is not the gold, so it may well be the model's.
    own = [other for other in others if other.role is Role.ANSWER and other.answers]
    rivals = [other for other in named if other.filled or column.role is not Role.REPLY]
    doubted = (Role.UNKNOWN, Role.ASIDE) if column.role is Role.ANSWER else (Role.UNKNOWN,)
    ending = r"[^.!]*[.!]" if column.role is Role.REPLY else ""
    unnamed = [other for other in others if other.role in doubted and column.path != "reply"]
    unnamed = [other for other in unnamed if not lies_under(other.path, column.path)]
    rivals += [other for other in unnamed if other.answers or other.has_prose(ending)]
    rivals += [other for other in unnamed if "error" in other.path and other.filled & column.filled]
    hidden = [other for other in others if other.role is Role.ASIDE and other.answers and other not in rivals]
    own += [other for other in hidden if re.search("model|predict|response", steps_of(other.path)[-1])]
    own = [other for other in own if not other.passes]
    if (rivals or own) and column.answers and column.passes is not False:
        reason = f"{column.path[:LONGEST_NAME]!r} may be the gold answers rather than a model’s."
    elif column.role is not Role.REPLY or not column.answers:
        reason = "More than one column may hold the replies."
        fuller = [other for other in named if len(other.filled) > 2 * len(column.answers) > 0]
        rivals = named if column.role is Role.ANSWER else fuller  # even blank: all requests may have failed
    else:
        return
    if rivals := rivals + own:
        raise UnclearError(reason, [column, *rivals])
