"""Frozen tables. Their figures never change; a name shows only while its entry is public."""

from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Now

from scoring.core.values import listed
from tasks_app.accounts.models import User
from tasks_app.catalog.models import EditionVersion
from tasks_app.insights.entries import RefusalError
from tasks_app.insights.models import FrozenName, FrozenTable
from tasks_app.insights.paper.table import PaperRow, PaperTable, cells_of, paper_table
from tasks_app.leaderboards.ranking import Row
from tasks_app.submissions.models.submissions import is_public

DAILY_LIMIT = 20
WITHDRAWN = "Withdrawn entry"


def unpublished(rows: list[Row]) -> list[str]:
    return sorted(
        {run.submission.model for row in rows for run in row.present if not run.submission.is_public}
    )


@transaction.atomic
def freeze(maker: User, version: EditionVersion, rows: list[Row]) -> FrozenTable:
    if names := unpublished(rows):
        raise RefusalError(f"Anyone can open a frozen table, so publish or leave out: {listed(names)}.")
    if maker.frozen_tables.filter(created_at__gt=Now() - timedelta(days=1)).count() >= DAILY_LIMIT:
        raise RefusalError(f"You have frozen {DAILY_LIMIT} tables in a day, which is the limit.")
    table = paper_table(version, rows)
    table["rows"] = [_renamed(row, None) for row in table["rows"]]
    frozen = FrozenTable.objects.create(maker=maker, version=version, figures=table)
    FrozenName.objects.bulk_create(
        FrozenName(table=frozen, submission=submission, model=submission.model, uploader=submission.uploader)
        for submission in {run.submission for row in rows for run in row.present}
    )
    return frozen


def thaw(frozen: FrozenTable) -> PaperTable:
    """The same for every visitor, an entry's owner included."""
    public = frozen.names.filter(is_public("submission__"))
    names = {str(name.submission_id): name for name in public}
    table: PaperTable = frozen.figures.copy()
    table["rows"] = [_renamed(row, _name_of(row, names)) for row in table["rows"]]
    return table


def _name_of(row: PaperRow, names: dict[str, FrozenName]) -> FrozenName | None:
    """None unless every upload in the row is still public."""
    found = [names.get(cell["submission"]) for cell in cells_of(row)]
    return found[0] if all(found) else None


def _renamed(row: PaperRow, name: FrozenName | None) -> PaperRow:
    if name is None:
        return {**row, "model": WITHDRAWN, "uploader": "", "withdrawn": True}
    return {**row, "model": name.model, "uploader": name.uploader, "withdrawn": False}
