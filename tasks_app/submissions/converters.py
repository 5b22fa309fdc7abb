import re
from uuid import UUID

from django.urls.converters import UUIDConverter


class EntryConverter:
    """Where an entry's pages lie: below its id or, for reviewers, below the key of its anonymous link."""

    regex = f"(?:submissions/{UUIDConverter.regex}|review/[-a-zA-Z0-9_]+)"

    def to_python(self, value: str) -> UUID | str:
        folder, _, name = value.partition("/")
        return UUID(name) if folder == "submissions" else name

    def to_url(self, value: UUID | str) -> str:
        return f"{'submissions' if re.fullmatch(UUIDConverter.regex, str(value)) else 'review'}/{value}"
