"""Columns that give back exactly what was put in, which `jsonb` and `text` do not."""

import json
from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce

from scoring.core.text import pack, unpack
from scoring.predictions.shelf import LongText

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
    """Text kept as compressed bytes: a model's reply may be long, or hold NUL or half a surrogate pair."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_prep_value(self, value: str | None) -> bytes | None:
        if isinstance(value, LongText):
            return value.packed()
        return None if value is None else pack(value)

    def from_db_value(self, value: bytes | None, *_: object) -> str | None:
        return None if value is None else unpack(bytes(value))


def stored_bytes(first: str, *others: str) -> Combinable:
    """The size of some of a row's columns together. The database knows it without reading them."""
    size = Coalesce(
        models.Func(first, function="octet_length", output_field=models.BigIntegerField()),
        0,
        output_field=models.BigIntegerField(),
    )
    return size + stored_bytes(*others) if others else size
