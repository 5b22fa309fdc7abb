"""Finding the level that each row answers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from scoring.core.level import Level
from scoring.core.problems import InputError, Problem, collecting
from scoring.core.values import listed, printable, quoted
from scoring.core.verdict import InvalidAnswerError
from scoring.predictions import limits
from scoring.predictions.drafts import Draft
from scoring.predictions.files.document import Upload
from scoring.predictions.index import LONGEST_NAME
from scoring.predictions.positions import Positions
from scoring.predictions.reading import UnknownId
from scoring.predictions.rows import Prediction

SUGGESTIONS = 20  # each costs a pass over all ids
CLEAR_MAJORITY = 0.9


class Matcher:
    """Settles a row's task by its own word, the upload's, its id, its answer's shape or its neighbours."""

    def __init__(self, upload: Upload) -> None:
        self._upload, self._index, self._reading = upload, upload.index, upload.reading
        self._positions: dict[str, Positions] = {}
        task = upload.options.task
        self._default_task = self._known_task(task, None) if task else ""

    def match(self, drafts: Iterable[Draft]) -> list[Draft]:
        """The drafts that answer a level, with its task and id. Each other one becomes a problem."""
        problems, found = self._reading.problems, []
        for draft in drafts:
            if len(problems) >= limits.MAX_PROBLEMS:
                break
            with collecting(problems):
                self._match_alone(draft)
                found.append(draft)
        neighbours = _Neighbours(found)
        for draft in found:
            if not draft.row.task:
                with collecting(problems):
                    self._match_by_neighbours(draft, neighbours)
        return [draft for draft in found if draft.row.task]

    def _match_alone(self, draft: Draft) -> None:
        row = draft.row
        task = self._known_task(row.task, row) if row.task else self._default_task
        if draft.position:
            task = task or self._task_of_numbered(draft)
            if task not in self._positions:
                self._positions[task] = Positions(task, self._upload)
            draft.amend(task=task, id=self._positions[task].level_id(draft, draft.position))
            return
        candidates = self._index.levels(row.id)
        if not candidates or (task and task not in candidates):
            raise draft.problem(self._unknown_id(row, task, candidates))
        task = task or self._task_by_content(draft, candidates)
        if task and (task, candidates[task]) != draft.level:
            draft.amend(task=task, id=candidates[task])

    def _known_task(self, name: str, row: Prediction | None) -> str:
        if task := self._index.task(name):
            return task
        message = f"This edition has no task {quoted(name)}. It has {listed(self._index.data)}."
        raise InputError(Problem(message, row.file, row.line) if row else Problem(message))

    def _task_of_numbered(self, draft: Draft) -> str:
        tasks = self._index.tasks_named_in(draft.task_hint) or set(self._index.data)
        if len(tasks) != 1:
            raise draft.problem("The file numbers its rows and names no level. Say which task with 'task'.")
        return tasks.pop()

    def _unknown_id(self, row: Prediction, task: str, elsewhere: Mapping[str, str]) -> str:
        unknown = self._reading.unknown_ids
        nearest = self._index.nearest(row.id, task) if not elsewhere and len(unknown) < SUGGESTIONS else None
        unknown.append(UnknownId(printable(row.id[:LONGEST_NAME]), nearest, row.file, row.line))
        if elsewhere:
            return f"{quoted(row.id)} is a level of {listed(elsewhere)}, not of {task}."
        message = f"This edition has no {f'{task} ' if task else ''}level {quoted(row.id)}."
        return f"{message} The nearest id is {quoted(nearest)}." if nearest else message

    def _task_by_content(self, draft: Draft, candidates: Mapping[str, str]) -> str:
        fitting = list(candidates)
        if len(fitting) > 1 and not draft.from_tracker:  # a tracker never names the agents
            fitting = [task for task in fitting if _fits(self._index.data[task][candidates[task]], draft.row)]
        return fitting[0] if len(fitting) == 1 else ""

    def _task_in_name(self, draft: Draft, candidates: Mapping[str, str]) -> str | None:
        """The one that the row's sheet or file names, or the folder that is called after it."""
        if draft.episode:  # the harness names the folders of two agents like those of one
            return None
        folder, _, name = draft.row.file.replace("\\", "/").rpartition("/")
        hint = draft.task_hint.rpartition("/")[2]
        for place in (name.partition(" [")[2], hint, name, folder.rpartition("/")[2]):
            if named := self._index.tasks_named_in(place) & candidates.keys():
                return named.pop() if len(named) == 1 else None
        return None

    def _match_by_neighbours(self, draft: Draft, neighbours: "_Neighbours") -> None:
        candidates = self._index.levels(draft.row.id)
        task = neighbours.task_of(draft, candidates, self._task_in_name(draft, candidates))
        if task is None:
            raise draft.problem(
                f"{quoted(draft.row.id)} is a level of both {listed(candidates)}, and the answer does not "
                "show which is meant. Add 'task' to the line, or set 'task' for the whole upload."
            )
        draft.amend(task=task, id=candidates[task])


class _Neighbours:
    """The tasks of the rows that were clear by themselves."""

    def __init__(self, drafts: Iterable[Draft]) -> None:
        self._by_file: dict[str, Counter[str]] = defaultdict(Counter)
        self._overall: Counter[str] = Counter()
        self._logged: set[tuple[str, str]] = set()
        for draft in drafts:
            self._by_file[draft.row.file][draft.row.task] += 1
            self._overall[draft.row.task] += 1
            if draft.episode:
                self._logged.add(draft.level)

    def task_of(self, draft: Draft, candidates: Mapping[str, str], named: str | None) -> str | None:
        """The rest of the file decides. One with no clear row follows its name, or else the upload."""
        counts = self._by_file[draft.row.file]
        if not any(counts[task] for task in candidates):
            if named:
                return named
            counts = self._overall
        leader = max(candidates, key=counts.__getitem__)
        if counts[leader] >= CLEAR_MAJORITY * sum(counts[task] for task in candidates) > 0:
            return leader
        logged = (task for task in candidates if (task, candidates[task]) in self._logged)
        return next(logged, None) if draft.from_tracker else named  # the log will replace the row


def _fits(level: Level, row: Prediction) -> bool:
    try:
        return level.resembles(row.answer if row.reply is None else level.read_reply(row.reply))
    except InvalidAnswerError:
        return False
