"""Frozen tables. Their figures never change. A name shows only while the table may still show its entry.

A public table holds public entries. An anonymous one, for reviewers, may hold its maker's private ones too.
It names no uploader and links to no entry, and its maker can delete it.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Now

from scoring.core.values import listed
from scoring.reports.table import PaperTable, Row
from tasks_app.accounts.models import User
from tasks_app.insights.entries import RefusalError
from tasks_app.insights.models import FrozenName, FrozenTable
from tasks_app.insights.paper.table import RequestedTable
from tasks_app.submissions.models import Submission
from tasks_app.submissions.models.submissions import SubmissionQuerySet

DAILY_LIMIT = 20
WITHDRAWN = "Withdrawn entry"


def _showable(maker: User | None, *, anonymous: bool) -> SubmissionQuerySet:
    public = Submission.objects.public()
    return (
        public | Submission.objects.authored_by(maker).filter(hidden_reason="")
        if anonymous and maker
        else public
    )


def unshowable(submissions: set[Submission], maker: User | None, *, anonymous: bool) -> list[str]:
    """The names of those that a frozen table may not hold."""
    allowed = set(_showable(maker, anonymous=anonymous).filter(pk__in=[each.pk for each in submissions]))
    return sorted({each.model for each in submissions - allowed})


@transaction.atomic
def freeze(maker: User, requested: RequestedTable, *, anonymous: bool) -> FrozenTable:
    if names := unshowable(requested.submissions, maker, anonymous=anonymous):
        if anonymous:
            raise RefusalError(
                f"Reviewers may see public entries and your own, so leave out: {listed(names)}."
            )
        raise RefusalError(f"Anyone can open a frozen table, so publish or leave out: {listed(names)}.")
    if maker.frozen_tables.filter(created_at__gt=Now() - timedelta(days=1)).count() >= DAILY_LIMIT:
        raise RefusalError(f"You have frozen {DAILY_LIMIT} tables in a day, which is the limit.")
    table = requested.table.copy()
    table["rows"] = [_nameless(row) if row["submissions"] else row for row in table["rows"]]
    frozen = maker.frozen_tables.create(version=requested.version, figures=table, anonymous=anonymous)
    FrozenName.objects.bulk_create(
        FrozenName(
            table=frozen, submission=submission, model=submission.tagged_name, uploader=submission.uploader
        )
        for submission in requested.submissions
    )
    return frozen


def thaw(frozen: FrozenTable) -> PaperTable:
    """The same for every visitor, an entry's owner included."""
    shown = frozen.names.filter(submission__in=_showable(frozen.maker, anonymous=frozen.anonymous))
    names = {str(name.submission_id): name for name in shown}
    table: PaperTable = frozen.figures.copy()
    table["rows"] = [_named(row, names, anonymous=frozen.anonymous) for row in table["rows"]]
    return table


def _nameless(row: Row) -> Row:
    return {**row, "model": WITHDRAWN, "uploader": "", "withdrawn": True, "methods": []}


def _named(row: Row, names: dict[str, FrozenName], *, anonymous: bool) -> Row:
    """A row has its name back if every upload in it may still be shown."""
    if row["submissions"] and names.keys() >= set(row["submissions"]):
        name = names[row["submissions"][0]]
        row = {**row, "model": name.model, "uploader": "" if anonymous else name.uploader, "withdrawn": False}
    if anonymous or row["withdrawn"]:  # an id leads to its owner
        return {
            **row,
            "submissions": [],
            "cells": {key: {**cell, "submission": None} for key, cell in row["cells"].items()},
        }
    return row
