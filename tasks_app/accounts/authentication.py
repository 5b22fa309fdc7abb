from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from drf_spectacular.authentication import TokenScheme
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from tasks_app.accounts.models import ApiToken, User

LAST_USE_PRECISION = timedelta(minutes=1)  # so that polling does not write on every request


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = ApiToken.objects.with_secret(key)
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        now = timezone.now()
        if token.last_used_at is None or now - token.last_used_at > LAST_USE_PRECISION:
            ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
        return token.user, token


class BearerScheme(TokenScheme):  # type: ignore[no-untyped-call]
    """Describes the above in the OpenAPI schema."""

    target_class = BearerAuthentication  # type: ignore[assignment]
    name = "bearerAuth"
    priority = 1


class SignedInRequest(HttpRequest):
    """The request of a view behind `login_required`."""

    user: User
