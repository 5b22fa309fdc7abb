import atexit
import gc

from django.apps import AppConfig


class BenchmarkSiteConfig(AppConfig):
    name = "benchmark_site"

    def ready(self) -> None:
        # Here and not in the package's __init__, which `arena score` imports too.
        from benchmark_site.celery import app

        app.set_default()  # for every thread of the web server
        atexit.register(gc.freeze)  # Python would spend most of a second on garbage as each process ends.
