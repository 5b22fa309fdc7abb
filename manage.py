#!/usr/bin/env python
"""Django's usual entry point. It is the `arena` command, so it starts the private database when needed."""

import sys

from benchmark_site.cli import main

if __name__ == "__main__":
    sys.exit(main())
