"""Keeps tests away from the developer's own site, and sets Django up unless only the rules are tested."""

import os
import signal
import tempfile
from pathlib import Path

pytest_plugins = [
    "tests.support.database",
    "tests.support.factories",
    "tests.support.browser",
    "tests.support.site",
]

RULES_TESTS = Path(__file__).parent / "scoring"
KEPT_VARIABLES = {"ARENA_REFERENCE_DIR"}


def pytest_configure(config):
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that fixtures still stop their servers
    for name in set(os.environ) - KEPT_VARIABLES:
        if name.startswith(("ARENA_", "CELERY_")) or name == "DATABASE_URL":
            del os.environ[name]
    data_dir = tempfile.TemporaryDirectory(prefix="arena-test-")
    config.add_cleanup(data_dir.cleanup)
    os.environ.update(ARENA_DATA_DIR=data_dir.name, CELERY_BROKER_URL="memory://")

    if not all(Path(argument).resolve().is_relative_to(RULES_TESTS) for argument in config.args):
        import django

        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
