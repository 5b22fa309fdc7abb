"""`make bench`: every figure of docs/performance.md, as a table. It exits 1 if a target is missed."""

import argparse
import os
import sys
from pathlib import Path

from benchmarks import everyday, rules, scale

GROUPS = {"rules": rules.figures, "everyday": everyday.figures, "scale": scale.figures}


def main() -> int:
    parser = argparse.ArgumentParser(prog="make bench ARGS=...", description=__doc__)
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; by default all"
    )
    groups = parser.parse_args().groups or list(GROUPS)
    reference = Path(os.environ.get("ARENA_REFERENCE_DIR") or Path(__file__).parents[2] / "shared").absolute()
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"there is no group {unknown.pop()!r}")
    if not (reference / "conformance").is_dir():
        parser.error(f"{reference} lacks the reference data: set ARENA_REFERENCE_DIR")
    print("| What | Measured | Target |\n|---|--:|--:|")
    met = True
    for group in groups:
        for figure in GROUPS[group](reference):
            print(figure, flush=True)
            met &= figure.met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
