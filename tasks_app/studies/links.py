"""The links that a researcher hands out, and the participant ids that come back in them."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.http import QueryDict

ID_PARAMETERS = ("PROLIFIC_PID", "participant")
LOCAL_SUFFIXES = (".localhost", ".local", ".internal", ".lan", ".home.arpa", ".test")


def id_in(query: QueryDict) -> str | None:
    return next(filter(None, map(query.get, ID_PARAMETERS)), None)


def for_prolific(link: str) -> str:
    return link + "?PROLIFIC_PID={{%PROLIFIC_PID%}}"


def is_local(link: str) -> bool:
    """Whether the link names a machine that the internet cannot reach. Nothing is looked up."""
    host = urlsplit(link).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(LOCAL_SUFFIXES)
