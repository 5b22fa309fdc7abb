"""Keeps tests away from the developer's own site, and sets Django up unless only the rules are tested."""

import gc
import os
import signal
import tempfile
from fnmatch import fnmatch
from pathlib import Path

import pytest

pytest_plugins = [
    "tests.support.database",
    "tests.support.factories",
    "tests.support.browser",
    "tests.support.site",
]

RULES_TESTS = Path(__file__).parent / "scoring"
KEPT_VARIABLES = {"ARENA_REFERENCE_DIR"}

# What `make test-fast` leaves out, besides the tests that mark themselves as slow.
# These give Chromium, a whole site, a web server, a folder for `arena` as a process, and pip.
SLOW_FIXTURES = {"browser", "site", "live_server", "data_dir", "wheels"}
SLOW_TESTS = [
    # They start processes.
    *("tests/faults/*", "*/test_cluster.py*", "*/test_up.py*", "*/test_cli.py*", "*/test_celery.py*"),
    *("*/test_kernels.py*", "*/test_backups.py*"),
    "*_compiles",
    # They go through the real benchmarks.
    *("*/test_conformance.py*", "*/test_reference.py*", "*/test_traces.py*", "*/test_researchers.py*"),
    *("*::test_every_real_*", "*/test_card_dialect.py*", "*/test_answer_key.py*"),
    *("*awkward*", "*/test_wording.py*"),
    # They generate whole editions, or play crowds of people, or whole episodes and studies on the site.
    *("*/test_practice.py*", "*/test_baseline.py*", "*/test_played.py*", "*/test_doubts.py*", "*/hosted/*"),
    *("*/submissions/test_episodes.py*", "*/test_participation.py*", "*/studies/test_results.py*"),
    *("*/test_tours.py*", "*/test_withdrawals.py*", "*/spatial_arena/test_games.py*"),
    # They wait for a lease to lapse or a cap to be reached.
    *("*/test_queue.py*", "*/test_capped.py*"),
    # They walk every route.
    *("tests/test_*", "*/test_every_page.py*"),
]


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if (
            SLOW_FIXTURES & set(item.fixturenames)
            or hasattr(item.function, "hypothesis")
            or any(fnmatch(item.nodeid, pattern) for pattern in SLOW_TESTS)
        ):
            item.add_marker("slow")
    # The shared site's idle workers poll, so it starts as late as it can.
    items.sort(key=lambda item: "site" in item.fixturenames)
    gc.freeze()  # Each full collection of garbage would go through every imported module again.
    gc.set_threshold(20_000)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: needs a browser, a broker, a build or seconds of CPU")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that fixtures still stop their servers
    for name in set(os.environ) - KEPT_VARIABLES:
        if name.startswith(("ARENA_", "CELERY_")) or name == "DATABASE_URL":
            del os.environ[name]
    data_dir = tempfile.TemporaryDirectory(prefix="arena-test-")
    config.add_cleanup(data_dir.cleanup)
    os.environ.update(ARENA_DATA_DIR=data_dir.name, CELERY_BROKER_URL="memory://", WEB_CONCURRENCY="1")

    if not all(Path(argument).resolve().is_relative_to(RULES_TESTS) for argument in config.args):
        import django

        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
