"""How static files are collected and stored."""

import hashlib
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from benchmark_site.launcher.console import say

# Large files of our libraries that no page loads. Hashing and compressing them would slow the first start.
UNUSED = ["redoc", "*.js.map", "swagger-ui-es-*", "django_htmx/ext/*"]


class ModuleManifestStorage(CompressedManifestStaticFilesStorage):
    """Hashed, compressed static files, whose ES modules import each other by their hashed names."""

    support_js_module_import_aggregation = True

    def url_converter(self, name: str, *args: Any, **kwargs: Any) -> Callable[[re.Match[str]], str]:
        # Libraries' scripts refer to source maps, and in their comments to files that do not exist.
        if name.endswith(".js") and not any((folder / name).exists() for folder in settings.STATICFILES_DIRS):
            return lambda match: match[0]
        return super().url_converter(name, *args, **kwargs)


def collect_if_changed() -> None:
    stamp = settings.STATIC_ROOT / ".digest"
    digest = _digest_of_sources()
    if stamp.exists() and stamp.read_text() == digest:
        return
    say("Collecting the static files")
    stamp.unlink(missing_ok=True)
    # Clearing matters after a downgrade: collectstatic keeps a copy that is newer than its source.
    call_command("collectstatic", interactive=False, clear=True, ignore_patterns=UNUSED, verbosity=0)
    stamp.write_text(digest)


def _digest_of_sources() -> str:
    facts = sorted(
        (storage.path(name), storage.size(name), storage.get_modified_time(name).timestamp())
        for finder in finders.get_finders()
        for name, storage in finder.list(UNUSED)
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()
