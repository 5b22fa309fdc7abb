"""A models-by-tasks table as plain data, which every format and a frozen copy are made from."""

from itertools import groupby
from typing import TypedDict

from scoring.core.values import listed
from tasks_app.catalog.models import EditionVersion
from tasks_app.leaderboards.ranking import Row, in_tables
from tasks_app.submissions.models import Run

MOST_ROWS = 30


class Cell(TypedDict):
    submission: str
    task: str
    pass_rate: float
    """Of a partial run, on the levels that it tried."""
    low: float
    high: float
    coverage: float
    partial: bool
    judged: bool
    """False if no answer could be judged, so that the rate means nothing."""
    evidence: str
    caveats: list[tuple[str, str]]
    """The label and the sentence of each."""
    rules_version: int | None


class PaperRow(TypedDict):
    model: str
    uploader: str
    withdrawn: bool
    group: str
    """Rows may be compared only within a group."""
    mean: float | None
    cells: list[Cell | None]


class Column(TypedDict):
    task: str
    title: str
    levels: int


class PaperTable(TypedDict):
    edition: str
    title: str
    version: int
    digest: str
    source: str
    verified: bool
    licence: str
    citation: str
    subset: str | None
    """Its name."""
    figure: str
    """What the rows' `mean` is called."""
    method: str
    columns: list[Column]
    rows: list[PaperRow]


def paper_table(version: EditionVersion, rows: list[Row]) -> PaperTable:
    edition, level_sets = version.edition, rows[0].level_sets
    formula = edition.benchmark.formula
    in_tables(rows, formula, level_sets)  # which gives each row its headline
    return PaperTable(
        edition=edition.slug,
        title=edition.title,
        version=version.number,
        digest=version.digest,
        source=listed(dict.fromkeys(level_set.source for level_set in level_sets)),
        verified=all(level_set.verified for level_set in level_sets),
        licence=edition.benchmark.licence,
        citation=edition.benchmark.citation,
        subset=version.subset.name if version.subset else None,
        figure=formula.name,
        method=formula.method,
        columns=[
            Column(task=each.task_name, title=each.task.title, levels=each.counted_size)
            for each in level_sets
        ],
        rows=[_row(row) for row in sorted(rows, key=lambda row: row.protocol)],
    )


def cells_of(row: PaperRow) -> list[Cell]:
    return [cell for cell in row["cells"] if cell]


def groups(table: PaperTable) -> list[tuple[str, list[PaperRow]]]:
    return [(group, list(rows)) for group, rows in groupby(table["rows"], lambda row: row["group"])]


def caption(table: PaperTable) -> str:
    """All that a reader needs to trust the table, and to make it again."""
    cells = [cell for row in table["rows"] for cell in cells_of(row)]
    sentences = [
        f"Pass rates on {table['title']}, version {table['version']} (digest {table['digest'][:12]}), "
        "in per cent, with 95% Wilson intervals.",
        "Missing and unreadable answers count as failed. Coverage is given where it is under 100%.",
        table["method"],
    ]
    if table["subset"]:
        sentences.append(f"All figures are on the subset “{table['subset']}”.")
    if any(cell["partial"] for cell in cells):
        sentences.append("A partial run’s rate is on the levels that it tried.")
    if len(groups(table)) > 1:
        sentences.append("Rows under different headings are not comparable.")
    if any(row["withdrawn"] for row in table["rows"]):
        sentences.append("A withdrawn entry is no longer public, so its figures cannot be checked.")
    titles = {column["task"]: column["title"] for column in table["columns"]}
    sentences += [
        f"{row['model']} on {titles[cell['task']]}: {' '.join(reason for _, reason in cell['caveats'])}"
        for row in table["rows"]
        for cell in cells_of(row)
        if cell["caveats"]
    ]
    rules = sorted({f"{cell['task']} {cell['rules_version']}" for cell in cells})
    doubt = "" if table["verified"] else ", a local copy that was not verified against the published one"
    sentences += [
        f"Rules versions: {', '.join(rules)}.",
        f"Source: {table['source']}{doubt}.",
        f"Licence: {table['licence']}.",
        f"Cite: {table['citation'].rstrip('.')}.",
    ]
    return " ".join(sentences)


def _row(row: Row) -> PaperRow:
    return PaperRow(
        model=row.submission.model,
        uploader=row.submission.uploader,
        withdrawn=False,
        group=row.protocol.title,
        mean=row.headline.score if row.headline else None,
        cells=[_cell(run) if run else None for run in row.runs],
    )


def _cell(run: Run) -> Cell:
    low, high = run.shown.interval
    return Cell(
        submission=str(run.submission_id),
        task=run.level_set.task_name,
        pass_rate=run.shown.rate,
        low=low,
        high=high,
        coverage=run.scores.coverage,
        partial=run.is_partial,
        judged=run.scores.judged > 0,
        evidence=run.tally.evidence,
        caveats=[(caveat.label, str(caveat)) for caveat in run.caveats],
        rules_version=run.rules_version,
    )
