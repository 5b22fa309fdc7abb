"""Hugging Face and GitHub on the loopback address, serving `{repository: {path: bytes}}`.

    with MockHub({"owner/name": {"lamp/test.jsonl": b"..."}}) as hub:
        download("hf:owner/name", cache, print)

Inside the block this process, and any that it starts, is pointed at the mock; `hub.environment` holds the
variables. A host that has no mock running is pointed at this one too, so nothing falls back on a real one.
Likewise pip has no index, and finds only the wheels in the folder that `PIP_FIND_LINKS` names.
"""

import hashlib
import io
import json
import os
import re
import tarfile
import threading
from collections import defaultdict
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar
from unittest.mock import patch
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from scoring import SCENE_SOURCES
from tasks_app.catalog.downloads import PUBLISHED_SOURCES

ENDPOINT_VARIABLES = ("HF_ENDPOINT", "ARENA_GITHUB_API", "ARENA_GITHUB_MEDIA")
SCENE_ADDRESSES = [source.address for sources in SCENE_SOURCES.values() for source in sources]
PINNED_REVISIONS = {
    source.partition("@")[2] for source in [*PUBLISHED_SOURCES.values(), *SCENE_ADDRESSES]
} - {""}
TOKEN = "a-token-for-the-mock"
NO_INDEX = {"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": ""}


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    cut_after: int | None = None
    """Hang up after this many bytes of the body."""


@dataclass
class Request:
    path: str
    query: dict
    headers: dict


def json_reply(value, headers=None):
    return Reply(body=json.dumps(value).encode(), headers=headers or {})


def blob_id(content):
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()


def lfs_pointer(content):
    described = f"oid sha256:{hashlib.sha256(content).hexdigest()}\nsize {len(content)}\n"
    return f"version https://git-lfs.github.com/spec/v1\n{described}".encode()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # a client that gives up just hangs up
            super().handle()

    def do_GET(self):
        address = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.mock.answer(
            Request(unquote(address.path), dict(parse_qsl(address.query)), headers)
        )
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body[: reply.cut_after])
        self.close_connection = reply.cut_after is not None

    def log_message(self, *args):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64


class MockHost:
    """`requests` is every request so far; `fetched` is the path of every file served."""

    endpoints: ClassVar[dict]
    routes: ClassVar[dict]

    def __init__(self, repositories):
        self.repositories = repositories
        self.revisions = {"main", "HEAD", *PINNED_REVISIONS}
        self.requests = []
        self.fetched = []
        self._faults = defaultdict(list)

    def __enter__(self):
        server = Server(("127.0.0.1", 0), Handler)
        server.mock = self
        self.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self._stack = ExitStack()
        self._stack.callback(server.server_close)
        self._stack.callback(server.shutdown)
        unmocked = {} if os.environ.get("HF_TOKEN") == TOKEN else dict.fromkeys(ENDPOINT_VARIABLES, self.url)
        self._stack.enter_context(patch.dict(os.environ, unmocked | self.environment))
        return self

    def __exit__(self, *exception):
        self._stack.close()

    @property
    def environment(self):
        """The tokens are set so that nobody's own are read."""
        endpoints = {variable: self.url + prefix for variable, prefix in self.endpoints.items()}
        return endpoints | NO_INDEX | {"HF_TOKEN": TOKEN, "GITHUB_TOKEN": TOKEN, "no_proxy": "127.0.0.1"}

    def commit(self, repository):
        """Changes when the repository's files do."""
        files = sorted((path, blob_id(content)) for path, content in self.repositories[repository].items())
        return blob_id(json.dumps(files).encode())

    def interfere(self, fragment, reply, times=1000):
        """Give this reply to the next requests whose path holds the fragment."""
        self._faults[fragment] += [reply] * times

    def recover(self):
        self._faults.clear()

    def answer(self, request):
        self.requests.append(request)
        for fragment, replies in self._faults.items():
            if fragment in request.path:
                with suppress(IndexError):
                    return replies.pop(0)
        for pattern, method in self.routes.items():
            if match := re.fullmatch(pattern, request.path):
                if match[1] not in self.repositories:
                    return Reply(404, headers={"X-Error-Code": "RepoNotFound"})
                return getattr(self, method)(request, *match.groups())
        return Reply(404)

    def knows(self, repository, revision):
        return revision in self.revisions or revision == self.commit(repository)

    def file(self, request, repository, _commit, path):
        content = self.repositories[repository].get(path)
        if content is None:
            return Reply(404, headers={"X-Error-Code": "EntryNotFound"})
        self.fetched.append(path)
        return Reply(body=content)


