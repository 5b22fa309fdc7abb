"""Records of any shape as drafts. The paths of their ids and replies are found for all of them at once."""

import json
import posixpath
from collections.abc import Iterator

from scoring.core.problems import InputError, Problem
from scoring.core.values import Record, listed, printable, quoted
from scoring.core.verdict import ReplyState
from scoring.predictions.general.columns import (
    OUTCOME_KEYS,
    Column,
    UnclearError,
    chosen_replies,
    find_replies,
    lies_under,
)
from scoring.predictions.general.ids import FILE_NAME, PLACE, Numbered, Rows, find_ids
from scoring.predictions.general.leaves import ANSWER_KEYS, Facts, Leaf, is_answer, leaves_of, nested
from scoring.predictions.names import LONGEST_NAME, Role, request_id, role_of, without_repeat
from scoring.predictions.records import (
    BadFileError,
    BadRecordError,
    Draft,
    Item,
    Upload,
    count,
    dig,
    flag,
    has_failed,
    is_blank,
    replied,
    text,
)
from scoring.predictions.shelf import length_of, whole
from scoring.predictions.tools import READ_KEYS, is_played, is_run_line, played_content, provenance
from scoring.registry import task_of_record

CELL_CHARACTERS = 32_767
SAMPLE_ROWS, SAMPLE_PATHS, SAMPLE_CHARACTERS = 3, 60, 80
CELLS_CUT = "a cell keeps only 32,767 characters, so long replies lost their ends. Use TSV or JSON."
ANSWER_KEY = "These are the dataset’s own records, that is, the answer key. Upload your model’s replies."


