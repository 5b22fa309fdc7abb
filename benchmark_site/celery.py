"""The Celery application: `celery -A benchmark_site worker`."""

import os

from celery import Celery, signals

from benchmark_site.launcher.children import report_ready

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "benchmark_site.settings")

app = Celery("benchmark_site")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def warm_up(**_: object) -> None:
    """Pay for imports and compilation before the first job does."""
    import scoring

    scoring.warm_up()


def keep_django_logging(**_: object) -> None:
    """Celery leaves logging alone when anything listens to `setup_logging`."""


signals.setup_logging.connect(keep_django_logging)
signals.worker_process_init.connect(warm_up)
signals.worker_ready.connect(report_ready)
