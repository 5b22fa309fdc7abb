import json
from contextlib import closing
from http.client import HTTPConnection

from benchmark_site.launcher import port


def test_while_the_site_starts_the_api_answers_in_its_error_shape():
    with (
        port.claim("127.0.0.1", 0) as listener,
        port.standing_in(listener, lambda: False),
        closing(HTTPConnection(*listener.getsockname())) as connection,
    ):
        connection.request("GET", "/api/v1/editions/")
        reply = connection.getresponse()
        assert (reply.status, reply.getheader("Content-Type")) == (503, "application/json")
        assert json.load(reply) == {
            "problems": [{"file": None, "line": None, "message": "Spatial Arena is starting."}]
        }
