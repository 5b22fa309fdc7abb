"""What the site lacks of each benchmark, and why, kept so that its pages can say so."""

from collections.abc import Iterable

from scoring.core.benchmarks import SPATIALWORLD
from scoring.core.values import printable
from tasks_app.catalog.models import Gap

LEVELS, RECORDS, MEDIA = "levels", "records", "media"
SCENES_EDITION = SPATIALWORLD.slug


def scenes_of(platform: str) -> str:
    return f"{platform} scenes"


def note(edition: str, part: str, message: str) -> None:
    """Record what is missing of one part. The message is public, so it names no folder or mirror."""
    Gap.objects.update_or_create(edition_slug=edition, part=part, defaults={"message": printable(message)})


def close(edition: str, parts: Iterable[str]) -> None:
    Gap.objects.filter(edition_slug=edition, part__in=parts).delete()
