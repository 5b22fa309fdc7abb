import faulthandler
import sys

from celery import shared_task

from tasks_app.submissions.judging import run_job
from tasks_app.submissions.queue import SCORE_TASK

JOB_SECONDS = 300


@shared_task(name=SCORE_TASK)
def score(job_id: int) -> None:
    # Celery's solo pool ignores time limits. This watchdog needs no cooperation from stuck code: it logs
    # the stack and ends the process, which is then restarted, while the sweeper takes the job back.
    faulthandler.dump_traceback_later(JOB_SECONDS, exit=True, file=sys.__stderr__ or sys.stderr)
    try:
        run_job(job_id)
    finally:
        faulthandler.cancel_dump_traceback_later()
