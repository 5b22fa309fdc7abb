from typing import Any

from django.core.management import BaseCommand, CommandError

from tasks_app.operations.doctor import examine

MARKS = {True: "ok", False: "ILL", None: "-"}


class Command(BaseCommand):
    help = "Check the database, broker, workers, queue and storage. Exits with 1 if any is ill."

    def handle(self, **options: Any) -> None:
        ill = []
        for finding in examine():
            self.stdout.write(f"{MARKS[finding.is_well]:<4} {finding.subject:<11} {finding.text}")
            if finding.is_well is False:
                ill.append(finding.subject)
        if ill:
            raise CommandError(f"The site is ill: {', '.join(ill)}.")
