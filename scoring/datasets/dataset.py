"""Levels by task and id, with what is known of where they came from."""

import hashlib
import json
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping

from scoring.core.level import Level, MediaFile
from scoring.core.problems import InputError, Problem
from scoring.core.task import Task
from scoring.core.values import Record, counted, quoted
from scoring.datasets.tree import SourceFile, Tree

LEVEL_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}")  # ids appear in addresses and file names
MAX_PROBLEMS_SHOWN = 20


class Dataset(dict[str, dict[str, Level]]):
    """`data[task][id]` is a level. Levels keep the order of their source."""

    def __init__(self, tree: Tree | None = None) -> None:
        self.tree = tree or {}
        self.notes: list[str] = []
        """Sentences on what the source held that was skipped, or lacked."""
        self.problems: list[Problem] = []
        """The records that could not be read. They are not among the levels, so no rate counts them."""
        self.lfs_pointers: list[str] = []
        """The files of which the source has only a Git LFS pointer. They are not in `tree`."""
        self._in_scenes: dict[str, Callable[..., Level] | None] = {}
        self._files: dict[tuple[str, str], tuple[str, str]] = {}

    def add(
        self, task: Task, record: Record, file: str, line: int | None = None, *, folder: str | None = None
    ) -> Level:
        """Read a record found in a file. Its media paths start from `folder`, by default the file's own."""
        try:
            level = task.read(record)
            level.page.facts(), level.facets(), level.media()  # whatever a page will ask of it
        except KeyError as error:
            raise InputError(Problem(f"This {task.name} record lacks {error}.", file, line)) from error
        except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError) as error:
            raise InputError(Problem(f"This {task.name} record is bad: {error}.", file, line)) from error
        if not LEVEL_ID.fullmatch(level.id):
            message = f"The id {quoted(level.id)} should be letters, digits, '.', '_' and '-', at most 100."
            raise InputError(Problem(message, file, line))
        if earlier := self._files.get((task.name, level.id)):
            message = f"The {task.name} level {level.id} was already read from {earlier[0]}."
            raise InputError(Problem(message, file, line))
        self.setdefault(task.name, {})[level.id] = level
        self._files[task.name, level.id] = file, posixpath.dirname(file) if folder is None else folder
        self._in_scenes[task.name] = task.in_scenes
        found = {media.name: self.find_media(level, media) for media in level.media()}
        level.files = {name: file.read for name, file in found.items() if file}
        return level

    def warnings(self) -> list[str]:
        """Sentences on the records and files that are missing although the source seems to have them."""
        lines = [f"Left out, and not ranked: {problem}" for problem in self.problems[:MAX_PROBLEMS_SHOWN]]
        if rest := self.problems[MAX_PROBLEMS_SHOWN:]:
            lines.append(f"Left out, and not ranked: {counted(len(rest), 'more bad record')}.")
        if self.lfs_pointers:
            lines.append(
                f"Git LFS pointers stand in place of {counted(len(self.lfs_pointers), 'file')}, such as "
                f"{self.lfs_pointers[0]}, so they count as missing. Run `git lfs pull` in the clone."
            )
        return lines

    def configure(self, scenes: Mapping[str, Record] | None, reach: float = 1.0) -> None:
        """Give every level that needs them these scenes and this reach."""
        for task, levels in self.items():
            if in_scenes := self._in_scenes[task]:
                levels.update({name: in_scenes(level, scenes, reach) for name, level in levels.items()})

    def find_media(self, level: Level, media: MediaFile) -> SourceFile | None:
        """Only files of the source itself are found, wherever a record's path points."""
        _, folder = self._files[level.task, level.id]
        return self.tree.get(posixpath.normpath(posixpath.join(folder, media.path.replace("\\", "/"))))


def levels_digest(levels: Iterable[Level]) -> str:
    """What tells one version of a task's levels from another, on a site and in a run's settings alike."""
    digest = hashlib.sha256()
    for level in levels:
        digest.update(json.dumps([level.record, level.unranked_reason is None], sort_keys=True).encode())
    return digest.hexdigest()
