"""Rates, sizes, and hostile files sent through the site."""

import csv
import io
import json
import re
import zipfile
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.conf import settings as django_settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from scoring.predictions import limits as file_limits
from tasks_app.accounts.models import Usage
from tasks_app.catalog.models import Edition
from tasks_app.common.pagination import Pagination
from tasks_app.play.attempts import MAX_PRACTICE_BYTES
from tasks_app.play.views import messages
from tasks_app.studies.models import MAX_PARTICIPANTS
from tasks_app.submissions.models import Submission
from tests.support.factories import answers, json_lines, run_jobs

pytestmark = pytest.mark.django_db

MIB = 1024**2
UPLOADS = "/api/v1/submissions/"
LEVEL = "/api/v1/editions/practice/tasks/lamp/levels/lamp-p001/"
PLAY = "/play/practice/lamp/lamp-p001/"


@pytest.fixture
def clock(monkeypatch):
    """Stands still, 20 s into a minute, until a test moves it."""
    clock = SimpleNamespace(now=datetime.now(UTC).replace(minute=0, second=20, microsecond=0))
    monkeypatch.setattr("django.utils.timezone.now", lambda: clock.now)
    return clock


@pytest.fixture
def two_of_each(settings, practice, clock):
    settings.RATES = {rate: (2, seconds) for rate, (_, seconds) in settings.RATES.items()}
    settings.RATE_ADDRESS_FACTOR = 1


def form(content=None, name="p.jsonl", **fields):
    content = json_lines(answers("lamp", right=10)) if content is None else content
    entry = {"edition": "practice", "model": "A model", "visibility": "public"}
    return {"file": SimpleUploadedFile(name, content), **entry, **fields}


def statuses(send, times=3):
    return [send().status_code for _ in range(times)]


def complaint(response):
    return " ".join(problem["message"] for problem in response.json()["problems"])


