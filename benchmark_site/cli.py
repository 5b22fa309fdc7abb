"""The site's part of the `arena` command. Only the commands that need Django load it."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from benchmark_site.launcher import LaunchError
from spatial_arena.cli import BAD_INPUT, COMMANDS_HELP, USAGE, dispatch

MAX_WORKERS = 32  # The private cluster has connections for this many.

HELP = f"""\
{USAGE}

Run the site
  up                  start the database, the workers and the web server
  ingest SOURCE       load a benchmark from a folder, zip, JSONL file or hf:OWNER/NAME
  fetch               download and load SimVerse, SpatialWorld and its scenes
  token USER          print a new API token, creating the user if need be
  createsuperuser     create an account that can moderate at /admin/

Look after the site
  generate NAME       make an edition of fresh levels, which may be sealed
  close NAME          unseal a generated edition and export it as a dataset
  evaluate            have the workers run a model, for a public, verified entry
  endpoints           list, add or remove the endpoints on which staff may do so
  rescore             score the stored replies again after a change of rules
  doctor              check the database, the workers, the queue and the storage
  backup FILE         write the database and the stored files to one file
  restore FILE        put them back

{COMMANDS_HELP}

`arena COMMAND --help` explains a command, `arena help` lists Django's as well, and `arena --version`
prints the version. State is kept in ARENA_DATA_DIR, by default ~/.local/share/spatial-arena."""


def main(argv: list[str] | None = None) -> int:
    try:
        return dispatch(argv, HELP, _run)
    except LaunchError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT


def _run(name: str, arguments: list[str]) -> int:
    if name == "up":
        return _up(arguments)
    from benchmark_site.management.runner import run_command

    run_command(name, arguments)
    return 0


def _up(arguments: list[str]) -> int:
    from benchmark_site.launcher.up import Plan, up

    options = _up_parser().parse_args(arguments)
    return up(options.host, options.port, Plan(options.workers, options.fetch, options.ingest))


def _up_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="arena up", description="Run the whole site until Ctrl-C.")
    add = parser.add_argument
    add("--host", metavar="H", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add("--port", metavar="N", type=_up_to(65535), default=8000, help="the port (default: %(default)s)")
    add(
        "--workers",
        metavar="N",
        type=_up_to(MAX_WORKERS),
        default=min(_usable_cores(), 4),
        help="how many processes score submissions (default here: %(default)s)",
    )
    add(
        "--ingest",
        metavar="PATH",
        type=_source,
        action="append",
        default=[],
        help="a benchmark to load before serving; may be repeated",
    )
    add("--fetch", action="store_true", help="download and load both benchmarks and the scenes")
    return parser


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _up_to(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) > most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {most}")
        return int(text)

    return parse


def _source(text: str) -> str:
    """Checked now, so that a slip of the hand does not cost a whole start-up."""
    if text.startswith("hf:"):
        return text
    path = Path(text).expanduser()
    try:
        path.stat()
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read {text}: {error.strerror}") from error
    return str(path.absolute())
