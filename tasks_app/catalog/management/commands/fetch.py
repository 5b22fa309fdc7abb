from typing import Any

from django.core.management import BaseCommand, call_command


class Command(BaseCommand):
    help = "Download both benchmarks and the scenes, and load them. The same as `ingest --fetch`."

    def handle(self, **options: Any) -> None:
        call_command("ingest", fetch=True, stdout=self.stdout, stderr=self.stderr)
