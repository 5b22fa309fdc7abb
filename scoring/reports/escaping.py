"""Users' text as text in LaTeX, Markdown and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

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


def latex(text: str) -> str:
    return one_line(text).translate(_LATEX)


def markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", one_line(text))


def one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """A spreadsheet would run a cell that starts like a formula, so that gets an apostrophe first."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
