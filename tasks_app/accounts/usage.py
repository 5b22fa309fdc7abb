"""Counting what people use, exactly, across any number of processes."""

from datetime import UTC, datetime, timedelta

from django.db import connection
from django.utils import timezone

from tasks_app.accounts.models import Usage

_COUNT = f"""
    INSERT INTO {Usage._meta.db_table} AS usage (key, ends_at, count) VALUES (%s, %s, 1)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN usage.ends_at = excluded.ends_at THEN usage.count + 1 ELSE 1 END,
        ends_at = excluded.ends_at
    RETURNING count
"""


def window_end(length: timedelta) -> datetime:
    """Windows are fixed on the clock: a day's ends at midnight UTC."""
    seconds = length.total_seconds()
    return datetime.fromtimestamp((timezone.now().timestamp() // seconds + 1) * seconds, UTC)


def count_use(key: str, window: timedelta) -> int:
    """Count one use, and give the number in the present window. A rollback takes it back."""
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, [key, window_end(window)])
        return int(cursor.fetchone()[0])
