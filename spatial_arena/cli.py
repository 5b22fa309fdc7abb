"""The `arena` command, which both wheels install. It imports a command only to run it."""

import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import entry_points

from spatial_arena import __version__

BAD_INPUT = 2

COMMANDS = {
    "prompts": ("DATA", "write batch input for OpenAI, Anthropic or Gemini"),
    "run": ("DATA", "put the levels to a model at an OpenAI-compatible endpoint"),
    "score": ("DATA FILE...", "score prediction files with no database or server"),
    "submit": ("FILE...", "upload prediction files to a site and wait for the result"),
    "compare": ("FILE...", "test the gaps between a few models, from files or a site's entries"),
    "table": ("FILE...", "write a table for a paper, from files or a site's entries"),
}
"""A researcher's commands, with their arguments and what they do. Each is the `main` of its module here."""

USAGE = "usage: arena COMMAND [ARGUMENT...]\n\nSpatial Arena: leaderboards for spatial reasoning."
COMMANDS_HELP = "Evaluate a model\n" + "\n".join(
    f"  {f'{name} {arguments}':<19} {summary}" for name, (arguments, summary) in COMMANDS.items()
)
LIGHT_INSTALL = "This is the light install. The commands that run a site come with the wheel spatial-arena."


def main(argv: list[str] | None = None) -> int:
    """Run a command. Where the site is installed too, its entry point takes over and adds its own."""
    for site in entry_points(group="spatial_arena", name="site"):
        status: int = site.load()(argv)
        return status
    return dispatch(argv, f"{USAGE}\n\n{COMMANDS_HELP}\n\n{LIGHT_INSTALL}", _refuse)


def dispatch(argv: list[str] | None, help_text: str, other: Callable[[str, list[str]], int]) -> int:
    """Run the command that the arguments name, and return its status. `other` runs any that is not ours."""
    name, *arguments = (sys.argv[1:] if argv is None else argv) or ["--help"]
    try:
        if name in ("-h", "--help"):
            print(help_text)
        elif name in ("--version", "version"):
            print(f"Spatial Arena {__version__}")
        else:
            return _run(name, arguments) if name in COMMANDS else other(name, arguments)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # as in `arena score --json ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    return 0


def _run(name: str, arguments: list[str]) -> int:
    try:
        status: int = import_module(f"spatial_arena.{name}").main(arguments)
    except ModuleNotFoundError as missing:  # an extra of the light install
        package = (missing.name or "").partition(".")[0]
        print(f"This needs the package {package}, which is not installed.", file=sys.stderr)
        return BAD_INPUT
    return status


def _refuse(name: str, arguments: list[str]) -> int:
    print(f"There is no command {name!r} here, only {', '.join(COMMANDS)}. {LIGHT_INSTALL}", file=sys.stderr)
    return BAD_INPUT
