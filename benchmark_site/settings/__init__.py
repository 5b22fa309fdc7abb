"""`site` says what the site is; `deployment` says where and how it runs."""

from benchmark_site.settings.deployment import *  # noqa: F403
from benchmark_site.settings.site import *  # noqa: F403
