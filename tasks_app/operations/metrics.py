"""Prometheus metrics. They are read from the database, so any web process answers for the whole site."""

import shutil
from collections.abc import Iterator, Mapping

from django.conf import settings
from django.db.models import Count, Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from tasks_app.operations.models import Heartbeat, Role
from tasks_app.submissions import queue
from tasks_app.submissions.models import Job, State, Submission


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(
        request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}"
    ):
        refusal = "Send ARENA_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(refusal, "text/plain", status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(SiteCollector()), CONTENT_TYPE_LATEST)


class SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily(
            "arena_oldest_queued_job_age_seconds",
            "How long the oldest queued job has waited; 0 with none.",
            queue.longest_wait().total_seconds(),
        )
        open_states = [State.QUEUED, State.RUNNING]
        yield _gauges("arena_jobs", "Unfinished jobs.", "state", _by_state(Job.objects.all(), open_states))
        submissions = _by_state(Submission.objects.all(), list(State))
        yield _gauges("arena_submissions", "Stored submissions.", "state", submissions)
        alive = {role.value: Heartbeat.objects.alive(role) for role in Role}
        yield _gauges("arena_processes", "Processes with a recent heartbeat.", "role", alive)
        yield GaugeMetricFamily(
            "arena_storage_free_bytes", "Room left for uploads.", shutil.disk_usage(settings.DATA_DIR).free
        )


def _by_state(rows: QuerySet[Model], states: list[State]) -> dict[str, int]:
    counts = dict(rows.filter(state__in=states).order_by().values_list("state").annotate(Count("pk")))
    return {state.value: counts.get(state, 0) for state in states}


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, int]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for label_value, value in values.items():
        family.add_metric([label_value], value)
    return family
