from typing import Any

from django.db import migrations, models

SOURCE = ("edition", "title", "version", "digest", "source", "verified", "licence", "citation", "subset")


def key_cells_by_column(apps: Any, schema_editor: object) -> None:
    for frozen in apps.get_model("insights", "FrozenTable").objects.select_related("version__edition"):
        old, headline = frozen.figures, f"{frozen.figures['edition']}_headline"
        cells = [cell for row in old["rows"] for cell in row["cells"] if cell]
        frozen.figures = {
            "sources": [
                {name: old[name] for name in SOURCE} | {"benchmark": frozen.version.edition.benchmark_slug}
            ],
            "columns": [
                *(
                    {"key": each["task"], "title": each["title"], "kind": "task", "levels": each["levels"]}
                    for each in old["columns"]
                ),
                {"key": headline, "title": old["figure"], "kind": "headline", "levels": None},
            ],
            "notes": [old["method"]],
            "rules": sorted({f"{cell['task']} {cell['rules_version']}" for cell in cells}),
            "rows": [new_row(row, headline) for row in old["rows"]],
        }
        frozen.save(update_fields=["figures"])


def new_row(row: dict[str, Any], headline: str) -> dict[str, Any]:
    mean, cells = row.pop("mean"), {cell.pop("task"): cell for cell in row["cells"] if cell}
    for cell in cells.values():
        rate = cell.pop("pass_rate")
        cell["value"] = rate if cell.pop("judged") else None
    submissions = list(dict.fromkeys(cell["submission"] for cell in cells.values()))
    if mean is not None:
        cells[headline] = {"value": mean}
    return row | {"submissions": submissions, "cells": cells}


class Migration(migrations.Migration):
    dependencies = [("insights", "0002_caveats")]

    operations = [
        migrations.AddField(
            model_name="frozentable",
            name="anonymous",
            field=models.BooleanField(default=False, help_text="For reviewers: it may hold private entries."),
        ),
        migrations.RunPython(key_cells_by_column),
    ]
