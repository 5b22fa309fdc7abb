import kombu
import pgmq
import psycopg
import pytest

from benchmark_site.pgmq_transport import Transport
from benchmark_site.settings.environment import pgmq_options
from tasks_app.operations.database import connect, connection_options


@pytest.fixture
def session(db):
    with connect() as session:
        pgmq.install_pgmq_from_sql(conn=session)
        session.commit()
        session.autocommit = True
        yield session
        session.execute("DROP SCHEMA pgmq CASCADE")


def test_a_failed_acknowledgement_does_not_stop_the_next_message(session, tmp_path):
    options = pgmq_options(tmp_path) | {"conn_string": psycopg.conninfo.make_conninfo(**connection_options())}
    with kombu.Connection(transport=Transport, transport_options=options) as broker:
        queue = broker.SimpleQueue("hints")
        queue.consumer.qos(prefetch_count=1)
        queue.put("first")
        queue.put("second")
        first = queue.get(timeout=60)

        session.execute("ALTER TABLE pgmq.q_hints RENAME TO away")
        with pytest.raises(psycopg.Error):
            first.ack()
        session.execute("ALTER TABLE pgmq.away RENAME TO q_hints")

        (following := queue.get(timeout=60)).ack()
        assert following.payload in {"first", "second"}
