"""Template filters and tags that every page has."""

import json
import math
from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from scoring.core import values
from scoring.drawing import Drawing
from scoring.drawing.charts import PAGE_WIDTH, PHONE_WIDTH, Chart
from scoring.drawing.svg import to_svg
from scoring.stats.effort import dollars
from scoring.stats.intervals import Interval, RankRange
from tasks_app.common import glossary

register = template.Library()
register.filter(dollars)
register.simple_tag(glossary.term)
register.simple_tag(glossary.meanings)
register.simple_tag(glossary.evidence_meanings)

HEAT_STEPS = 5


@register.filter
def percent(rate: float, places: int = 1) -> str:
    return f"{rate:.{places}%}"


@register.filter
def coverage(share: float) -> str:
    """Rounded down, so that 100% means every level."""
    return f"{math.floor(share * 100 + 1e-9)}%"


@register.filter
def span(interval: Interval) -> str:
    return f"{interval.low * 100:.1f}–{interval.high * 100:.1f}"


@register.filter
def rank(ranks: RankRange | None) -> str:
    return "–".join(map(str, dict.fromkeys(ranks))) if ranks else "–"


@register.filter
def along(rate: float, axis_end: float) -> str:
    """Where a rate lies on a drawn axis, as an SVG length."""
    return f"{min(rate / axis_end, 1):.2%}"


@register.filter
def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if not minutes:
        return f"{rest} s"
    return f"{minutes} min {rest} s" if rest else f"{minutes} min"


@register.filter
def heat(rate: float) -> str:
    """The class that shades a table cell by its rate."""
    return f"heat-{math.ceil(rate * HEAT_STEPS)}"


@register.filter
def counted(count: int, noun: str) -> str:
    """`3|counted:"level"`, or with an irregular plural `3|counted:"entry,entries"`."""
    return values.counted(count, *noun.split(","))


@register.filter
def printable(text: str) -> str:
    return values.printable(text)


@register.filter
def as_json(value: object) -> str:
    return values.printable(json.dumps(value, ensure_ascii=False))


@register.filter
def as_text(value: object) -> str:
    """Text as it is, and any other value as JSON."""
    return values.printable(value) if isinstance(value, str) else as_json(value)


@register.filter
def at(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping.get(key)


@register.filter
def as_label(name: str) -> str:
    return name.replace("_", " ").capitalize()


@register.filter
def svg(drawing: Drawing | None) -> SafeString:
    return mark_safe(to_svg(drawing) if drawing else "")  # to_svg escapes all text


@register.simple_tag
def chart(drawn: Chart) -> SafeString:
    """A chart laid out twice, for wide screens and for phones, so that its letters keep their size."""
    wide, narrow = (
        mark_safe(to_svg(drawn.drawing(width), sized=True)) for width in (PAGE_WIDTH, PHONE_WIDTH)
    )
    return format_html(
        '<div class="chart" tabindex="0"><p class="for-wide">{}</p><p class="for-narrow">{}</p></div>',
        wide,
        narrow,
    )
