import hashlib
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import BaseCommand, call_command


class Command(BaseCommand):
    help = "Get ready to serve: migrate, collect the static files if they changed, load the practice edition."

    def handle(self, *args: Any, **options: Any) -> None:
        # `arena` has migrated already, as it does before any command that uses the database.
        self.collect_static_files()
        call_command("practice")

    def collect_static_files(self) -> None:
        stamp = settings.STATIC_ROOT.with_suffix(".digest")
        digest = digest_of_static_files()
        if settings.STATIC_ROOT.is_dir() and stamp.exists() and stamp.read_text() == digest:
            return
        self.stdout.write("Collecting the static files")
        stamp.unlink(missing_ok=True)
        # Clearing matters after a downgrade: collectstatic keeps a copy that is newer than its source.
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(digest)


def digest_of_static_files() -> str:
    facts = sorted(
        (storage.path(name), storage.size(name), storage.get_modified_time(name).timestamp())
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()
