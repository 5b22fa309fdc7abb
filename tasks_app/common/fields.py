"""Columns that give back exactly what was put in, which `jsonb` and `text` do not."""

import json
from typing import TYPE_CHECKING, Any

from django.db import models

if TYPE_CHECKING:
    _Field = models.Field[Any, Any]
else:
    _Field = models.Field


class ExactJSONField(_Field):
    """JSON kept as text: `jsonb` would reorder keys and refuse NaN and NUL, which can change a verdict."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else json.dumps(value, separators=(",", ":"))

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else json.loads(value)


class ExactTextField(_Field):
    """Text kept as bytes, since a model's reply may hold NUL or half a surrogate pair."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: str | None) -> bytes | None:
        return None if value is None else value.encode(errors="surrogatepass")

    def from_db_value(self, value: bytes | None, *_: object) -> str | None:
        return None if value is None else bytes(value).decode(errors="surrogatepass")