class Table:
    def __init__(self, name: str, upload: Upload) -> None:
        self.name, self._upload, self._index = name, upload, upload.index
        self._rows: Rows = []
        self._numbered: dict[tuple[str, ...], Numbered] = {}
        self._columns: list[Column] = []
        self._is_tools, self.id_path, self.ids = False, "", list[str]()

    @property
    def reply_path(self) -> str:
        return " and ".join(column.path for column in self._columns if column.filled)

    @property
    def is_aside(self) -> bool:
        """Whether both its content and a name, its own or its folder's, suggest gold or prompts."""
        *folders, name = self.name.replace("\\", "/").split("/")
        names = [name.partition(" [")[2] or name, *(folders[-1:] if self._index.level_in_name(name) else ())]
        columns = [column for column in self._columns if column.answers]
        roles = {*map(role_of, names), *(column.role for column in columns if column.is_bare)}
        is_varied = len({str(answers) for column in columns for answers in column.answers.values()}) > 1
        if roles & {Role.GOLD, Role.ASIDE, Role.ANSWER} and columns and columns[0].passes:
            return True
        is_text = bool(self._rows) and self._rows[0][0].document.container == "text"
        is_bystander = is_text or not self._columns or "[" in name or Role.GOLD in roles
        return bool(self._rows) and is_bystander and not is_varied and bool(roles & {Role.GOLD, Role.ASIDE})

    def add(self, item: Item, *, is_tools: bool) -> None:
        """In a known tool's file, a record with no reply is a failed request, even if all are."""
        self._is_tools |= is_tools
        record = nested(item.raw) if any("." in key for key in item.raw) else item.raw
        item = item if record is item.raw else item.holding(record)
        if stray := [key for key in item.fields if key.startswith(("final_state_", "final_state/"))]:
            raise BadRecordError(f"{quoted(stray[0])} is part of a flattened final_state. Keep that whole.")
        keys = [key for key in record if key in READ_KEYS] if is_run_line(item) else record
        leaves = [leaf for key in keys for leaf in leaves_of(record[key], key)]
        record, *values = self._upload.shortened([record, *(leaf.value for leaf in leaves)])
        leaves = [leaf.holding(value) for leaf, value in zip(leaves, values, strict=True)]
        self._rows.append((item.holding(record), leaves))

    def drafts(self, problems: list[Problem]) -> list[Draft]:
        """Raises `BadFileError` if nothing looks like answers, and `InputError` if the user must choose."""
        try:
            self.id_path, found = find_ids(self._rows, self._upload)
        except UnclearError as error:
            raise self._ask("id_column", *error.args) from None
        ids, drafts = self.ids, list[Draft]()
        has_ids = any(map(text, found.values()))
        for number, (item, leaves) in enumerate(self._rows):
            ids.append("")
            with item.collecting(problems):
                ids[-1] = self._id(item, leaves, found.get(number), has_ids=has_ids)
        columns = self._columns = self._replies(ids) if any(ids) else []
        for number, (item, _) in enumerate(self._rows):
            with item.collecting(problems):
                drafts += self._row_drafts(number, ids[number], columns) if ids[number] else ()
        for numbered in self._numbered.values():
            numbered.check_shift(drafts)
        return drafts

    def _id(self, item: Item, leaves: list[Leaf], given: object, *, has_ids: bool) -> str:
        """The row's id, as a `request_id` where the record or the upload shows its task."""
        index, task = self._index, self._index.task(self._task(item) or self._upload.options.task or "")
        if has_ids and not text(given):
            raise BadRecordError(f"{quoted(self.id_path)} must be a level’s id, not {quoted(given)}.")
        tasks = index.levels(text(given)) if has_ids else index.data
        if len(tasks) > 1 and not self._task(item):
            labels = [leaf.value for leaf in leaves if 0 < len(text(leaf.value)) < LONGEST_NAME]
            if not has_ids:
                labels += [posixpath.basename(item.path), text(item.document.header.get("task"))]
            elif self.id_path == FILE_NAME:  # a folder called after a task outweighs one odd answer's shape
                labels += filter(index.task, item.path.split("/")[-3:-1])
            named = {name for label in labels for name in index.tasks_named_in(label) if name in tasks}
            task = task or (named.pop() if len(named) == 1 else None)
        if has_ids:
            name, levels = text(given), index.levels(text(given))
            if task and task in levels and len(levels) > 1:
                return request_id(task, levels[task], without_repeat(name)[1] or 1)
            return name
        key = (task,) if task else tuple(index.data)
        if key not in self._numbered:
            self._numbered[key] = Numbered([*key], self._upload, by_place=self.id_path == PLACE)
        if level_id := self._numbered[key].level_id(item, leaves, count(given)):
            return level_id
        raise self._upload.ask("task", "The rows are numbered, and name no level.", self.name, [*index.data])

    def _task(self, item: Item) -> str:
        """Other tools call anything a task, so an unknown one is an error only in our own format."""
        names = item.get("task"), item.get("env"), item.document.header.get("task")
        given = [text(name).strip() for name in names]
        is_own = item.fields.keys() <= READ_KEYS and not (is_blank(given[0]) or self._index.knows(given[0]))
        return next(filter(None, map(self._index.task, given)), given[0] if is_own else "")

    def _replies(self, ids: list[str]) -> list[Column]:
        columns: dict[str, Column] = {}
        for number, (item, leaves) in enumerate(self._rows):
            leaves.extend(self._spread_answer(item, ids[number]))
            for leaf in leaves:
                if leaf.path not in columns:
                    columns[leaf.path] = Column(leaf.path, ids, self._upload)
                columns[leaf.path].cells.setdefault(number, []).append(leaf)
        first, every, wanted = self._rows[0][0], [*columns.values()], self._upload.options.reply_column
        has_replies = first.has("actions") or any(each.role is Role.REPLY and each.filled for each in every)
        is_key = not has_replies and (task_of_record(first.raw) or any("golden" in path for path in columns))
        is_chosen = any(lies_under(path, wanted) for path in columns)
        self._upload.options_used.update(["reply_column"] if is_chosen else [])
        try:
            chosen = chosen_replies(every, wanted) if wanted and is_chosen else find_replies(every)
        except UnclearError as error:
            reason, chosen = error.args
            if not (is_key and chosen[0].role is Role.ANSWER):
                raise self._ask("reply_column", reason, [each.path for each in chosen]) from None
        if is_key and all(role_of(column.path) in (Role.ANSWER, Role.GOLD) for column in chosen[:1]):
            raise BadFileError(ANSWER_KEY)
        if (bare := columns.get("answer")) and not (bare.filled or wanted):  # none has a task's form
            chosen += [] if any(column.filled & bare.cells.keys() for column in chosen) else [bare]
        holders = [each.path for each in every if each.answers and each.role in (Role.ASIDE, Role.GOLD)]
        failures = (has_failed(Facts(leaves, leaves[0]).values, "") for _, leaves in self._rows if leaves)
        if chosen or self._is_tools or all(failures):
            return chosen
        reason = "No column is plainly the replies."
        if first.document.bundled and not holders:
            raise BadFileError(reason)
        raise self._ask("reply_column", reason, holders or [*columns])

    def _spread_answer(self, item: Item, level_id: str) -> Iterator[Leaf]:
        """An answer whose members are the record's own, such as `actions` and `success`."""
        if keys := [key for key in sorted(ANSWER_KEYS) if not is_blank(item.get(key))]:
            keys += OUTCOME_KEYS if self._index.is_stepwise(level_id) else ()
            yield Leaf("{" + keys[0] + "}", (), {key: item.get(key) for key in keys})

    def _row_drafts(self, number: int, level_id: str, columns: list[Column]) -> Iterator[Draft]:
        item, leaves = self._rows[number]
        present = [column for column in columns if number in column.cells]
        column = max(present, key=lambda each: (number in each.filled, len(each.path)), default=None)
        cell, values = (column.cells[number], column.values[number]) if column else ([Leaf("", (), {})], [{}])
        is_answers = column and role_of(column.path) is Role.ANSWER
        first = count(item.get("repeat"), item.get("epoch"))  # many count from 0
        for repeat, (leaf, value) in enumerate(
            zip(cell, values, strict=False), 1 if first is None else first
        ):
            facts = Facts(leaves, leaf)
            is_bare = is_answers or (column and isinstance(value, dict) and column.is_bare)
            content = self._content(item, facts, value, is_bare=bool(is_bare)) | provenance(item)
            if is_played(item) and self._index.is_stepwise(level_id):
                content |= played_content(item, content["state"])
            is_null = is_blank(value) and (value != "" or "JSON" not in item.document.container)
            yield Draft(
                item.row(level_id, task=self._task(item), repeat=repeat, **content),
                model=facts.model or text(item.document.header.get("model")).strip(),
                owner_folder="" if facts.model else self._owner(item),
                stamp=f"{facts.response_id}/{repeat}" if facts.response_id not in ("", level_id) else "",
                blank=is_null and not facts.ending and not item.has("state"),
            )

    def _owner(self, item: Item) -> str:
        """Tools write each model to a folder of its own, and people each to a list under its name."""
        keys = item.path.partition(" [")[2][:-1] if item.document.container == "JSON" else ""
        return posixpath.dirname(item.path) if self._is_tools else keys.replace(".", "/")

    def _content(self, item: Item, facts: Facts, value: object, *, is_bare: bool) -> Record:
        stated = ReplyState.__members__.get(text(item.get("state")).strip().upper())
        content = facts.content(text(value))
        is_junk = is_bare and not text(value) and not is_blank(value)
        if is_answer(value) or (is_junk and content["state"] is not ReplyState.ERROR):
            bare = {"reply": None, "answer": whole(value), "claimed": flag(dig(value, "success"))}
            return content | bare | {"state": stated or ReplyState.COMPLETE}
        if not (isinstance(value, str | dict) or is_blank(value) or value == []):
            raise BadRecordError(f"The reply must be text, or a list of repeats, not {quoted(value)}.")
        if isinstance(value, dict) and content["state"] is ReplyState.COMPLETE and not facts.ending:
            stated = stated or ReplyState.ERROR
            if not self._is_tools:
                item.warn("some records have no reply, and count as failed requests.")
        elif item.document.container == "xlsx" and length_of(text(value)) == CELL_CHARACTERS:
            stated = ReplyState.TRUNCATED
            item.warn(CELLS_CUT)
        if stated is ReplyState.ERROR:
            return content | replied(text(value), failed=True)
        return content | ({"reply": text(value), "state": stated} if stated else {})

    def _ask(self, option: str, reason: str, paths: list[str]) -> InputError:
        samples: dict[str, list[str]] = {path: [] for path in paths[:SAMPLE_PATHS]}
        for path, _, value, _ in (leaf for _, leaves in self._rows for leaf in leaves):
            if path in samples and len(samples[path]) < SAMPLE_ROWS and not is_blank(value):
                line = printable(" ".join((text(value) or json.dumps(value)).split()))
                half = SAMPLE_CHARACTERS // 2  # the end has the answer
                samples[path].append(line if len(line) <= 2 * half else f"{line[:half]}…{line[-half:]}")
        firsts = {path[:LONGEST_NAME]: cells[0] if cells else "empty" for path, cells in samples.items()}
        shown = listed([f"{path!r} ({first})" for path, first in firsts.items()][:8])
        return self._upload.ask(option, f"{reason} There is {shown}.", self.name, samples)
