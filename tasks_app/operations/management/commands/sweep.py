import logging
import time
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import Error as DatabaseError
from django.db import connection

from tasks_app.operations import heartbeat
from tasks_app.operations.models import Role
from tasks_app.operations.sweeper import clear_expired, sweep_jobs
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
        with suppress(KeyboardInterrupt, SystemExit):  # as which `arena` passes on a signal to stop
            self.keep_sweeping()
        heartbeat.sign_off()

    def keep_sweeping(self) -> None:
        """One connection is kept for as long as it works: the queue tells outages by its age."""
        clear_at = time.monotonic()
        while True:
            try:
                heartbeat.beat(Role.SWEEPER)
                sweep_jobs()
                if time.monotonic() >= clear_at:
                    clear_at = time.monotonic() + CLEAR_EVERY_SECONDS
                    clear_expired()
            except DatabaseError as error:
                logger.warning("The sweeper cannot use the database, and will try again: %s", error)
                connection.close()
            time.sleep(PAUSE_SECONDS)
