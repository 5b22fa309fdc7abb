import hashlib
import secrets
from typing import Any, ClassVar

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AbstractUser
from django.db import models, transaction

from tasks_app.common.queries import one_or_none

TOKEN_PREFIX = "arena_"


class User(AbstractUser):
    _password: str | None  # Django's: a new password, until it is saved

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        """Replacing or disabling a password revokes the API tokens, as whoever knew it could have made one.

        Every form and command that sets a password ends here. Django leaves `_password` unset when it only
        strengthens a hash.
        """
        if self.pk and (self._password is not None or not self.has_usable_password()):
            self.tokens.exclude(user__password__startswith=UNUSABLE_PASSWORD_PREFIX).delete()
        super().save(*args, **kwargs)


class ApiTokenManager(models.Manager["ApiToken"]):
    def issue(self, user: User, name: str) -> str:
        """Make a token and return its secret, which can never be shown again."""
        secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
        self.create(user=user, name=name, digest=_digest(secret), ending=secret[-4:])
        return secret

    def with_secret(self, secret: str) -> "ApiToken | None":
        return one_or_none(self.select_related("user").filter(digest=_digest(secret), user__is_active=True))


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(max_length=4, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[ApiTokenManager] = ApiTokenManager()

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"{self.name} (…{self.ending})"


def _digest(secret: str) -> str:
    """A fast hash is enough, because the secret is 256 random bits and not a password."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Usage(models.Model):
    """A counter for a rate or a quota."""

    key = models.CharField(max_length=200, primary_key=True)
    ends_at = models.DateTimeField()
    count = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.key}: {self.count}"
