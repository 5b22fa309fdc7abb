"""`make bench`: every figure of docs/performance.md, as a table. It exits 1 if one `fails`."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from itertools import chain
from pathlib import Path
from typing import TextIO

from tests.speed import asking, everyday, games, long_replies, rules, scale
from tests.speed.figures import pace

GROUPS = {
    "rules": rules.figures,
    "games": games.figures,
    "asking": asking.figures,
    "everyday": everyday.figures,
    "scale": scale.figures,
    "long": long_replies.figures,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="make bench ARGS=...", description=__doc__)
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; by default all"
    )
    groups = parser.parse_args().groups or list(GROUPS)
    reference = Path(os.environ.get("ARENA_REFERENCE_DIR") or Path(__file__).parents[3] / "shared").absolute()
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"there is no group {unknown.pop()!r}")
    if not (reference / "conformance").is_dir():
        parser.error(f"{reference} lacks the reference data: set ARENA_REFERENCE_DIR")
    print("| What | Measured | Target |\n|---|--:|--:|")
    failed = False
    with _site_logs_held() as table:
        for group in groups:
            for figure in chain([pace()], GROUPS[group](reference)):
                print(figure, file=table, flush=True)
                failed |= figure.fails
    return int(failed)


@contextmanager
def _site_logs_held() -> Iterator[TextIO]:
    """Yields the real output. What the sites print would break the table, so only a crash shows it."""
    output, held = sys.stdout, StringIO()
    try:
        with redirect_stdout(held):
            yield output
    except Exception:
        print(held.getvalue(), file=sys.stderr)
        raise


if __name__ == "__main__":
    sys.exit(main())
