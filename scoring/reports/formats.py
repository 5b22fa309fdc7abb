"""A table for a paper as LaTeX, Markdown and CSV, with its BibTeX and methods. `link` is its frozen copy."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from scoring.reports import citing
from scoring.reports.escaping import as_csv, latex, markdown
from scoring.reports.table import Cell, Column, PaperTable, Row, caption, groups
from scoring.stats.effort import dollars

RATE_FIELDS = {"pass_rate": "value", "low": "low", "high": "high"}
TASK_FIELDS = ("coverage", "partial", "evidence", "caveats", "rules_version")
PROVENANCE = ("edition", "version", "subset", "digest", "source", "verified", "licence", "citation")


def cell_parts(row: Row, column: Column) -> list[str]:
    """A cell's figure, then its small print."""
    if (cell := row["cells"].get(column["key"])) is None:
        return ["–"]
    if (value := cell["value"]) is None:
        return ["not judged"]
    match column["kind"]:
        case "cost":
            return [dollars(value)]
        case "efficiency":
            return [f"{value:.2f}"]
        case "count":
            return [f"{value:,.0f}" if value >= 100 else f"{value:.1f}"]
    return [_points(value), *_small_print(cell)]


def _small_print(cell: Cell) -> Iterator[str]:
    if "low" in cell:
        yield f"({_points(cell['low'])}–{_points(cell['high'])})"
    if "efficiency" in cell:
        yield f"SE {cell['efficiency']:.2f}"
    notes = [label for label, _ in cell.get("caveats", [])] + ([cell["remark"]] if "remark" in cell else [])
    if cell.get("coverage", 1) < 1 or cell.get("partial"):
        notes.append(f"{math.floor(cell['coverage'] * 100 + 1e-9)}% covered")
    if notes:
        yield ", ".join(notes)


def as_latex(table: PaperTable, link: str = "") -> str:
    """It is shrunk to the page's width if need be, and never enlarged."""
    heads = _heads(table)
    lines = [
        r"% Needs \usepackage{booktabs,graphicx,url}",
        r"\begin{table*}",
        r"\centering",
        rf"\caption{{{latex(caption(table))}" + (rf" Frozen at \protect\url{{{link}}}.}}" if link else "}"),
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{l{'c' * len(table['columns'])}}}",
        r"\toprule",
        " & ".join(map(latex, heads)) + r" \\",
    ]
    for group, rows in groups(table):
        lines += [r"\midrule", rf"\multicolumn{{{len(heads)}}}{{l}}{{\emph{{{latex(group)}}}}} \\"]
        for row in rows:
            cells = [_latex_cell(cell_parts(row, column)) for column in table["columns"]]
            lines.append(" & ".join([latex(_name(row, table)), *cells]) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}}", r"\end{table*}", ""])


def as_markdown(table: PaperTable, link: str = "") -> str:
    heads = _heads(table)
    lines = [list(map(markdown, heads)), [":--", *["--:"] * (len(heads) - 1)]]
    for group, rows in groups(table):
        lines.append([f"*{markdown(group)}*", *[""] * (len(heads) - 1)])
        for row in rows:
            cells = [" ".join(cell_parts(row, column)).replace("$", r"\$") for column in table["columns"]]
            lines.append([markdown(_name(row, table)), *cells])
    body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"{body}\n{markdown(caption(table))}{f' Frozen at <{link}>.' if link else ''}\n"


def as_spreadsheet(table: PaperTable, link: str = "") -> str:
    """Rates run from 0 to 1, unrounded. A table of two editions gives both in each column of provenance."""
    fields = [
        (name, column["key"], field) for column in table["columns"] for name, field in _fields(column, table)
    ]
    sources: list[Mapping[str, object]] = list(table["sources"])
    provenance = [
        "; ".join("" if source[name] is None else str(source[name]) for source in sources)
        for name in PROVENANCE
    ]
    lines: list[list[object]] = [
        ["model", "uploader", "group", *(name for name, _, _ in fields), *PROVENANCE, "frozen_at"]
    ]
    for row in table["rows"]:
        cells: dict[str, Mapping[str, object]] = {
            key: {**cell, "caveats": " ".join(reason for _, reason in cell.get("caveats", []))}
            for key, cell in row["cells"].items()
            if cell["value"] is not None
        }
        figures = [cells.get(key, {}).get(field) for _, key, field in fields]
        lines.append([row["model"], row["uploader"], row["group"], *figures, *provenance, link])
    return as_csv(lines)


def _fields(column: Column, table: PaperTable) -> list[tuple[str, str]]:
    """The name of each of a column's CSV columns, with the field of its cells that it holds."""
    key, kind = column["key"], column["kind"]
    if kind not in ("task", "category", "headline"):
        return [(key, "value")]
    fields = RATE_FIELDS | {field: field for field in TASK_FIELDS if kind == "task"}
    if any("efficiency" in row["cells"].get(key, {}) for row in table["rows"]):
        fields["step_efficiency"] = "efficiency"
    prefix = "mean" if kind == "headline" and len(table["sources"]) == 1 else key
    return [(f"{prefix}_{name}", field) for name, field in fields.items()]


def as_bibtex(table: PaperTable, link: str = "") -> str:
    return citing.bibtex(table["sources"], table.get("site", ""))


def as_methods(table: PaperTable, link: str = "") -> str:
    return "\n".join(f"{paragraph}\n" for row in table["rows"] for paragraph in row.get("methods", []))


class Format(NamedTuple):
    title: str
    content_type: str
    write: Callable[[PaperTable, str], str]


FORMATS = {
    "tex": Format("LaTeX", "application/x-tex", as_latex),
    "md": Format("Markdown", "text/markdown", as_markdown),
    "csv": Format("CSV", "text/csv", as_spreadsheet),
    "bib": Format("BibTeX", "application/x-bibtex", as_bibtex),
    "txt": Format("Methods", "text/plain", as_methods),
}
"""By the suffix of their files."""


def _heads(table: PaperTable) -> list[str]:
    sized = ((column["title"], column["levels"]) for column in table["columns"])
    return ["Model", *(title if levels is None else f"{title} (n={levels})" for title, levels in sized)]


def _name(row: Row, table: PaperTable) -> str:
    """The uploader is named only where that tells two rows apart."""
    if row.get("baseline"):
        return f"{row['model']} (built-in baseline)"
    uploaders = {other["uploader"] for other in table["rows"] if other["model"] == row["model"]} - {""}
    return f"{row['model']} ({row['uploader']})" if len(uploaders) > 1 and row["uploader"] else row["model"]


def _points(rate: float) -> str:
    return f"{rate * 100:.1f}"


def _latex_cell(parts: list[str]) -> str:
    rate, *small_print = map(latex, parts)
    stack = r"\\".join([rate, *(rf"\scriptsize {part}" for part in small_print)])
    return rf"\begin{{tabular}}[t]{{@{{}}c@{{}}}}{stack}\end{{tabular}}" if small_print else rate
