from typing import Any

from django.core.management import BaseCommand

from scoring.values import counted
from tasks_app.submissions.practice import load_practice


class Command(BaseCommand):
    help = "Load the practice edition and score its baselines, unless they are there already."

    def handle(self, **options: Any) -> None:
        version = load_practice()
        self.stdout.write(f"{version}: {counted(version.level_count, 'level')}")
