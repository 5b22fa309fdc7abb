import logging
import threading
import time
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import Error as DatabaseError
from django.db import connection

from benchmark_site.launcher.signals import on_stop_signal
from benchmark_site.operations import heartbeat
from benchmark_site.operations.models import Role
from benchmark_site.operations.sweeper import clear_expired, sweep_jobs
from tasks_app.submissions import queue

logger = logging.getLogger(__name__)

PAUSE_SECONDS = min(queue.LEASE, queue.PATIENCE).total_seconds() / 10
CLEAR_EVERY_SECONDS = 3600


class Command(BaseCommand):
    help = "Keep queueing again the jobs whose worker or message was lost, and clearing what has expired."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--once", action="store_true", help="sweep once and stop")

    def handle(self, *, once: bool, **options: Any) -> None:
        if once:
            sweep_jobs()
            clear_expired()
            return
        stop = threading.Event()
        with on_stop_signal(lambda _: stop.set()):
            self.sweep_until(stop)
        heartbeat.sign_off()

    def sweep_until(self, stop: threading.Event) -> None:
        """One connection is kept for as long as it works: the queue tells outages by its age."""
        clear_at = time.monotonic()
        while not stop.is_set():
            try:
                heartbeat.beat(Role.SWEEPER)
                sweep_jobs()
                if time.monotonic() >= clear_at:
                    clear_at = time.monotonic() + CLEAR_EVERY_SECONDS
                    clear_expired()
            except DatabaseError as error:
                logger.warning("The sweeper cannot use the database, and will try again: %s", error)
                connection.close()
            stop.wait(PAUSE_SECONDS)
