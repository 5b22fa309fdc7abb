"""For tools that read the code and never the data, such as `makemigrations` and mypy."""

from benchmark_site.settings import *  # noqa: F403

DATABASES = {}
