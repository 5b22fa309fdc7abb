"""How levels and verdicts look in a notebook."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape

from scoring.drawing import Drawing
from scoring.drawing.svg import to_svg

CELL = 'style="text-align: left; vertical-align: top"'
PICTURE = 'style="max-height: 280px; max-width: 100%; height: 280px; margin: 0 8px 8px 0"'


def card(title: str, sentence: str, facts: Mapping[str, str], picture_urls: Iterable[str] = ()) -> str:
    """HTML with a heading, a row of pictures and a table of those facts that are not empty."""
    pictures = "".join(f'<img src="{url}" alt="" {PICTURE}>' for url in picture_urls)
    rows = "".join(
        f"<tr><th {CELL}>{escape(label)}</th><td {CELL}>{escape(fact)}</td></tr>"
        for label, fact in facts.items()
        if fact
    )
    return f"<p><b>{escape(title)}</b>: {escape(sentence)}</p><div>{pictures}</div><table>{rows}</table>"


def svg_url(drawing: Drawing) -> str:
    """Notebooks strip inline SVG from a file that they do not trust, but keep an image."""
    return "data:image/svg+xml;base64," + b64encode(to_svg(drawing).encode()).decode()
