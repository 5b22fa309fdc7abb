import gzip
import io
import json
import stat
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from tasks_app.accounts.models import User
from tasks_app.operations import backups, dumps, heartbeat
from tasks_app.operations.database import connect
from tasks_app.operations.models import Role
from tasks_app.submissions.models import Submission, SubmissionFile
from tasks_app.submissions.removal import delete_submission
from tests.support.factories import answers, run_jobs
from tests.support.site import RunningSite

pytestmark = pytest.mark.django_db(transaction=True)

COUNT = "print(Submission.objects.filter(state='done').count(), SubmissionFile.objects.first().content.size)"


@pytest.fixture
def backup(queued, own_files, tmp_path):
    run_jobs()
    (own_files / "levels").mkdir()
    (own_files / "levels/picture.png").write_bytes(b"a picture")
    (own_files.parent / "secret-key").write_text("the key")
    call_command("backup", tmp_path / "site.tar")
    return tmp_path / "site.tar"


def everything(media):
    rows = {model: list(model.objects.order_by("pk").values_list()) for model in apps.get_models()}
    return rows, {path: path.read_bytes() for path in media.parent.rglob("*") if path.is_file()}


def rewritten(backup, **changes):
    """A copy in which members are replaced or added, or with None left out."""
    with tarfile.open(backup) as archive:
        members = {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}
    with tarfile.open(copy := backup.with_name("copy.tar"), "w") as archive:
        for name, content in (members | changes).items():
            if content is not None:
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    return copy


def test_round_trip_undoes_every_later_change_but_only_when_asked(backup, own_files, practice, upload):
    before = everything(own_files)
    delete_submission(Submission.objects.get())
    upload(practice, answers("voi", right=1))
    (own_files.parent / "secret-key").write_text("another key")

    with pytest.raises(CommandError, match="Add --replace"):
        call_command("restore", backup)
    assert everything(own_files) != before
    call_command("restore", backup, "--replace")

    assert everything(own_files) == before
    assert upload(practice, answers("voi", right=1)).state == "done"
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_backup_moves_the_site_to_a_new_folder(backup, data_dir):
    site = RunningSite(data_dir)
    piped = site.spawn("restore", "/dev/stdin", stdin=subprocess.PIPE)
    with piped:
        piped.stdin.buffer.write(backup.read_bytes())
    assert piped.returncode == 0

    assert site.arena("shell", "-v0", "-c", COUNT).stdout.split() == [
        "1",
        str(SubmissionFile.objects.get().size),
    ]
    assert (data_dir / "secret-key").read_text() == "the key"


def test_a_backup_is_of_one_moment(queued, practice, upload, own_files, tmp_path, monkeypatch):
    dump = dumps.dump

    def use_the_site():
        upload(practice, answers("voi", right=1))
        connection.close()
        with connect() as other, pytest.raises(psycopg.errors.LockNotAvailable):
            other.execute("SELECT FROM submissions_submissionfile FOR UPDATE NOWAIT")

    def dump_a_busy_site(*arguments):
        with ThreadPoolExecutor() as pool:
            pool.submit(use_the_site).result()
        dump(*arguments)

    monkeypatch.setattr(dumps, "dump", dump_a_busy_site)
    call_command("backup", tmp_path / "site.tar")
    call_command("restore", tmp_path / "site.tar", "--replace")

    assert Submission.objects.get().state == "queued"
    assert [str(path) for path in own_files.glob("*/*/*")] == [SubmissionFile.objects.get().content.path]


def test_a_bad_backup_changes_nothing(backup, own_files):
    with tarfile.open(backup) as archive:
        dump = archive.extractfile(backups.DATABASE).read()
    User.objects.create_user("a newcomer")
    before = everything(own_files)
    later = json.dumps({"migrations": [["catalog", "9999_later"]]}).encode()

    for changes, message in [
        ({backups.MANIFEST: None}, "is damaged"),
        ({backups.MANIFEST: later}, "later version of the site, with the migration catalog.9999_later"),
        ({backups.DATABASE: dump[:-20]}, "is damaged"),
        ({backups.DATABASE: gzip.compress(b"nonsense;")}, "psql failed: .*syntax error"),
        ({"../../outside": b"text"}, "is damaged"),
    ]:
        with pytest.raises(CommandError, match=message):
            call_command("restore", rewritten(backup, **changes), "--replace")
        assert everything(own_files) == before


def test_mistakes_are_explained(own_files, tmp_path, monkeypatch):
    (notes := tmp_path / "notes.txt").write_text("Not a backup.")
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", notes)
    with pytest.raises(CommandError, match=r"Cannot make .* No such file"):
        call_command("backup", tmp_path / "nowhere/site.tar")
    with pytest.raises(CommandError, match=r"Cannot restore .* No such file"):
        call_command("restore", tmp_path / "site.tar")
    with pytest.raises(CommandError, match="was not made by `arena backup`"):
        call_command("restore", notes)
    monkeypatch.setattr(connection, "pg_version", 990_000)
    with pytest.raises(CommandError, match="PostgreSQL 99: install that version's pg_dump"):
        call_command("backup", tmp_path / "site.tar")
    heartbeat.beat(Role.SWEEPER)
    with pytest.raises(CommandError, match="stop it first"):
        call_command("restore", notes)
