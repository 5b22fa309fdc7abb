from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

import scoring
from spatial_arena.options import KEY_VARIABLE
from tasks_app.hosted import evaluations
from tasks_app.hosted.models import Server


class Command(BaseCommand):
    help = "List, add or remove the endpoints on which staff may start hosted runs."
    requires_system_checks = []  # they would import every view

    def add_arguments(self, parser: CommandParser) -> None:
        change = parser.add_mutually_exclusive_group().add_argument
        change("--add", metavar="URL", help="its base address, which usually ends in /v1")
        change("--remove", metavar="URL", help="its runs are paused for good")
        meaning = f"with --add: the workers' variable that holds its key (default: {KEY_VARIABLE})"
        parser.add_argument("--key-env", metavar="NAME", default="", help=meaning)

    def handle(self, *, add: str | None, remove: str | None, key_env: str, **_: Any) -> None:
        try:
            if add:
                evaluations.server_for(add, key_env)
        except scoring.InputError as error:
            raise CommandError(str(error), returncode=2) from error
        if remove and not evaluations.remove_server(remove):
            raise CommandError("No endpoint has that address. `arena endpoints` lists them.", returncode=2)
        self.stdout.write("\n".join(map(str, Server.objects.all())) or "There are no endpoints.")
