"""Help with queries that nearly every request makes."""

from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def one_or_none(rows: QuerySet[M]) -> M | None:
    """For a filter that at most one row meets. `first` would sort, which doubles a wide query's cost."""
    return next(iter(rows.order_by()), None)