class MockHub(MockHost):
    """Like the Hub, it lists in pages, and keeps media and archives in LFS behind a redirect."""

    endpoints: ClassVar = {"HF_ENDPOINT": ""}
    routes: ClassVar = {
        r"/api/datasets/([^/]+/[^/]+)/revision/(.+)": "revision",
        r"/api/datasets/([^/]+/[^/]+)/tree/([^/]+)": "tree",
        r"/datasets/([^/]+/[^/]+)/resolve/([^/]+)/(.+)": "resolve",
        r"/lfs/([^/]+/[^/]+)/resolve/([^/]+)/(.+)": "file",
    }
    in_lfs = (".png", ".mp4", ".zip")
    page_size = 1000

    def revision(self, request, repository, revision):
        if not self.knows(repository, revision):
            return Reply(404, headers={"X-Error-Code": "RevisionNotFound"})
        return json_reply({"id": repository, "sha": self.commit(repository)})

    def tree(self, request, repository, revision):
        if not self.knows(repository, revision):
            return Reply(404, headers={"X-Error-Code": "RevisionNotFound"})
        files = list(self.repositories[repository].items())
        start = int(request.query.get("cursor", 0))
        end = start + self.page_size
        link = {"Link": f'<{self.url}{request.path}?cursor={end}>; rel="next"'}
        return json_reply([self._entry(*file) for file in files[start:end]], link if files[end:] else None)

    def resolve(self, request, repository, commit, path):
        if path.endswith(self.in_lfs):
            return Reply(302, headers={"Location": quote(request.path.replace("/datasets/", "/lfs/", 1))})
        return self.file(request, repository, commit, path)

    def _entry(self, path, content):
        entry = {"type": "file", "path": path, "size": len(content), "oid": blob_id(content)}
        if not path.endswith(self.in_lfs):
            return entry
        lfs = {"oid": hashlib.sha256(content).hexdigest(), "size": len(content), "pointerSize": 130}
        return entry | {"oid": blob_id(b"a pointer"), "lfs": lfs}


class MockGitHub(MockHost):
    """Like GitHub, it redirects to an archive that git makes, with pointers in place of LFS's files."""

    endpoints: ClassVar = {"ARENA_GITHUB_API": "/api", "ARENA_GITHUB_MEDIA": "/media"}
    routes: ClassVar = {
        r"/api/repos/([^/]+/[^/]+)/tarball/(.+)": "tarball",
        r"/codeload/([^/]+/[^/]+)/legacy.tar.gz/(.+)": "archive",
        r"/media/([^/]+/[^/]+)/([^/]+)/(.+)": "file",
    }
    in_lfs = (".jsonl.gz",)

    def blob(self, repository, path):
        content = self.repositories[repository][path]
        return lfs_pointer(content) if path.endswith(self.in_lfs) else content

    def tarball(self, request, repository, revision):
        return Reply(302, headers={"Location": f"/codeload/{repository}/legacy.tar.gz/{revision}"})

    def archive(self, request, repository, revision):
        if not self.knows(repository, revision):
            return Reply(404)
        stream, commit = io.BytesIO(), self.commit(repository)
        with tarfile.open(fileobj=stream, mode="w:gz", pax_headers={"comment": commit}) as archive:
            for path in self.repositories[repository]:
                member = tarfile.TarInfo(f"{repository.replace('/', '-')}-{commit[:7]}/{path}")
                member.size = len(content := self.blob(repository, path))
                archive.addfile(member, io.BytesIO(content))
        return Reply(body=stream.getvalue())
