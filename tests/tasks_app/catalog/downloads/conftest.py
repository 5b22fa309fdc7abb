import httpx2
import pytest

from spatial_arena import connection
from tasks_app.catalog.downloads import download
from tests.support.hubs import MockGitHub, MockHub


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Stops, before it is sent, any request that is not for a mock."""
    handle = httpx2.HTTPTransport.handle_request
    escaped = []

    def guarded(transport, request):
        if request.url.host != "127.0.0.1":
            escaped.append(request.url)
            pytest.fail(f"A request was about to go to {request.url}.")
        return handle(transport, request)

    monkeypatch.setattr(httpx2.HTTPTransport, "handle_request", guarded)
    yield
    assert not escaped


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_PAUSE", 0)


@pytest.fixture
def hub():
    with MockHub({}) as mock:
        yield mock


@pytest.fixture
def github():
    with MockGitHub({}) as mock:
        yield mock


@pytest.fixture
def said():
    return []


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def fetch(hub, github, cache, said):
    return lambda source, **options: download(source, cache, said.append, **options)
