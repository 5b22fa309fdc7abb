"""Writing many rows at once."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import cast

from django.db import DEFAULT_DB_ALIAS, connections, models

COPY_BYTES = 8 * 2**20  # in one statement: libpq holds whatever a busy server has yet to take


def copy_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Insert rows of the named fields with COPY, which is several times faster than `bulk_create`."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [cast("models.Field[object, object]", model._meta.get_field(name)) for name in names]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
    prepared = (
        [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
        for row in rows
    )
    for first in prepared:
        with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
            size = 0
            for row in chain([first], prepared):
                copy.write_row(row)
                size += sum(len(value) for value in row if isinstance(value, bytes | str))
                if size > COPY_BYTES:
                    break
