"""Counting what people use, exactly, across any number of processes."""

from datetime import UTC, datetime, timedelta

from django.db import connection
from django.utils import timezone

from tasks_app.accounts.models import Usage

_COUNT = f"""
    INSERT INTO {Usage._meta.db_table} AS usage (key, ends_at, count) VALUES (%s, %s, %s)
    ON CONFLICT (key) DO UPDATE SET
        count = excluded.count + CASE WHEN usage.ends_at = excluded.ends_at THEN usage.count ELSE 0 END,
        ends_at = excluded.ends_at
    RETURNING count
"""
_USED = f"SELECT count FROM {Usage._meta.db_table} WHERE key = %s AND ends_at = %s"
# No request waits for the disk on a counter's account. Inside a transaction this would hold for all of it.
_WITHOUT_WAITING = ", set_config('synchronous_commit', 'off', true)"


def window_end(length: timedelta) -> datetime:
    """Windows are fixed on the clock: a day's ends at midnight UTC."""
    seconds = length.total_seconds()
    return datetime.fromtimestamp((timezone.now().timestamp() // seconds + 1) * seconds, UTC)


def count_use(key: str, window: timedelta, amount: int = 1) -> int:
    """Count a use, and give the total in the present window. A rollback takes it back."""
    with connection.cursor() as cursor:
        statement = _COUNT if connection.in_atomic_block else _COUNT + _WITHOUT_WAITING
        cursor.execute(statement, [key, window_end(window), amount])
        return int(cursor.fetchone()[0])


def used(key: str, window: timedelta) -> int:
    """The total in the present window."""
    with connection.cursor() as cursor:
        cursor.execute(_USED, [key, window_end(window)])
        return sum(count for (count,) in cursor)
