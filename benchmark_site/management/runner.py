"""Runs a management command, with the database ready if the command needs one."""

import difflib
import gc
import os
import signal
import sys
from contextlib import ExitStack

import django
from django.core import management

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.signals import on_stop_signal
from benchmark_site.management.database import bring_up_to_date, database_running
from tasks_app.operations import OperatorError
from tasks_app.operations.database import connect

NEED_NO_DATABASE = {
    "check",
    "collectstatic",
    "findstatic",
    "help",
    "makemigrations",
    "optimizemigration",
    "sendtestemail",
    "spectacular",
    "squashmigrations",
    "startapp",
}
TAKE_THE_SCHEMA_AS_IT_IS = {"backup", "dbshell", "migrate", "showmigrations", "sqlmigrate"}
REPORT_ON_THE_DATABASE = {"doctor"}


def run_command(name: str, arguments: list[str]) -> None:
    offline = name in NEED_NO_DATABASE
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmark_site.settings" + (".offline" if offline else "")
    with on_stop_signal(_unwind), ExitStack() as stack:
        gc.disable()  # Imports make no garbage, and looking for it is a fifth of their time.
        django.setup()
        if name != "help":
            _check_usage(name, arguments)
        gc.freeze()
        gc.enable()
        if not offline:
            stack.enter_context(database_running())
            try:
                if name in TAKE_THE_SCHEMA_AS_IT_IS:
                    connect().close()
                elif name not in REPORT_ON_THE_DATABASE:
                    bring_up_to_date()
            except OperatorError as error:
                raise LaunchError(error) from error
        management.execute_from_command_line(["arena", name, *arguments])
    gc.freeze()  # The process is about to end, and need not sweep first.


def _check_usage(name: str, arguments: list[str]) -> None:
    """Deal with --help and with mistakes before anything is started."""
    commands = management.get_commands()
    if name not in commands:
        near = difflib.get_close_matches(name, ["up", "score", *commands], n=1)
        hint = f"Did you mean `arena {near[0]}`?" if near else "`arena --help` lists them."
        raise LaunchError(f"There is no command {name!r}. {hint}")
    parser = management.load_command_class(commands[name], name).create_parser("arena", name)
    parser.called_from_command_line = True
    parser.parse_args(arguments)


def _unwind(number: int) -> None:
    """Leave by an exception, so that a cluster that was started for this command is stopped."""
    if number == signal.SIGINT:
        raise KeyboardInterrupt
    sys.exit(128 + number)
