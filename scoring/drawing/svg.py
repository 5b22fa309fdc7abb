"""Drawings as SVG. Inline, it takes the page's colours; alone, it falls back on the light palette."""

from collections.abc import Iterable
from html import escape

from scoring.core.values import printable
from scoring.drawing.palette import PALETTE
from scoring.drawing.shapes import Circle, Drawing, Group, Line, Painted, Point, Polygon, Rect, Shape, Text

DASH = (6, 5)


def to_svg(drawing: Drawing, *, sized: bool = False) -> str:
    """Unless it is `sized`, it fills whatever holds it."""
    paper = Rect(0, 0, drawing.width, drawing.height, fill="paper")
    return _element(
        "svg",
        "".join(map(_shape, [paper, *drawing.shapes])),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {drawing.width:g} {drawing.height:g}",
        width=drawing.width if sized else None,
        height=drawing.height if sized else None,
        role="img",
        aria_label=drawing.description,
        fill="none",
        font_family="system-ui, sans-serif",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _shape(shape: Shape) -> str:
    match shape:
        case Polygon(points):
            return _painted("polygon", shape, points=_points(points))
        case Line(points):
            return _painted("polyline", shape, points=_points(points))
        case Rect(x, y, width, height, radius):
            return _painted("rect", shape, x=x, y=y, width=width, height=height, rx=radius or None)
        case Circle((x, y), radius):
            return _painted("circle", shape, cx=x, cy=y, r=radius)
        case Text():
            return _text(shape)
        case Group():
            return _group(shape)


def _text(text: Text) -> str:
    return _element(
        "text",
        _value(text.text),
        x=text.at[0],
        y=text.at[1] + 0.36 * text.size,  # half a capital's height
        fill=_colour(text.fill),
        font_size=text.size,
        font_weight=700 if text.bold else None,
        text_anchor=text.anchor,
    )


def _group(group: Group) -> str:
    (x, y), scale = group.at, group.scale
    scale_y = -scale if group.mirrored else scale
    transform = f"translate({x:g} {y:g}) scale({scale:g} {scale_y:g}) rotate({group.turn:g})"
    return _element("g", "".join(map(_shape, group.shapes)), transform=transform)


def _painted(tag: str, paint: Painted, **geometry: str | float | None) -> str:
    return _element(
        tag,
        "",
        **geometry,
        fill=_colour(paint.fill),
        fill_opacity=None if paint.fill_opacity == 1 else paint.fill_opacity,
        stroke=_colour(paint.stroke),
        stroke_width=None if paint.stroke_width == 1 else paint.stroke_width,
        stroke_dasharray=" ".join(map(str, DASH)) if paint.dashed else None,
    )


def _element(tag: str, content: str, **attributes: str | float | None) -> str:
    written = "".join(
        f' {name.replace("_", "-")}="{_value(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>"


def _value(value: str | float) -> str:
    return escape(printable(value)) if isinstance(value, str) else _number(value)


def _colour(name: str | None) -> str | None:
    return f"var(--paint-{name},{PALETTE[name]})" if name in PALETTE else name


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{round(value, 3):g}"
