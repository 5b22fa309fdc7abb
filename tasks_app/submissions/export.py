"""An entry's results as one table: a row for each answer, with its level's facets and its reply."""

import io
import json
from collections.abc import Iterable
from importlib import import_module

import scoring
from scoring.core.values import Record, storable
from scoring.stats.effort import Effort, Price
from tasks_app.submissions.models import Result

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
    def __init__(self, results: Iterable[Result], price: Price | None) -> None:
        """The results need their `turns`."""
        self.rows = [_row(result, price) for result in results]
        tasks = dict.fromkeys(row["task"] for row in self.rows)
        facets = [_facet_column(facet) for task in tasks for facet in scoring.TASKS[task].facets]
        self.columns = COLUMNS | dict.fromkeys([*facets, *TEXTS], "string")

    def lines(self) -> list[list[object]]:
        """With a heading."""
        return [list(self.columns), *([row.get(name) for name in self.columns] for row in self.rows)]

    def parquet(self) -> bytes:
        pyarrow, parquet = map(import_module, ("pyarrow", "pyarrow.parquet"))  # slow, and seldom needed
        schema = pyarrow.schema([(name, pyarrow.type_for_alias(kind)) for name, kind in self.columns.items()])
        parquet.write_table(pyarrow.Table.from_pylist(self.rows, schema), file := io.BytesIO())
        return file.getvalue()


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
