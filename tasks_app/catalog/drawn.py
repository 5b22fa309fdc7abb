"""What is drawn for a level is drawn once, and kept as a file. The folder may be deleted at any time."""

import logging
import shutil
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage

import scoring
from tasks_app.catalog.models import Level, Scene

logger = logging.getLogger(__name__)


def drawn_once(level: Level, name: str, draw: Callable[[], bytes]) -> bytes:
    """What `draw` gives. It is called only if no file was kept under this name for the level as it is now."""
    scene = Scene.objects.filter(key=level.scene_key).values_list("digest") if level.scene_key else []
    media = [each for each in level.media if default_storage.exists(each["file"])]
    source = name, level.level_set.task_name, level.record, level.is_veiled, media, list(scene)
    path = Path(settings.DRAWN_DIR, _code_digest(), sha256(ascii(source).encode()).hexdigest())
    with suppress(OSError):
        if content := path.read_bytes():  # a power cut can leave an empty file
            return content
    content = draw()
    try:
        _keep(path, content)
    except OSError as error:
        logger.warning("A drawing could not be kept, and will be drawn again: %s", error)
    return content


@cache
def _code_digest() -> str:
    """Of the code that draws, so that an upgrade never serves an earlier release's picture."""
    files = sorted(Path(scoring.__file__).parent.rglob("*.py"))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def _keep(path: Path, content: bytes) -> None:
    if not path.parent.is_dir():
        for outdated in set(path.parent.parent.glob("*")) - {path.parent}:
            shutil.rmtree(outdated, ignore_errors=True)
        path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(uuid.uuid4().hex)
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
