import sys

from benchmark_site.cli import main

sys.exit(main())
