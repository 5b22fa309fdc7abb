import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "benchmark_site.settings")

application = get_wsgi_application()
import_module(settings.ROOT_URLCONF)  # Load every view now, once, and not in each process's first request.
