"""The datasets' own pictures and videos: storing them, and serving them in ranges so that videos can seek."""

import hashlib
import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response

import scoring
from scoring.datasets.tree import LFS_POINTER_START
from tasks_app.catalog.models import Level, StoredMedia

CONTENT_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
}
CHUNK_BYTES = 256 * 1024
BYTE_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")


def content_type(file: str) -> str | None:
    return CONTENT_TYPES.get(PurePosixPath(file).suffix.lower())


def store_media(data: scoring.Dataset, level: scoring.Level) -> list[StoredMedia]:
    """Copy those of a level's files that the source has. A file is named by its content, so is kept once."""
    stored = []
    for media in level.media():
        if content_type(media.path) and (source := data.find_media(level, media)):
            content = source.read()
            digest = hashlib.sha256(content).hexdigest()
            name = f"levels/{digest[:2]}/{digest}{source.path.suffix.lower()}"
            if default_storage.exists(name) and default_storage.size(name) != len(content):
                default_storage.delete(name)  # left by an ingest that was killed in mid-copy
            if not default_storage.exists(name):
                name = default_storage.save(name, ContentFile(content))
            stored.append(StoredMedia(name=media.name, caption=media.caption, file=name))
    return stored


def read_media(level: Level, name: str) -> bytes | None:
    file = next((media["file"] for media in level.media if media["name"] == name), None)
    if file is None or not default_storage.exists(file):
        return None
    with default_storage.open(file) as stream:
        content = bytes(stream.read())
    return None if content.startswith(LFS_POINTER_START) else content  # older data folders hold some


def with_media(problem: scoring.Level, level: Level) -> scoring.Level:
    """A level's problem, with the stored files that its episodes show."""
    problem.files = {media["name"]: partial(read_media, level, media["name"]) for media in level.media}
    return problem


def serve_media(request: HttpRequest, file: str) -> HttpResponseBase:
    size, etag = default_storage.size(file), f'"{PurePosixPath(file).stem}"'
    headers = {"Accept-Ranges": "bytes", "ETag": etag, "Cache-Control": "public, max-age=3600"}
    if unchanged := get_conditional_response(request, etag=etag):
        return unchanged
    wanted = _wanted_bytes(request, size) if request.headers.get("If-Range", etag) == etag else None
    if wanted is not None and not wanted:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    span = wanted or range(size)
    headers["Content-Length"] = str(len(span))
    if wanted:
        headers["Content-Range"] = f"bytes {span[0]}-{span[-1]}/{size}"
    return StreamingHttpResponse(
        _chunks(file, span), content_type(file), status=206 if wanted else 200, headers=headers
    )


def _wanted_bytes(request: HttpRequest, size: int) -> range | None:
    """None asks for the whole file, which is also the right reply to a Range that we cannot read."""
    match = BYTE_RANGE.fullmatch(request.headers.get("Range", ""))
    if not match or not any(match.groups()):
        return None
    first, last = match.groups()
    if not first:
        return range(max(size - int(last), 0), size)
    if last and int(last) < int(first):
        return None
    return range(int(first), min(int(last) + 1, size) if last else size)


def _chunks(file: str, span: range) -> Iterator[bytes]:
    with default_storage.open(file) as stream:
        stream.seek(span.start)
        for start in span[::CHUNK_BYTES]:
            yield stream.read(min(CHUNK_BYTES, span.stop - start))
