import logging
import signal
import threading
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import Error as DatabaseError
from django.db import close_old_connections

from tasks_app.submissions.queue import sweep

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 2


class Command(BaseCommand):
    help = "Keep queueing again the jobs whose worker died or whose message was lost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--once", action="store_true", help="sweep once and stop")

    def handle(self, *, once: bool, **options: Any) -> None:
        if once:
            sweep()
            return
        stop = threading.Event()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: stop.set())
        while not stop.wait(PAUSE_SECONDS):
            try:
                sweep()
            except DatabaseError as error:
                logger.warning("The sweeper cannot use the database, and will try again: %s", error)
            close_old_connections()
