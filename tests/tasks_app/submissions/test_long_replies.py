"""Long replies are stored compressed, come back whole, and are never all loaded."""

import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

import scoring
from tasks_app.submissions import room
from tasks_app.submissions.models import Job, Prediction, Submission
from tests.support.factories import answers, json_lines

pytestmark = pytest.mark.django_db

LIST = "/api/v1/submissions/"
ROWS = [{"id": f"lamp-p00{n}", "reply": f"{'Hmm. ' * 1000}{n}{' So.' * 1000}"} for n in range(1, 7)]


def test_they_are_packed_and_cut_into_jobs_pages_and_batches(api, client, practice, upload, monkeypatch):
    monkeypatch.setattr("tasks_app.submissions.queue.JOB_BYTES", 20_000)
    monkeypatch.setattr("tasks_app.submissions.models.results.BATCH_BYTES", 20_000)
    monkeypatch.setattr("tasks_app.common.attachments.HELD_BYTES", 20_000)
    monkeypatch.setattr("tasks_app.common.bulk.COPY_BYTES", 100)
    upload(practice, ROWS)
    entry, sent = Submission.objects.get(), [row["reply"] for row in ROWS]

    assert 6 * 500 < entry.row_bytes < 6 * 600
    assert [job.size for job in Job.objects.order_by("pk")] == [3, 3]
    listed, address = [], f"{LIST}{entry.pk}/results/?page_size=1000"
    while address:
        page = api.get(address).json()
        listed, address = [*listed, [each["reply"] for each in page["results"]]], page["next"]
    assert listed == [sent[:2], sent[2:4], sent[4:]]
    export = client.get(f"{entry.get_absolute_url()}results.csv").getvalue().decode()
    assert [row["reply"] for row in csv.DictReader(io.StringIO(export))] == sent
    again = api.post(f"{LIST}{entry.pk}/files/", {"file": SimpleUploadedFile("p", json_lines(ROWS))})
    assert "already has every answer" in again.text


def test_a_reply_stored_before_compression_still_opens(practice, upload):
    upload(practice, ROWS[:1])
    with connection.cursor() as cursor:
        cursor.execute("UPDATE submissions_prediction SET reply = %s", ["(° ".encode() * 900])
    assert Prediction.objects.get().reply == "(° " * 900


def test_rows_count_towards_an_accounts_room(api, practice, settings):
    content = json_lines(answers("lamp", right=0, wrong=10))
    settings.MAX_BYTES_PER_USER = len(content) + 10 * room.ROW_BYTES
    fields = {"file": SimpleUploadedFile("p", content), "edition": "practice", "model": "M"}
    assert "Delete a submission" in api.post(LIST, fields).text
    assert not Submission.objects.exists()


def test_a_reply_too_long_to_show_is_refused(practice, upload, monkeypatch):
    monkeypatch.setattr("tasks_app.submissions.uploads.MAX_REPLY_CHARACTERS", 9000)
    with pytest.raises(scoring.InputError, match=r"line 1: A reply .* at most 9,000 characters"):
        upload(practice, ROWS[:1])
