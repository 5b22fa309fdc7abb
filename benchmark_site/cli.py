import os
import sys

from benchmark_site.launcher.cluster import Cluster
from benchmark_site.launcher.folders import data_dir


def main() -> int:
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmark_site.settings"
    with Cluster(data_dir()).in_use():
        execute_from_command_line(sys.argv)
    return 0
