from typing import Any

from django.core.management import BaseCommand

from tasks_app.catalog import audit
from tasks_app.submissions.practice import load_practice


class Command(BaseCommand):
    help = "Load the practice edition and score its baselines, unless they are there already."
    requires_system_checks = []  # they would import every view

    def handle(self, **options: Any) -> None:
        self.stdout.write(audit.heading(load_practice()))