def view_names(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from view_names(entry, f"{prefix}{entry.namespace}:" if entry.namespace else prefix)
        else:
            yield f"{prefix}{entry.name}"


def test_the_documented_limits_are_the_real_ones(settings):
    text = (Path(__file__).parents[1] / "docs/limits.md").read_text()
    rows = re.findall(r"^\| (`.+?) \| ([\d,]+) \| (.+?) \|", text, re.MULTILINE)
    documented = {
        name.replace("`", ""): int(limit.replace(",", "")) * (MIB if of.startswith("MiB") else 1)
        for name, limit, of in rows
    }
    by_address, by_account = re.fullmatch(
        r"(\d+)/m/ip,(\d+)/5m/key", settings.ACCOUNT_RATE_LIMITS["login_failed"]
    ).groups()
    sizes = [name for name in dir(django_settings) if name.startswith(("MAX_", "DATA_UPLOAD_MAX_"))]
    rates = {f"ARENA_RATE_{rate.upper().replace(' ', '_')}": rule for rate, rule in settings.RATES.items()}

    assert documented == {
        **{name: getattr(settings, name) for name in sizes},
        **{name: requests for name, (requests, _) in rates.items()},
        "MAX_BYTES": messages.MAX_BYTES,
        "MAX_NESTING": messages.MAX_NESTING,
        "MAX_PARTICIPANTS": MAX_PARTICIPANTS,
        "daily_quota": Edition().daily_quota,
        "max_page_size": Pagination.max_page_size,
        "ARENA_RATE_ADDRESS_FACTOR": settings.RATE_ADDRESS_FACTOR,
        "ARENA_RATE_CPU_SECONDS": settings.RATE_CPU_SECONDS,
        "MAX_PRACTICE_BYTES": MAX_PRACTICE_BYTES,
        "ARENA_RATE_SIGN_IN": int(settings.ACCOUNT_RATE_LIMITS["login"].removesuffix("/m/ip")),
        "login_failed by address": int(by_address),
        "login_failed by account": int(by_account),
    }
    for name, (_, seconds) in rates.items():
        assert re.search(rf"`{name}`.* {({60: 'a minute', 3600: 'an hour'})[seconds]}", text)


def test_the_tables_name_views_that_exist(settings):
    names = set(view_names(get_resolver()))

    assert set(settings.UPLOAD_VIEWS) <= set(settings.UNMETERED_VIEWS) <= names
    assert set(settings.RATED_VIEWS.values()) == set(settings.RATES)
    for pattern in settings.RATED_VIEWS:
        assert any(fnmatchcase(f"POST {name}", pattern) for name in names), pattern


def test_real_use_stays_under_the_rates(settings):
    each_second = {rate: requests / seconds for rate, (requests, seconds) in settings.RATES.items()}

    assert each_second["upload"] * 3600 > 2 * 1000
    assert each_second["simulation"] > 2 * 10
    assert each_second["simulation"] * settings.RATE_ADDRESS_FACTOR > 100 * 10


@pytest.mark.usefixtures("two_of_each")
class TestRates:
    def test_a_script_is_told_how_long_to_wait_and_then_gets_in(self, api, clock):
        assert statuses(lambda: api.get(LEVEL), 2) == [200, 200]
        refused = api.get(LEVEL)

        assert (refused.status_code, refused["Retry-After"]) == (429, "40")
        assert "2 simulation requests" in complaint(refused)
        assert api.get("/api/v1/editions/").status_code == 200
        clock.now += timedelta(seconds=40)
        assert api.get(LEVEL).status_code == 200

    def test_page_and_api_share_the_uploads_and_dry_runs_are_apart(self, api, client, user):
        client.force_login(user)
        assert client.post("/submit/", form(dry_run="1")).status_code == 200
        assert statuses(lambda: api.post(f"{UPLOADS}check/", form()), 2) == [200, 429]
        assert api.post(UPLOADS, form(dry_run="1")).status_code == 202
        assert client.post("/submit/", form(model="Another")).status_code == 302

        page = client.post("/submit/", form(model="A third"))
        assert (page.status_code, Submission.objects.count()) == (429, 2)
        assert re.search(r"<p .*2 upload requests.*Try again in 60 minutes", page.text)
        assert client.get("/submit/").status_code == api.get(UPLOADS).status_code == 200

    def test_players_at_one_address_have_an_allowance_each(self):
        for player in (Client(), Client()):
            sent = [player.post(f"{PLAY}check/", {"answer": {}}, "application/json") for _ in range(4)]

            # The first comes before there is a session.
            assert [response.status_code for response in sent] == [200, 200, 200, 429]
            assert "2 play requests" in complaint(sent[-1])

    def test_made_up_cookies_and_headers_earn_nothing(self, client):
        for number, status in enumerate([200, 200, 429]):
            client.cookies["sessionid"] = f"madeupsession{number}"
            assert client.get(LEVEL, headers={"X-Forwarded-For": f"192.0.2.{number}"}).status_code == status

    def test_behind_a_proxy_its_own_entry_is_the_address(self, client, settings):
        settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
        senders = ["2001:db8::1", "192.0.2.9, 2001:db8::2", "2001:db8::3", "2001:db8:1::1", "nonsense"]
        sent = [client.get(LEVEL, headers={"X-Forwarded-For": sender}).status_code for sender in senders]

        assert sent == [200, 200, 429, 200, 200]

    def test_an_address_has_several_allowances_and_zero_is_no_limit(self, client, settings):
        settings.RATE_ADDRESS_FACTOR = 2
        assert statuses(lambda: client.get(LEVEL), 5) == [200] * 4 + [429]

        settings.RATES |= {"simulation": (0, 60)}
        assert client.get(LEVEL).status_code == 200

    def test_counters_hold_no_address(self, client):
        client.get(LEVEL)
        keys = list(Usage.objects.values_list("key", flat=True))

        assert keys
        assert "127.0.0.1" not in str(keys)

    def test_a_counter_that_fails_refuses_nobody(self, client):
        with connection.execute_wrapper(failing("accounts_usage")):
            assert statuses(lambda: client.get(LEVEL)) == [200] * 3


def failing(table=""):
    def wrapper(execute, sql, *rest):
        if table in sql:
            raise OperationalError("The server closed the connection.")
        return execute(sql, *rest)

    return wrapper


def test_guessing_a_password_locks_the_account_for_a_while(client, user):
    def sign_in(password):
        return client.post(reverse("account_login"), {"login": user.username, "password": password})

    assert not any("Too many" in sign_in("a wrong guess").text for _ in range(5))
    assert "Too many failed login attempts" in sign_in("a long password").text


def test_too_many_sign_ins_get_our_page(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "2/m/ip"}
    *_, allowed, refused = (client.post(reverse("account_login")) for _ in range(3))

    assert (allowed.status_code, refused.status_code, refused["Retry-After"]) == (200, 429, "60")
    assert "too many tries" in refused.text


class Unreadable(io.BytesIO):
    def read(self, *_):
        pytest.fail("The body was read.")

    readline = read


def announce(client, path, size):
    """Post a body that must not be read. With its cookie, the CSRF check would look there for a token."""
    client.handler.enforce_csrf_checks = True
    client.cookies["csrftoken"] = "a" * 32
    body = {"CONTENT_TYPE": "multipart/form-data; boundary=b", "CONTENT_LENGTH": str(size)}
    return client.request(REQUEST_METHOD="POST", PATH_INFO=path, **body, **{"wsgi.input": Unreadable()})


@pytest.mark.parametrize(
    ("path", "size", "cause"),
    [
        (UPLOADS, 3072 * MIB, "The upload is 3.0 GB; the limit is 2.0 GB."),
        ("/submit/", 3072 * MIB, "The upload is 3.0 GB; the limit is 2.0 GB."),
        (f"{PLAY}check/", 3 * MIB, "The request is 3.0 MB; the limit is 2.0 MB."),
        ("/accounts/login/", 3 * MIB, "The request is 3.0 MB; the limit is 2.0 MB."),
    ],
)
def test_too_large_a_body_is_refused_unread(api, path, size, cause):
    response = announce(api, path, size)

    assert response.status_code == 413
    assert cause in (complaint(response) if path == UPLOADS else response.text).replace("\xa0", " ")


@pytest.mark.parametrize("path", [UPLOADS, f"{UPLOADS}check/", "/submit/"])
@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer made-up"}])
def test_a_strangers_upload_is_refused_unread(path, headers):
    response = announce(Client(headers=headers), path, 3 * MIB)

    assert response.status_code == 401
    assert "sign in or send a valid API token" in response.text


def test_a_body_in_chunks_is_asked_for_its_length(api):
    response = api.post(UPLOADS, form(), headers={"Transfer-Encoding": "chunked"})

    assert response.status_code == 411
    assert "Content-Length" in complaint(response)


def test_a_post_without_the_last_slash_is_sent_on_as_a_post(api):
    response = api.post(UPLOADS.rstrip("/"), form())

    assert (response.status_code, response["Location"]) == (308, UPLOADS)
    assert api.get(UPLOADS.rstrip("/")).status_code == 301


def test_an_error_page_writes_nothing_to_disk(monkeypatch):
    monkeypatch.setattr(
        "django.core.files.temp.NamedTemporaryFile", lambda **_: pytest.fail("It was spooled.")
    )
    client = Client(enforce_csrf_checks=True, headers={"Host": "unknown.invalid"})
    client.cookies["csrftoken"] = "a" * 32

    assert client.post("/submit/", form(bytes(3 * MIB))).status_code == 400


def test_a_users_large_upload_is_taken_unless_the_database_is_down(api, practice):
    with connection.execute_wrapper(failing()):
        refused = announce(api, UPLOADS, 3 * MIB)

    assert refused.status_code == 503
    assert "The database is not answering" in refused.text
    assert api.post(UPLOADS, form(json_lines(answers("lamp", right=1)) + b" " * 3 * MIB)).status_code == 202


def zipped(name, content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return stream.getvalue()


def nested_zips(depth):
    return zipped("inner.zip", nested_zips(depth - 1)) if depth else zipped("p.jsonl", b"{}")


def with_answer(text):
    return b'{"task": "lamp", "id": "lamp-p001", "answer": {"actions": %s}}\n' % text


HOSTILE_FILES = {
    "bomb": (lambda: zipped("p.jsonl", (b" " * MIB + b"\n") * 50), "unpack"),
    "nested archives": (lambda: nested_zips(file_limits.MAX_ARCHIVE_DEPTH + 1), "within each other"),
    "deep answer": (lambda: with_answer(b"[" * 200 + b"]" * 200), "deep"),
    "deeper than any parser": (lambda: with_answer(b"[" * 100_000 + b"]" * 100_000), "deep"),
}


@pytest.mark.parametrize(("make", "cause"), HOSTILE_FILES.values(), ids=HOSTILE_FILES)
def test_a_hostile_file_is_refused_with_its_cause(api, practice, monkeypatch, make, cause):
    monkeypatch.setattr(file_limits, "MAX_UNPACKED_BYTES", 40_000_000)
    response = api.post(UPLOADS, form(make()))

    assert (response.status_code, Submission.objects.count()) == (400, 0)
    assert cause in complaint(response)


def test_names_never_become_paths(api, practice, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "site/media"
    for name in ("../../escaped.jsonl", str(tmp_path / "escaped.jsonl")):
        archive = zipped(name, json_lines(answers("lamp", right=1)))
        assert api.post(UPLOADS, form(archive, "..\\..\\p.zip", model=name[-50:])).status_code == 202

    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert written
    assert all(path.is_relative_to(settings.MEDIA_ROOT) and "escaped" not in path.name for path in written)


def test_malformed_api_requests_are_refused_in_the_apis_shape(api, practice, upload, settings):
    one = f"{UPLOADS}{upload(practice, answers('lamp', right=1), score=False).pk}/"
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1
    refusals = {
        "nested too deeply": api.patch(one, "[" * 100_000, "application/json"),
        "number of files": api.post(UPLOADS, form(file=[form()["file"], form()["file"]])),
        "number of GET/POST parameters": api.get(f"{one}results/?{'a=1&' * 1001}"),
        "NUL": api.get(f"{one}results/?task=%00"),
        "surrogate": api.patch(one, json.dumps({"model": "\ud800"}), "application/json"),
    }

    for cause, response in refusals.items():
        assert response.status_code == 400
        assert cause.lower() in complaint(response).lower()


def test_users_text_stays_text_in_headers_and_tables(api, client, user, practice):
    formula = '=HYPERLINK("x")\r\nSet-Cookie: a=b'
    rows = [*answers("lamp", right=9), {"task": "lamp", "id": "lamp-p010", "reply": formula}]
    name = 'a"; filename=b.exe; é.jsonl'
    api.post(UPLOADS, form(json_lines(rows), name, model=formula, organisation="@SUM(A1)"))
    run_jobs()
    submission = Submission.objects.get()
    client.force_login(user)

    page = submission.get_absolute_url()
    tables = [f"{page}results.csv", "/leaderboards/practice/lamp/export.csv", "/tables/practice/table.csv"]
    downloads = [client.get(path) for path in [f"{page}files/{submission.files.get().pk}/", *tables]]
    cells = [cell for table in downloads[1:] for row in csv.reader(io.StringIO(table.text)) for cell in row]

    for response in downloads:
        assert re.fullmatch(
            r"""attachment; filename(="[\w .-]+"|\*=utf-8''[\w%.-]+)""", response["Content-Disposition"]
        )
    assert any(cell.startswith("'=HYPERLINK") for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "@", "Set-Cookie"))]
