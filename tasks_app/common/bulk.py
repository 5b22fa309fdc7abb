"""Writing many rows at once."""

from collections.abc import Iterable, Sequence
from typing import cast

from django.db import DEFAULT_DB_ALIAS, connections, models


def copy_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Insert rows of the named fields with COPY, which is several times faster than `bulk_create`."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [cast("models.Field[object, object]", model._meta.get_field(name)) for name in names]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row(
                [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
            )
