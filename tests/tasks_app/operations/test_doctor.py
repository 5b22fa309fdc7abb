from datetime import timedelta

import pytest
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from tasks_app.operations import heartbeat
from tasks_app.operations.doctor import examine
from tasks_app.operations.models import Heartbeat, Role
from tasks_app.submissions.models import Job
from tests.support.site import RunningSite, free_port


@pytest.fixture
def well(queued, settings):
    settings.MAX_UPLOAD_BYTES = 1
    Heartbeat.objects.create(
        process="elsewhere:1", role=Role.SWEEPER, seen_at=timezone.now() + timedelta(hours=1)
    )
    heartbeat.beat(Role.WORKER)


def ills():
    return {finding.subject: finding.text for finding in examine() if finding.is_well is False}


def test_a_worker_counts_until_it_signs_off_or_falls_silent(well):
    assert ills() == {}
    heartbeat.sign_off()
    assert list(ills()) == ["workers"]
    heartbeat.beat(Role.WORKER)
    Heartbeat.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert list(ills()) == ["workers", "sweeper"]


def test_a_stuck_queue_a_lost_file_and_a_full_disk(well, queued, settings):
    Job.objects.update(queued_at=timezone.now() - timedelta(hours=1))
    (file := queued.files.get().content).storage.delete(file.name)
    settings.MAX_UPLOAD_BYTES = 2**62

    found = ills()

    assert list(found) == ["queue", "uploads", "disk"]
    assert file.name in found["uploads"]


def test_storage_that_cannot_be_written_to(well, settings, tmp_path):
    (file := tmp_path / "a file").touch()
    settings.MEDIA_ROOT = file
    assert "storage" in ills()


def test_pending_migrations_are_reported_and_not_applied(well):
    MigrationRecorder.Migration.objects.filter(app="sessions").delete()
    assert ills() == {"migrations": "1 migration to apply: run `arena migrate`."}


def test_servers_that_are_down_get_a_line_each(data_dir):
    env = {
        "DATABASE_URL": f"postgres://ada:hush@127.0.0.1:{free_port()}/arena",
        "CELERY_BROKER_URL": f"redis://:hush@127.0.0.1:{free_port()}",
    }
    result = RunningSite(data_dir, env=env).arena("doctor", check=False)

    marks = {subject: mark for mark, subject, *_ in map(str.split, result.stdout.splitlines())}
    assert [marks[each] for each in ("database", "broker", "workers", "storage")] == ["ILL", "ILL", "-", "ok"]
    assert result.returncode == 1
    assert "hush" not in result.stdout + result.stderr
