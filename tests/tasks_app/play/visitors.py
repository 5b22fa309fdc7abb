"""People at their browsers, and time that passes without anyone waiting for it."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

from django.db import connection
from django.db.models import F
from django.test import Client
from django.urls import resolve

from scoring.core.benchmarks import PRACTICE
from tasks_app.catalog.ingest import Origin, ingest_edition
from tasks_app.play.models import Attempt
from tests.support.factories import dataset, records

WRONG = {"actions": []}


def small_practice(**counts):
    """Quicker to load than the shared fixture's edition."""
    data = dataset(**{task: records(task)[:count] for task, count in counts.items()})
    return ingest_edition(PRACTICE.slug, PRACTICE, data, dict.fromkeys(data, Origin("tests"))).version


def level_set_of(version, task):
    return version.level_sets.get(task_name=task)


def age(attempt, seconds):
    passed = timedelta(seconds=seconds)
    Attempt.objects.filter(pk=attempt.pk).update(
        started_at=F("started_at") - passed, deadline=F("deadline") - passed
    )


def attempt_in(response):
    """The attempt that a response leads to, if it does."""
    route = resolve(response.url) if response.status_code == 302 else None
    return Attempt.objects.get(**route.kwargs) if route and route.view_name == "play:attempt" else None


def at_once(calls):
    """Run each call in a thread of its own, with its own connection, from a common start."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


class Visitor(Client):
    def another_tab(self):
        tab = Visitor()
        tab.cookies = deepcopy(self.cookies)
        return tab

    def send(self, url, **message):
        return self.post(url, message, content_type="application/json")

    def start(self, task="lamp"):
        return attempt_in(self.post(f"/baseline/practice/{task}/", {"consent": "yes"}))

    def answer(self, attempt, *, right=True, after=20, **message):
        age(attempt, after)
        answer = attempt.level.problem.solution() if right else WRONG
        response = self.send(f"{attempt.get_absolute_url()}answer/", answer=answer, **message)
        assert response.status_code == 200
        return Attempt.objects.get(pk=attempt.pk)

    def give_up(self, attempt, *, after=20):
        age(attempt, after)
        self.post(f"{attempt.get_absolute_url()}give-up/")
        return Attempt.objects.get(pk=attempt.pk)

    def play(self, task="lamp", **how):
        return self.answer(self.start(task), **how)

    def play_all(self, task="lamp"):
        """The ids of all the levels that the site will assign."""
        return {self.answer(attempt).level.slug for attempt in iter(lambda: self.start(task), None)}

    def sign_in(self, user):
        response = self.post("/accounts/login/", {"login": user.username, "password": "a long password"})
        assert response.status_code == 302
