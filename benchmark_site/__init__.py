"""The site around the apps: settings, URLs, Celery and the `arena` command."""

import gc

# Imports and datasets make millions of objects that stay. At Python's 700, it keeps sweeping them in vain.
gc.set_threshold(50_000)
