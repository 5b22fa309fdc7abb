"""A paper's table as LaTeX, Markdown or CSV. Names come from users, so each format escapes them."""

import re
from collections.abc import Iterator, Mapping

from tasks_app.common.formatting import coverage
from tasks_app.insights.paper.table import Cell, PaperRow, PaperTable, caption, groups

CELL_FIELDS = ("pass_rate", "low", "high", "coverage", "partial", "evidence", "caveats", "rules_version")
PROVENANCE = ("edition", "version", "subset", "digest", "source", "verified", "licence", "citation")

_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # or the line break before would read them
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "–": "--",
        "’": "'",
        "“": "``",
        "”": "''",
    }
)
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)


def cell_parts(cell: Cell | None) -> list[str]:
    """The rate, then its small print."""
    if not cell or not cell["judged"]:
        return ["not judged" if cell else "–"]
    parts = [_points(cell["pass_rate"]), f"({_points(cell['low'])}–{_points(cell['high'])})"]
    if notes := [label for label, _ in cell["caveats"]] + _coverage_note(cell):
        parts.append(", ".join(notes))
    return parts


def _coverage_note(cell: Cell) -> list[str]:
    return [f"{coverage(cell['coverage'])} covered"] if cell["coverage"] < 1 or cell["partial"] else []


def mean_text(row: PaperRow) -> str:
    return "–" if row["mean"] is None else _points(row["mean"])


def as_latex(table: PaperTable, link: str) -> str:
    lines = [
        r"% Needs \usepackage{booktabs,graphicx,url}",
        r"\begin{table*}",
        r"\centering",
        rf"\caption{{{_latex(caption(table))}" + (rf" Frozen at \protect\url{{{link}}}.}}" if link else "}"),
        r"\resizebox{\linewidth}{!}{%",
        rf"\begin{{tabular}}{{l{'c' * (len(table['columns']) + 1)}}}",
        r"\toprule",
        " & ".join(map(_latex, _heads(table))) + r" \\",
    ]
    for group, rows in groups(table):
        lines += [r"\midrule", rf"\multicolumn{{{len(_heads(table))}}}{{l}}{{\emph{{{_latex(group)}}}}} \\"]
        for row in rows:
            cells = [_latex_cell(cell_parts(cell)) for cell in row["cells"]]
            lines.append(" & ".join([_latex(_name(row, table)), *cells, _latex(mean_text(row))]) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}}", r"\end{table*}", ""])


def as_markdown(table: PaperTable, link: str) -> str:
    heads = _heads(table)
    lines = [list(map(_markdown, heads)), [":--", *["--:"] * (len(heads) - 1)]]
    for group, rows in groups(table):
        lines.append([f"*{_markdown(group)}*", *[""] * (len(heads) - 1)])
        for row in rows:
            cells = [" ".join(cell_parts(cell)) for cell in row["cells"]]
            lines.append([_markdown(_name(row, table)), *cells, mean_text(row)])
    body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"{body}\n{_markdown(caption(table))}{f' Frozen at <{link}>.' if link else ''}\n"


def as_csv_rows(table: PaperTable, link: str) -> Iterator[list[object]]:
    """Rates run from 0 to 1, unrounded."""
    names = [f"{column['task']}_{field}" for column in table["columns"] for field in CELL_FIELDS]
    yield ["model", "uploader", "group", "mean_pass_rate", *names, *PROVENANCE, "frozen_at"]
    for row in table["rows"]:
        cells = [
            {**cell, "caveats": " ".join(reason for _, reason in cell["caveats"])}
            if cell and cell["judged"]
            else {}
            for cell in row["cells"]
        ]
        figures = [value for cell in cells for value in _values(cell, CELL_FIELDS)]
        about = [row["model"], row["uploader"], row["group"], row["mean"]]
        yield [*about, *figures, *_values(table, PROVENANCE), link]


def _values(source: Mapping[str, object], fields: tuple[str, ...]) -> list[object]:
    return [source.get(field) for field in fields]


def _heads(table: PaperTable) -> list[str]:
    return [
        "Model",
        *(f"{column['title']} (n={column['levels']})" for column in table["columns"]),
        table["figure"],
    ]


def _name(row: PaperRow, table: PaperTable) -> str:
    """The uploader is named only where that tells two rows apart."""
    uploaders = {other["uploader"] for other in table["rows"] if other["model"] == row["model"]}
    return f"{row['model']} ({row['uploader']})" if len(uploaders) > 1 else row["model"]


def _points(rate: float) -> str:
    return f"{rate * 100:.1f}"


def _latex_cell(parts: list[str]) -> str:
    rate, *small_print = map(_latex, parts)
    stack = r"\\".join([rate, *(rf"\scriptsize {part}" for part in small_print)])
    return rf"\begin{{tabular}}[t]{{@{{}}c@{{}}}}{stack}\end{{tabular}}" if small_print else rate


def _latex(text: str) -> str:
    return _one_line(text).translate(_LATEX)


def _markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _one_line(text))


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
