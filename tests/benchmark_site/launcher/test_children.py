import signal

from benchmark_site.launcher import children
from benchmark_site.launcher.children import Child, stop_children
from tests.support.processes import eventually

STUBBORN = """
import os, signal
from benchmark_site.launcher.children import report_ready
signal.signal(signal.SIGTERM, signal.SIG_IGN)
os.fork()
report_ready()
signal.pause()
"""


def test_child_that_ignores_the_request_is_killed_with_its_own_children(tmp_path, monkeypatch):
    monkeypatch.setattr(children, "GRACE_SECONDS", 0.1)
    child = Child(tmp_path, "stubborn", ["-c", STUBBORN])
    child.start()
    eventually(child.is_ready)
    assert stop_children(tmp_path) == 1
    eventually(lambda: child.exit_code == -signal.SIGKILL)
    assert stop_children(tmp_path) == 0
