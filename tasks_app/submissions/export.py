"""An entry's results as one table: a row for each answer, with its level's facets and its reply."""

import json
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import islice
from typing import IO

import scoring
from scoring.core.values import Record, storable
from scoring.reports.escaping import as_csv
from scoring.stats.effort import Effort, Price
from tasks_app.submissions.models import Result
from tasks_app.submissions.models.results import ResultQuerySet

COLUMNS = {
    **{"task": "string", "id": "string", "repeat": "int64", "state": "string", "status": "string"},
    **{"score": "double", "evidence": "string", "rules_version": "int64", "reason": "string"},
    **{"ranked": "bool", "efficiency": "double"},
    **dict.fromkeys(Effort._fields, "int64"),
    **{"cost": "double"},
}
"""With their types in Parquet. The facets follow, and then `TEXTS`."""
TEXTS = ("reply", "answer")


class ResultTable:
    """It is written in batches, so that long replies are never all held."""

    def __init__(self, results: ResultQuerySet, tasks: Iterable[str], price: Price | None) -> None:
        self._results, self._price = results, price
        facets = [_facet_column(facet) for task in tasks for facet in scoring.TASKS[task].facets]
        self.columns = COLUMNS | dict.fromkeys([*facets, *TEXTS], "string")

    def write_csv(self, file: IO[bytes]) -> None:
        file.write(as_csv([list(self.columns)]).encode())
        for rows in self._batches():
            file.write(as_csv([row.get(name) for name in self.columns] for row in rows).encode())

    def write_parquet(self, file: IO[bytes]) -> None:
        pyarrow, parquet = map(import_module, ("pyarrow", "pyarrow.parquet"))  # slow, and seldom needed
        schema = pyarrow.schema([(name, pyarrow.type_for_alias(kind)) for name, kind in self.columns.items()])
        with parquet.ParquetWriter(file, schema) as writer:
            for rows in self._batches():
                writer.write_table(pyarrow.Table.from_pylist(rows, schema))

    def _batches(self) -> Iterator[list[Record]]:
        size = self._results.batch_size()
        results = self._results.with_turns().defer("prediction__reasoning").iterator(chunk_size=size)
        while rows := [_row(result, self._price) for result in islice(results, size)]:
            yield rows


def _facet_column(facet: str) -> str:
    return f"level_{facet}" if facet in (*COLUMNS, *TEXTS) else facet


def _row(result: Result, price: Price | None) -> Record:
    prediction, level, effort = result.prediction, result.prediction.level, result.effort
    return {
        "task": prediction.run.level_set.task_name,
        "id": level.slug,
        "repeat": prediction.repeat,
        "state": prediction.state,
        **{
            name: getattr(result, name) for name in ("status", "score", "evidence", "rules_version", "reason")
        },
        "ranked": not level.unranked_reason,
        "efficiency": result.efficiency,
        **effort._asdict(),
        "cost": effort.cost(price),
        **{_facet_column(facet): value for facet, value in level.facets.items()},
        "reply": storable(prediction.reply),
        "answer": None if prediction.answer is None else json.dumps(prediction.answer),
    }
