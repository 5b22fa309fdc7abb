"""What every board's export has: where its levels came from, and a flat form for CSV."""

from collections.abc import Iterator, Mapping
from typing import Any, TypedDict

from tasks_app.catalog.models import EditionVersion, LevelSet

PAIRS = {"rank": ("best", "worst"), "interval": ("low", "high"), "mean_score_interval": ("low", "high")}


class Provenance(TypedDict):
    edition: str
    version: int
    subset: str | None
    task: str
    source: str
    verified: bool
    licence: str
    citation: str


def provenance(version: EditionVersion, level_set: LevelSet) -> Provenance:
    benchmark = version.edition.benchmark
    return Provenance(
        edition=version.edition.slug,
        version=version.number,
        subset=version.subset.key if version.subset else None,
        task=level_set.task_name,
        source=level_set.source,
        verified=level_set.verified,
        licence=benchmark.licence,
        citation=benchmark.citation,
    )


def csv_rows(board: Mapping[str, Any]) -> Iterator[list[object]]:
    """The header, then a row for each of the board's `entries`."""
    origin = {key: board[key] for key in Provenance.__annotations__}
    rows = [_flat(entry, board.get("split_by", "")) for entry in board["entries"]]
    columns = [*dict.fromkeys(["model", *(name for row in rows for name in row)]), *origin]
    yield [*columns]
    yield from ([(row | origin).get(name) for name in columns] for row in rows)


def _flat(entry: Mapping[str, Any], facet: str) -> dict[str, object]:
    cells: dict[str, object] = {}
    for name, value in entry.items():
        if name in PAIRS:
            cells |= {f"{name}_{end}": value and value[index] for index, end in enumerate(PAIRS[name])}
        elif isinstance(value, list):
            cells[name] = " ".join(value)
        elif not isinstance(value, dict):
            cells[name] = value
    for value, split in entry.get("splits", {}).items():
        cells[f"pass_rate_{facet}_{value}"] = split["passed"] / split["total"]
    return cells
