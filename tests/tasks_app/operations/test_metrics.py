from datetime import timedelta

from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from tasks_app.operations import heartbeat
from tasks_app.operations.models import Role
from tasks_app.submissions.models import Job
from tests.support.factories import run_jobs

AGE = "arena_oldest_queued_job_age_seconds"


def scrape(client):
    text = client.get("/metrics", headers={"Authorization": "Bearer sesame"}).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}


def test_metrics_are_off_until_there_is_a_token_and_then_need_it(db, client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "sesame"
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": "Bearer barley"}).status_code == 401


def test_metrics_follow_the_queue(queued, client, settings):
    settings.METRICS_TOKEN = "sesame"
    Job.objects.update(queued_at=timezone.now() - timedelta(hours=1))
    waiting = scrape(client)
    heartbeat.beat(Role.WORKER)
    run_jobs()
    done = scrape(client)

    assert (waiting[AGE] // 3600, done[AGE]) == (1, 0)
    assert (waiting["arena_jobs queued"], done["arena_jobs queued"]) == (1, 0)
    assert (waiting["arena_submissions done"], done["arena_submissions done"]) == (0, 1)
    assert (waiting["arena_processes worker"], done["arena_processes worker"]) == (0, 1)
