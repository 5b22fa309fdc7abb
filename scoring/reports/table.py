"""A table for a paper as plain data, which every format, the API and a frozen copy are made from."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NotRequired, TypedDict

from scoring.core.values import listed

Kind = Literal["task", "category", "headline", "efficiency", "count", "cost"]

EXTRAS = {
    "tasks": "Each task",
    "categories": "Categories",
    "efficiency": "Steps and efficiency",
    "cost": "Tokens and cost",
    "people": "People",
    "chance": "Chance",
    "authors": "The authors’ rows",
}
"""What a table can show beside its headlines."""
DEFAULT_EXTRAS = ("tasks",)
HEADLINE_ONLY = "headline"
"""Every table has it, so it serves to ask for no extra."""
MAX_ROWS = 30
FOR_REFERENCE = "For reference"


class Cell(TypedDict):
    value: float | None
    """A rate runs from 0 to 1, and a partial run's is on the levels tried. None if none was judged."""
    low: NotRequired[float]
    high: NotRequired[float]
    efficiency: NotRequired[float]
    remark: NotRequired[str]
    # The rest are for a run on one task.
    partial: NotRequired[bool]
    submission: NotRequired[str | None]
    coverage: NotRequired[float]
    evidence: NotRequired[str]
    caveats: NotRequired[list[tuple[str, str]]]
    """The label and the sentence of each."""
    rules_version: NotRequired[int | None]


class Row(TypedDict):
    model: str
    uploader: str
    withdrawn: bool
    group: str
    """Rows may be compared only within a group."""
    submissions: list[str]
    cells: dict[str, Cell]
    """By their columns' keys."""
    baseline: NotRequired[bool]
    methods: NotRequired[list[str]]
    """A paragraph for each edition, on how its runs were made. A frozen table has none."""


class Column(TypedDict):
    key: str
    title: str
    kind: Kind
    levels: int | None


class Source(TypedDict):
    """The levels behind a table's figures."""

    edition: str
    title: str
    version: int | None
    """None for files that no site has loaded."""
    digest: str
    source: str
    verified: bool
    licence: str
    citation: str
    subset: str | None
    """Its name."""
    benchmark: str


class PaperTable(TypedDict):
    sources: list[Source]
    columns: list[Column]
    rows: list[Row]
    notes: list[str]
    """How to read its columns and its rows for reference."""
    rules: list[str]
    """Each task with the version of the rules that judged it."""
    site: NotRequired[str]
    """The address of the site that made it."""


def groups(table: PaperTable) -> list[tuple[str, list[Row]]]:
    return [(group, list(rows)) for group, rows in groupby(table["rows"], lambda row: row["group"])]


def describe(source: Source) -> str:
    version = f", version {source['version']}" if source["version"] else ""
    return f"{source['title']}{version} (digest {source['digest'][:12]})"


def caption(table: PaperTable) -> str:
    """All that a reader needs to trust the table, and to make it again."""
    sources, rows = table["sources"], table["rows"]
    sentences = [
        f"Pass rates on {listed(map(describe, sources))}, in per cent, with 95% intervals.",
        "Missing and unreadable answers count as failed. Coverage is given where it is under 100%.",
        *table["notes"],
    ]
    if subset := sources[0]["subset"]:
        sentences.append(f"Our figures are on the subset “{subset}”.")
    if any(cell.get("partial") for row in rows for cell in row["cells"].values()):
        sentences.append("A partial run’s rate is on the levels that it tried.")
    if len(groups(table)) - any(row["group"] == FOR_REFERENCE for row in rows) > 1:
        sentences.append("Rows under different headings are not comparable.")
    if any(row["withdrawn"] for row in rows):
        sentences.append("A withdrawn entry is no longer public, so its figures cannot be checked.")
    titles = {column["key"]: column["title"] for column in table["columns"]}
    sentences += [
        f"{row['model']} on {titles.get(key, key)}: {' '.join(reason for _, reason in cell['caveats'])}"
        for row in rows
        for key, cell in sorted(row["cells"].items())
        if cell.get("caveats")
    ]
    sentences.append(f"Rules versions: {', '.join(table['rules'])}.")
    return " ".join([*sentences, *(sentence for source in sources for sentence in _credits(source))])


def _credits(source: Source) -> Iterable[str]:
    doubt = "" if source["verified"] else ", a local copy that was not verified against the published one"
    return (
        f"Source: {source['source']}{doubt}.",
        f"Licence: {source['licence']}.",
        f"Cite: {source['citation'].rstrip('.')}.",
    )
