from argparse import Namespace
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.http import Http404

import scoring
from spatial_arena import options as shared
from spatial_arena.settings import Settings
from tasks_app.catalog.selectors import find_version
from tasks_app.hosted import evaluations
from tasks_app.hosted.models import MAX_CONCURRENCY, Evaluation
from tasks_app.hosted.progress import estimate
from tasks_app.submissions.models import Submission


class Command(BaseCommand):
    help = (
        "Have the site's workers put an edition to a model, for a public entry. It returns at once, and its "
        "last line is the entry's id. The same command continues a run that has stopped."
    )
    requires_system_checks = []  # they would import every view

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--edition", metavar="E", required=True)
        shared.add_tasks(parser)
        shared.add_asking(parser, max_concurrency=MAX_CONCURRENCY)
        add = parser.add_argument_group("spending").add_argument
        add(
            "--max-total-tokens", metavar="N", type=shared.whole(1, 10**15), help="pause after so many in all"
        )
        add(
            "--price", metavar=("IN", "OUT"), nargs=2, type=shared.number, help="dollars for a million tokens"
        )

    def handle(self, **given: Any) -> None:
        options = Namespace(**given)
        try:
            evaluation = self.start(options, shared.asking_settings(options))
        except (scoring.InputError, Http404, OSError) as error:
            raise CommandError(str(error), returncode=2) from error
        self.stdout.write("Staff can watch, pause or cancel it at /hosted/. Its entry is:")
        self.stdout.write(str(evaluation.pk))

    @transaction.atomic
    def start(self, options: Namespace, settings: Settings) -> Evaluation:
        entry = Submission(
            version=find_version(options.edition), model=(options.name or settings.model).strip()
        )
        entry.input_price, entry.output_price = options.price or (None, None)
        evaluation = Evaluation(
            server=evaluations.server_for(options.endpoint, options.key_env or ""),
            checks_context=not options.no_context_check,
            **{name: getattr(options, name) for name in ("repeats", "concurrency", "retries", "timeout")},
            max_total_tokens=options.max_total_tokens,
        )
        levels = evaluations.choose_levels(
            entry.version, options.task, shared.selection(options), settings.shown
        )
        whole_run = estimate(levels, options.repeats, settings)
        started = evaluations.start(entry, evaluation, settings, levels)
        is_new = started is evaluation
        self.stdout.write(
            whole_run.sentence(settings.max_tokens) if is_new else "This run is there, and goes on."
        )
        return started
