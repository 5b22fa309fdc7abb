import time
from collections import defaultdict
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from scoring.core.values import counted
from tasks_app.catalog.models import LevelSet
from tasks_app.play.rescoring import rescore_attempts
from tasks_app.submissions import queue
from tasks_app.submissions.judging import run_next_job
from tasks_app.submissions.models import Run, State, Submission
from tasks_app.submissions.rescoring import outdated, rescore

PAUSE_SECONDS = 0.2


class Command(BaseCommand):
    help = "Score stored answers again, after a change of rules or after loading scenes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--edition", metavar="SLUG")
        parser.add_argument("--task", metavar="T")
        parser.add_argument("--all", action="store_true", dest="everything", help="up-to-date runs too")

    def handle(self, *, edition: str | None, task: str | None, everything: bool, **options: Any) -> None:
        chosen = {"edition__slug": edition, "task_name": task}
        level_sets = LevelSet.objects.filter(**{lookup: value for lookup, value in chosen.items() if value})
        if (edition or task) and not level_sets.exists():
            raise CommandError("This site has no such edition or task.", returncode=2)
        runs = (
            Run.objects.scored()
            .filter(level_set__in=level_sets)
            .select_related("submission", "level_set__edition")
        )
        by_submission = defaultdict(list)
        for run in runs if everything else outdated(runs):
            by_submission[run.submission].append(run)
        queued = {each: its_runs for each, its_runs in by_submission.items() if rescore(each, its_runs)}
        self.work_until_done(list(queued))
        self.report([run for its_runs in queued.values() for run in its_runs])
        attempts = sum(map(rescore_attempts, level_sets))
        self.stdout.write(f"Judged {counted(attempts, 'attempt')} of players again.")

    def work_until_done(self, submissions: list[Submission]) -> None:
        """Workers help if there are any, and the command needs none."""
        unfinished = Submission.objects.filter(pk__in=[each.pk for each in submissions])
        while unfinished.filter(state__in=[State.QUEUED, State.RUNNING]).exists():
            if not run_next_job():
                time.sleep(PAUSE_SECONDS)
                queue.sweep()

    def report(self, before: list[Run]) -> None:
        after = Run.objects.select_related("submission").in_bulk([run.pk for run in before])
        for old in before:
            if (new := after.get(old.pk)) and new.submission.failure:
                self.stdout.write(f"{old}: {new.submission.failure}")
            elif new and new.scores.passed != old.scores.passed:
                self.stdout.write(f"{old}: {old.scores.passed:g} passed, now {new.scores.passed:g}")
        self.stdout.write(f"Scored {counted(len(before), 'run')} again.")
