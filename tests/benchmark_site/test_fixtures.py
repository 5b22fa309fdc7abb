from django.db import connection


def test_database_is_a_private_postgresql(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_database(), current_setting('listen_addresses')")
        assert cursor.fetchone() == ("test_arena", "")
