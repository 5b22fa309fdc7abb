from django.conf import settings
from django.http import HttpRequest


def mail(request: HttpRequest) -> dict[str, bool]:
    """Tells templates, allauth's messages among them, whether an email can really be sent."""
    return {"can_send_mail": bool(settings.EMAIL_HOST)}
