"""A table that was saved as one JSON object, as pandas and Hugging Face's datasets write it."""

from collections.abc import Iterator

from scoring.core.values import Record
from scoring.predictions.columns import CONTENT_KEYS, ID_KEYS, column_key
from scoring.predictions.files.document import BadFileError
from scoring.predictions.index import LevelIndex


def frame_records(frame: Record, index: LevelIndex) -> Iterator[Record]:
    """Its rows, be it rows by number, columns as lists or columns by row label. Other objects give none."""
    parts = list(frame.values())
    if all(map(str.isdigit, frame)) and all(isinstance(part, dict) for part in parts):
        yield from parts
    elif all(isinstance(part, list) for part in parts):
        if any(column_key(name) in ID_KEYS and any(map(index.knows, frame[name])) for name in frame):
            if len(set(map(len, parts))) > 1:
                raise BadFileError("The columns differ in length, so ids and replies cannot be paired.")
            yield from (dict(zip(frame, cells, strict=True)) for cells in zip(*parts, strict=True))
    elif all(isinstance(part, dict) and part.keys() == parts[0].keys() for part in parts):
        yield from _labelled(frame, list(parts[0]), index)


def split_record(header: Record, number: int, cells: object) -> object:
    """A row that is a list, under the names in a `columns` beside it."""
    columns, labels = header.get("columns"), header.get("index")
    if not isinstance(cells, list) or not isinstance(columns, list) or len(cells) != len(columns):
        return cells
    label = {"index": labels[number]} if isinstance(labels, list) and number < len(labels) else {}
    return label | dict(zip(map(str, columns), cells, strict=True))


def _labelled(frame: Record, labels: list[str], index: LevelIndex) -> Iterator[Record]:
    has_content = any(column_key(name) in CONTENT_KEYS for name in frame)
    if all(map(str.isdigit, labels)) or (has_content and any(map(index.knows, labels))):
        for label in labels:
            yield {"index": label} | {name: column[label] for name, column in frame.items()}
