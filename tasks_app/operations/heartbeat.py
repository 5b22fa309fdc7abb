"""How workers and the sweeper make themselves known. Celery's own ping does not work on every broker."""

import logging
import os
import socket
import threading
import time
from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models.functions import Now

from tasks_app.operations.models import Heartbeat, Role

logger = logging.getLogger(__name__)


def beat(role: Role) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(process=_this_process(), role=role, seen_at=Now())],
        update_conflicts=True,
        unique_fields=["process"],
        update_fields=["role", "seen_at"],
    )


def keep_beating(role: Role) -> None:
    def beat_for_ever() -> None:
        while True:
            try:
                beat(role)
            except DatabaseError as error:
                logger.warning("The %s cannot use the database, and will try again: %s", role, error)
            finally:
                connection.close()
            time.sleep(settings.JOB_LEASE_SECONDS / 3)

    threading.Thread(target=beat_for_ever, daemon=True).start()


def sign_off() -> None:
    with suppress(DatabaseError):  # The row then goes stale by itself.
        Heartbeat.objects.filter(process=_this_process()).delete()


def _this_process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"
