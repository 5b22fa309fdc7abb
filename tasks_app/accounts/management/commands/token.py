from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from tasks_app.accounts.models import ApiToken, User


class Command(BaseCommand):
    help = "Print a new API token for a user, who is created if need be."
    requires_system_checks = []  # they would import every view

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USER")

    def handle(self, *, username: str, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username).first() or self.create_user(username)
        if not user.is_active:
            raise CommandError(f"The account {user} is deactivated, so its tokens do not work.", returncode=2)
        self.stdout.write(ApiToken.objects.issue(user, "Command line"))

    def create_user(self, username: str) -> User:
        user = User(username=username)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise CommandError(" ".join(error.messages), returncode=2) from error
        user.save()
        self.stderr.write(f"Created {user}. To sign in on the site too: arena changepassword {user}", str)
        return user
