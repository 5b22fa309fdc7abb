"""The Celery application: `celery -A benchmark_site worker`."""

import os
from typing import Any

from celery import Celery, signals

from benchmark_site.launcher.children import report_ready

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "benchmark_site.settings")

app = Celery("benchmark_site")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def prepare_processes(sender: Any, **_: object) -> None:
    """Connect late, so as to run after Celery's own receiver: it would close the pool under the heartbeat."""
    from tasks_app.hosted.evaluations import QUEUE

    only_asks = set(sender.app.amqp.queues.consume_from) == {QUEUE}
    signals.worker_process_init.connect(start_asking_process if only_asks else start_scoring_process)


def start_asking_process(**_: object) -> None:
    from tasks_app.operations import heartbeat
    from tasks_app.operations.models import Role

    heartbeat.keep_beating(Role.ASKER)


def start_scoring_process(**_: object) -> None:
    """Pay for imports and compilation before the first job does."""
    import scoring
    from tasks_app.common.priority import give_way_to_pages
    from tasks_app.operations import heartbeat
    from tasks_app.operations.models import Role

    scoring.warm_up()
    heartbeat.keep_beating(Role.WORKER)
    give_way_to_pages()


def end_process(**_: object) -> None:
    from tasks_app.hosted import asker
    from tasks_app.operations import heartbeat

    asker.release_all()
    heartbeat.sign_off()


def keep_django_logging(**_: object) -> None:
    """Celery leaves logging alone when anything listens to `setup_logging`."""


signals.setup_logging.connect(keep_django_logging)
signals.worker_init.connect(prepare_processes)
signals.worker_process_shutdown.connect(end_process)  # in a prefork pool
signals.worker_shutdown.connect(end_process)  # in a solo one
signals.worker_ready.connect(report_ready)
