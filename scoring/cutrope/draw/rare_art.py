"""Things that the published levels are not thought to use, drawn like those of `art`."""

from scoring.cutrope.draw.pens import DARK, WHITE, arc, chevron, eyes, polar, stroke
from scoring.drawing import Circle, Group, Polygon, Rect, Shape


def wheel() -> list[Shape]:
    spokes = (stroke("brown", 4, polar(18, angle), polar(44, angle)) for angle in range(0, 360, 60))
    return [Circle((0, 0), 45, stroke="brown", stroke_width=7), *spokes]


def spikes(width: float) -> list[Shape]:
    corners = 2 * round(width / 24)
    top = [(width * (n / corners - 0.5), -22 if n % 2 else -4) for n in range(corners + 1)]
    return [Polygon([*top, *((x, -y) for x, y in reversed(top))], fill="bad")]


def pipe(scale: float, height: float) -> list[Shape]:
    half = 9 * scale
    return [
        Rect(-half, -height, 2 * half, height, half, fill="teal", fill_opacity=0.18),
        chevron("teal", 12 - height, 10),
        Rect(-half, 0, 2 * half, 40 * scale, 4, fill="muted"),
        Rect(-half - 6, -6, 2 * half + 12, 14, 4, fill="muted"),
        Circle((0, 27 * scale), 14, fill="paper", stroke="bad", stroke_width=5),
    ]


def ghost(idle: bool) -> list[Shape]:
    hem = [(36 - 12 * n, 28 if n % 2 else 42) for n in range(7)]
    outline = [*arc(36, 180, 360, at=(0, -6)), *hem]
    if idle:
        return [Polygon(outline, fill=WHITE, stroke="muted", stroke_width=3), *eyes(12, -6, 5)]
    return [Polygon(outline, stroke="muted", stroke_width=2, dashed=True)]


def disc(radius: float) -> list[Shape]:
    return [
        Circle((0, 0), radius, fill="muted", fill_opacity=0.12, stroke="muted", stroke_width=3),
        *(Circle((0, 0), radius * share, stroke="grid", stroke_width=2) for share in (0.4, 0.7)),
        *(Circle((side * radius, 0), 12, fill="muted") for side in (-1, 0, 1)),
    ]


def lantern(lit: bool) -> list[Shape]:
    return [
        Rect(
            -40,
            -44,
            80,
            88,
            30,
            fill="yellow",
            fill_opacity=0.7 if lit else 0.15,
            stroke="amber",
            stroke_width=4,
        ),
        *(Rect(-20, y, 40, 12, 4, fill="brown") for y in (-54, 42)),
    ]


def hole(occupied: bool) -> list[Shape]:
    mouse = [
        *(Circle((x, -46), 14, fill="muted") for x in (-21, 21)),
        Circle((0, -22), 26, fill="muted"),
        *eyes(10, -27),
        Circle((0, -14), 5, fill="pink"),
    ]
    rim = Polygon(arc(48, 0, 360, squash=0.35), fill=DARK, stroke="amber", stroke_width=5)
    return [rim, Group(mouse if occupied else [])]


def bulb() -> list[Shape]:
    return [
        Rect(-13, -44, 26, 22, 4, fill="muted"),
        Circle((0, 0), 31, fill="yellow", stroke="amber", stroke_width=3),
        stroke(WHITE, 4, *arc(20, 105, 180)),
    ]


def light(radius: float) -> list[Shape]:
    return [Circle((0, 0), radius, fill="yellow", fill_opacity=0.16)]


def belt(length: float, width: float, manual: bool) -> list[Shape]:
    slats = range(30, int(length) - 15, 30)
    return [
        Rect(
            -length / 2,
            -width / 2,
            length,
            width,
            12,
            fill="grid",
            stroke="muted",
            stroke_width=3,
            dashed=manual,
        ),
        *(
            stroke("paper", 3, (x - length / 2, 8 - width / 2), (x - length / 2, width / 2 - 8))
            for x in slats
        ),
    ]
