import hashlib
import secrets
from typing import ClassVar

from django.contrib.auth.models import AbstractUser
from django.db import models

TOKEN_PREFIX = "arena_"


class User(AbstractUser):
    pass


class ApiTokenManager(models.Manager["ApiToken"]):
    def issue(self, user: User, name: str) -> str:
        """Make a token and return its secret, which can never be shown again."""
        secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
        self.create(user=user, name=name, digest=_digest(secret), ending=secret[-4:])
        return secret

    def with_secret(self, secret: str) -> "ApiToken | None":
        return self.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()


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
