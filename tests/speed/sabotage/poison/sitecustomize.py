"""With this folder on PYTHONPATH, a worker dies on any job of a model named Poison."""

import os
import signal
import sys
from typing import Any


def arm(**_: object) -> None:
    from tasks_app.submissions import judging

    judge = judging._judge

    def judge_or_die(job: Any) -> Any:
        if job.run.submission.model == "Poison":
            os.kill(os.getpid(), signal.SIGKILL)
        return judge(job)

    judging._judge = judge_or_die


if "celery" in sys.orig_argv:
    from celery.signals import worker_process_init

    worker_process_init.connect(arm)
