"""From files to checked rows. A file with any problem gives no rows, and every problem is named."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from scoring.predictions.matching import Levels, Matcher, number_repeats
from scoring.predictions.native import read_row
from scoring.predictions.rows import Prediction
from scoring.problems import InputError, Problem, collecting
from scoring.sources.tree import SourceFile
from scoring.text import decode, numbered_lines, parse_json

MAX_ROWS = 250_000
MAX_PROBLEMS = 5_000

WANTED = 'Upload JSON Lines: one object a line, such as {"id": "lamp-000", "reply": "..."}.'
PACKED = {b"PK\x03\x04": "a zip or a spreadsheet", b"\x1f\x8b": "gzipped", b"\x80": "a pickle"}


def read_predictions(
    paths: Iterable[str | os.PathLike[str]], data: Levels, task: str | None = None
) -> list[Prediction]:
    """The rows of prediction files, each matched with a level of `data`. Raises `InputError`.

    `task` settles the task of rows that do not name their own.
    """
    return read_files([_on_disk(Path(path)) for path in paths], data, task)


def read_files(files: Iterable[SourceFile], data: Levels, task: str | None = None) -> list[Prediction]:
    matcher = Matcher(data, task)
    rows: list[Prediction] = []
    problems: list[Problem] = []
    for file, number, line in _lines(files, problems):
        with collecting(problems):
            rows.append(matcher.match(read_row(parse_json(line, file, number), file, number)))
        if len(rows) > MAX_ROWS:
            raise InputError(Problem(f"An upload may hold at most {MAX_ROWS:,} answers.", file, number))
        if len(problems) >= MAX_PROBLEMS:
            raise InputError(*problems, Problem(f"Checking stopped at {MAX_PROBLEMS:,} problems.", file))
    if problems:
        raise InputError(*problems)
    return number_repeats(rows)


def _on_disk(path: Path) -> SourceFile:
    return SourceFile(str(path), lambda: path.open("rb"))


def _lines(files: Iterable[SourceFile], problems: list[Problem]) -> Iterator[tuple[str, int, str]]:
    for file in files:
        with collecting(problems):
            for number, line in numbered_lines(_json_lines_text(file)):
                yield file.name, number, line


def _json_lines_text(file: SourceFile) -> str:
    """One problem for a file of another kind, rather than one for each of its lines."""
    content = file.read()
    for magic, kind in PACKED.items():
        if content.startswith(magic):
            raise InputError(Problem(f"The file is {kind}. {WANTED}", file.name))
    text = decode(content, file.name)
    first = next(numbered_lines(text), None)
    if first is None:
        raise InputError(Problem("The file is empty.", file.name))
    if first[1] in ("[", "{") or first[1].startswith("[{") or "{" not in text:
        raise InputError(Problem(f"The file is not JSON Lines. {WANTED}", file.name, first[0]))
    return text
