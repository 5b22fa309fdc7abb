import faulthandler
import logging
import sys

from celery import shared_task
from django.db import InterfaceError, OperationalError, connection

from tasks_app.submissions.judging import run_next_job
from tasks_app.submissions.queue import SCORE_TASK

logger = logging.getLogger(__name__)

JOB_SECONDS = 300


@shared_task(name=SCORE_TASK)
def score() -> None:
    # Celery's solo pool ignores time limits. This watchdog needs no cooperation from stuck code: it logs
    # the stack and ends the process, which is then restarted, while the sweeper takes the job back.
    faulthandler.dump_traceback_later(JOB_SECONDS, exit=True, file=sys.__stderr__ or sys.stderr)
    try:
        run_next_job()
    except (InterfaceError, OperationalError) as error:
        logger.warning("The worker lost the database, so the sweeper will see to its job: %s", error)
    finally:
        faulthandler.cancel_dump_traceback_later()
        connection.close()  # Back to the pool, which checks it before the next job.
