"""A backup is one tar file: the database, the stored files, the generated secret key and a manifest."""

import gzip
import json
import logging
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from scoring.core.benchmarks import PRACTICE
from tasks_app.accounts.models import User
from tasks_app.catalog.models import Edition
from tasks_app.operations import OperatorError, dumps
from tasks_app.play.models import Attempt
from tasks_app.submissions.models import SubmissionFile

logger = logging.getLogger(__name__)

MANIFEST, DATABASE, MEDIA, KEY = "manifest.json", "database.sql.gz", "media", "secret-key"
UPLOADS = "uploads"
OWNER_ONLY = 0o600  # A backup holds private uploads, sessions and password hashes.


def back_up(target: Path) -> None:
    """The site may go on running. The file appears only when it is whole."""
    if SubmissionFile._meta.db_table not in connection.introspection.table_names():
        raise OperatorError("There is no site to back up here: check ARENA_DATA_DIR and DATABASE_URL.")
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
        scratch = Path(folder)
        with tarfile.open(scratch / "whole", "w", dereference=True) as archive:
            with _one_moment() as (snapshot, uploads):
                dumps.dump(scratch / DATABASE, snapshot)
                (scratch / MANIFEST).write_text(_manifest())
                _add_files(archive, uploads)
            if (key := settings.DATA_DIR / KEY).exists():
                archive.add(key, KEY)
            archive.add(scratch / DATABASE, DATABASE)
            archive.add(scratch / MANIFEST, MANIFEST)  # Last, so that a copy which was cut short lacks it.
        (scratch / "whole").chmod(OWNER_ONLY)
        (scratch / "whole").rename(target)


@contextmanager
def _one_moment() -> Iterator[tuple[str, list[str]]]:
    """A snapshot for pg_dump and the uploads in it, which nobody can delete until the block ends."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        try:
            cursor.execute(f"SELECT content FROM {SubmissionFile._meta.db_table} FOR KEY SHARE")
        except OperationalError as error:
            raise OperatorError(f"The backup could not begin, so try again: {error}") from error
        uploads = [name for (name,) in cursor.fetchall()]
        cursor.execute("SELECT pg_export_snapshot()")
        yield cursor.fetchone()[0], uploads


def _manifest() -> str:
    migrations = sorted(MigrationLoader(connection).applied_migrations)
    made = {"version": version("spatial-arena"), "made_at": timezone.now().isoformat(timespec="seconds")}
    return json.dumps(made | {"migrations": migrations})


def _add_files(archive: tarfile.TarFile, uploads: list[str]) -> None:
    """Other files are named by their content and never deleted, so they can be taken as they come."""
    root = Path(settings.MEDIA_ROOT)
    others = [path.name for path in root.glob("[!.]*") if path.is_dir() and path.name != UPLOADS]
    for name in [*uploads, *others]:
        if (root / name).exists():
            archive.add(root / name, f"{MEDIA}/{name}")
        else:
            logger.warning("The stored file %s is missing, so the backup lacks it.", name)


def holds_data() -> bool:
    """Whether there is anything here besides what a first start makes."""
    editions = Edition.objects.exclude(slug=PRACTICE.slug)
    return User.objects.exists() or Attempt.objects.exists() or editions.exists()


def restore(source: Path) -> None:
    """Nothing changes unless the whole backup can be read."""
    (root := Path(settings.MEDIA_ROOT)).mkdir(0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=root) as folder:
        unpacked = Path(folder)
        try:
            _unpack(source, unpacked)
            _check_manifest(source, unpacked / MANIFEST)
            dumps.load(unpacked / DATABASE)
        except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise _not_a_backup(source) from error
        _replace_files(root, unpacked)
    call_command("migrate", interactive=False, verbosity=0)


def _unpack(source: Path, folder: Path) -> None:
    """Plain files alone, and only into the folder. Python before 3.11.4 has no filter for that."""
    with tarfile.open(source, "r|*") as archive:  # As a stream, so that it may come through a pipe.
        for member in archive:
            path = (folder / member.name).resolve()
            if not path.is_relative_to(folder.resolve()) or not (member.isfile() or member.isdir()):
                raise _not_a_backup(source)
            if content := archive.extractfile(member):
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)


def _check_manifest(source: Path, manifest: Path) -> None:
    try:
        applied = {(app, name) for app, name in json.loads(manifest.read_text())["migrations"]}
    except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
        raise _not_a_backup(source) from error
    loader = MigrationLoader(None)
    squashed = [migration.replaces for migration in loader.disk_migrations.values()]
    if unknown := applied.difference(loader.disk_migrations, *squashed):
        raise OperatorError(
            f"{source} was made by a later version of the site, with the migration {'.'.join(min(unknown))}: "
            "upgrade first."
        )


def _replace_files(root: Path, unpacked: Path) -> None:
    replaced = Path(tempfile.mkdtemp(dir=unpacked))
    for path in set(root.iterdir()) - {unpacked}:
        path.rename(replaced / path.name)
    for path in (unpacked / MEDIA).glob("*"):
        path.rename(root / path.name)
    if (key := unpacked / KEY).exists():
        key.chmod(OWNER_ONLY)
        shutil.move(key, settings.DATA_DIR / KEY)


def _not_a_backup(source: Path) -> OperatorError:
    return OperatorError(f"{source} is damaged, or was not made by `arena backup`. Nothing has been changed.")
