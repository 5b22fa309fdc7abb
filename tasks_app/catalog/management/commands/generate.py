from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

import scoring
from scoring.datasets.practice import practice_tasks
from tasks_app.catalog import audit
from tasks_app.catalog.models import Edition
from tasks_app.catalog.sealing import generate_edition

MOST_LEVELS = 999
LONGEST_SEED = 64


class Command(BaseCommand):
    help = "Make an edition of fresh levels of every task that has a generator."

    def add_arguments(self, parser: CommandParser) -> None:
        add, names = parser.add_argument, [task.name for task in practice_tasks()]
        add("name", metavar="NAME")
        add("--sealed", action="store_true", help="hide solutions and single verdicts until `arena close`")
        add("--task", action="append", choices=names, dest="tasks", help="only this task; may be repeated")
        add("--count", metavar="N", type=int, help="levels of each task (default: as many as in practice)")
        add(
            "--quota",
            metavar="N",
            type=int,
            default=2,
            help="a user's uploads a day while sealed (default: 2)",
        )
        add("--seed", default="", help="to make an edition again (default: a random one)")

    def handle(
        self,
        *,
        name: str,
        sealed: bool,
        tasks: list[str] | None,
        count: int | None,
        quota: int,
        seed: str,
        **_: Any,
    ) -> None:
        if not all(1 <= number <= MOST_LEVELS for number in (quota, 1 if count is None else count)):
            raise CommandError(f"--count and --quota run from 1 to {MOST_LEVELS}.", returncode=2)
        if len(seed) > LONGEST_SEED:
            raise CommandError(f"A seed has at most {LONGEST_SEED} characters.", returncode=2)
        edition = Edition(slug=name, sealed=sealed, seed=seed, daily_quota=quota)
        chosen = [task for task in practice_tasks() if not tasks or task.name in tasks]
        try:
            version = generate_edition(edition, chosen, count, self.stdout.write)
        except scoring.InputError as error:
            raise CommandError(str(error), returncode=2) from error
        self.stdout.write(audit.heading(version))
        if sealed:
            self.stdout.write(f"It is sealed. To end that and export it: arena close {name}")
