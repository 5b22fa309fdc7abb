"""Kombu's PGMQ transport, mended so that a worker survives an outage of the database."""

from kombu.transport import pgmq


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
