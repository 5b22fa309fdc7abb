"""Kombu's PGMQ transport, mended so that a worker survives an outage of the database, and stops promptly."""

from typing import Any

from kombu.transport import pgmq

LONGEST_WAIT_SECONDS = 0.3


class Channel(pgmq.Channel):
    def basic_ack(self, delivery_tag: str, multiple: bool = False) -> None:
        """Kombu counts a message that it could not delete as in hand for ever, and never fetches another."""
        try:
            super().basic_ack(delivery_tag, multiple)  # type: ignore[no-untyped-call]
        except Exception:
            self.qos.ack(delivery_tag)  # The message comes round again, which does no harm.
            raise


class Transport(pgmq.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:  # type: ignore[override]
        """Celery waits for a message twice, for 2 s each, before it acts on a request to stop."""
        timeout = min(timeout or LONGEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS)
        super().drain_events(connection, timeout)  # type: ignore[no-untyped-call]
