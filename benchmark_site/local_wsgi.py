"""The site as `arena up` serves it: loaded while the rest starts, and held back until that is done."""

import django
from django.core.handlers.wsgi import WSGIHandler

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.children import wait_until_released
from benchmark_site.static_files import collect_if_changed


def load() -> WSGIHandler:
    try:
        django.setup()
    except LaunchError:
        wait_until_released()  # The launcher's first command meets the same bad setting, and reports it.
        raise
    collect_if_changed()
    from benchmark_site.wsgi import application  # Only now: WhiteNoise lists the files as it loads.

    wait_until_released()
    return application
