import signal

import pytest

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.supervisor import Service, StopRequested, Supervisor


def restart_times(is_running, seconds):
    times = []
    service = Service("worker", lambda: is_running(now), lambda: times.append(now))
    for now in range(seconds):
        service.check(now)
    return times


def test_delays_grow_to_a_limit():
    assert restart_times(lambda now: False, 100) == [0, 2, 6, 14, 30, 61, 92]


def test_steady_service_is_forgiven():
    assert restart_times(lambda now: 6 < now < 50, 51) == [0, 2, 6, 50]


def test_failed_restart_is_reported_and_tried_again(capsys):
    def start():
        raise LaunchError("The disk is full.")

    service = Service("PostgreSQL", lambda: False, start)
    for now in range(3):
        service.check(now)
    assert capsys.readouterr().err.count("The disk is full.") == 2


def test_stop_wins_over_a_step_that_has_just_finished():
    supervisor = Supervisor()
    supervisor.request_stop(signal.SIGTERM)
    with pytest.raises(StopRequested):
        supervisor.supervise_until(lambda: True)
