import logging
import threading

from celery import shared_task
from django.db import InterfaceError, OperationalError, connection

from tasks_app.hosted.asker import Asker, claim
from tasks_app.hosted.evaluations import ASK_TASK

logger = logging.getLogger(__name__)


@shared_task(name=ASK_TASK)
def ask() -> None:
    """A run takes hours, mostly of waiting. In a thread it holds up neither other runs nor a shutdown."""
    try:
        while evaluation := claim():
            threading.Thread(target=Asker(evaluation).run, daemon=True).start()
    except (InterfaceError, OperationalError) as error:
        logger.warning("The worker lost the database, so the sweeper will call it again: %s", error)
    finally:
        connection.close()
