from django.contrib.contenttypes.models import ContentType
from django.db import connection

from tasks_app.operations.database import connect


def test_database_is_a_private_postgresql(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_database(), current_setting('listen_addresses')")
        assert cursor.fetchone() == ("test_arena", "")


def test_orm_works_beside_the_browser(page, db):
    page.set_content(f"<h1>{ContentType.objects.create(app_label='tests', model='puzzle').model}</h1>")
    assert ContentType.objects.filter(app_label="tests", model=page.inner_text("h1")).exists()


def test_browser_reports_policy_violations_and_script_errors(page, browser_errors):
    policy = """<meta http-equiv="Content-Security-Policy" content="style-src 'none'">"""
    with page.expect_console_message(lambda message: "CSP violation" in message.text):
        page.goto(f"data:text/html,{policy}<script>missing()</script><style>p {{}}</style>")
    assert any("CSP violation: style-src" in error for error in browser_errors)
    assert any("missing is not defined" in error for error in browser_errors)
    browser_errors.clear()


def test_what_a_test_writes_is_never_committed(db):
    ContentType.objects.create(app_label="tests", model="puzzle")
    written = "SELECT FROM django_content_type WHERE app_label = 'tests'"

    with connection.cursor() as ours, connect() as theirs:
        assert (ours.execute(written).rowcount, theirs.execute(written).rowcount) == (1, 0)
