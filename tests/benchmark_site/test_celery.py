import os
import subprocess
import sys

START_A_PREFORK_CHILD = """
from celery import signals
from django.db import connection

from benchmark_site.celery import app

app.Worker(pool="prefork", redirect_stdouts=False)

from tasks_app.operations import heartbeat

pools = []
heartbeat.keep_beating = lambda role: pools.append(connection.pool)
signals.worker_process_init.send(sender=None)
print(pools == [connection.pool])
"""


def test_celery_does_not_close_the_pool_under_a_new_heartbeat(tmp_path):
    started = subprocess.run(
        [sys.executable, "-c", START_A_PREFORK_CHILD],
        env=os.environ | {"ARENA_DATA_DIR": str(tmp_path), "CELERY_SKIP_CHECKS": "1"},
        capture_output=True,
        text=True,
        check=False,
    )

    assert started.stdout == "True\n", started.stderr
