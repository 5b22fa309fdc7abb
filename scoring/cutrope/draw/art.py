"""The common things of a level, in world pixels, each around its own position and facing up."""

from scoring.cutrope.draw.pens import DARK, WHITE, arc, chevron, eyes, polar, stroke
from scoring.cutrope.engine.geometry import Box
from scoring.drawing import Circle, Group, Line, Point, Polygon, Rect, Shape, Text

HAT_BANDS = ("yellow", "teal", "pink", "good")


def candy() -> list[Shape]:
    return [*half(-1), *half(1), Circle((0, 0), 7, fill=WHITE)]


def half(side: int) -> list[Shape]:
    """The left half for -1, the right for 1."""
    twist = [(24, 0), (50, -20), (46, 0), (50, 20)]
    shapes: list[Shape] = [
        Polygon(twist, fill="pink", fill_opacity=0.45, stroke="pink", stroke_width=3),
        Polygon(arc(31, -90, 90), fill="pink", stroke="pink", stroke_width=3),
        *(
            stroke(WHITE, 5, *(polar(8 + 4.4 * n, start + 10 * n) for n in range(5)))
            for start in (-78, -18, 42)
        ),
    ]
    return [Group(shapes, turn=0 if side > 0 else 180)]


def lone_half(side: int) -> list[Shape]:
    return [Group(half(side), at=(-14 * side, 0))]


def target(mood: str) -> list[Shape]:
    """A creature that is `hungry`, `fed` or `asleep`. Its mouth lies on the true target line."""
    shapes: list[Shape] = [
        *(Rect(x, 62, 34, 20, 10, fill="accent") for x in (-46, 12)),
        *(Polygon([(52 * x, -10), (54 * x, -56), (18 * x, -34)], fill="accent") for x in (-1, 1)),
        Rect(-62, -38, 124, 112, 44, fill="accent"),
    ]
    if mood == "hungry":
        return [
            *shapes,
            *(Circle((x, -10), 13, fill=WHITE) for x in (-24, 24)),
            *eyes(23, -14, 6),
            Polygon(arc(42, 0, 180, at=(0, 20), squash=0.9), fill=DARK, stroke=DARK, stroke_width=4),
            Polygon(arc(20, 0, 360, at=(0, 47), squash=0.5), fill="pink"),
        ]
    lids = (195, 345) if mood == "fed" else (15, 165)
    return [
        *shapes,
        *(stroke(WHITE, 5, *arc(12, *lids, at=(x, -6))) for x in (-24, 24)),
        stroke(WHITE, 5, *arc(28 if mood == "fed" else 9, 30, 150, at=(0, 18))),
    ]


def star(lit: bool) -> list[Shape]:
    points = [polar(16 if corner % 2 else 32, 36 * corner - 90) for corner in range(10)]
    return [
        Polygon(points, fill="yellow" if lit else "tile", stroke="amber" if lit else "muted", stroke_width=3)
    ]


def missing_star() -> list[Shape]:
    return [
        Circle((0, 0), 5, fill="yellow"),
        *(stroke("yellow", 4, polar(13, a), polar(22, a)) for a in range(-90, 270, 72)),
    ]


def peg(colour: str) -> list[Shape]:
    return [Circle((0, 0), 16, fill="paper", stroke=colour, stroke_width=6), Circle((0, 0), 6, fill=colour)]


def reach(radius: float) -> list[Shape]:
    return [
        Circle((0, 0), radius, fill="teal", fill_opacity=0.05, stroke="teal", stroke_width=2, dashed=True)
    ]


def rail(start: Point, end: Point) -> list[Shape]:
    return [stroke("muted", 22, start, end), stroke("tile", 14, start, end)]


def route(*points: Point) -> list[Shape]:
    return [Polygon(points, stroke="muted", stroke_width=2, dashed=True)]


def bubble() -> list[Shape]:
    return [
        Circle((0, 0), 62, fill="teal", fill_opacity=0.13, stroke="teal", stroke_width=3),
        stroke("teal", 4, *arc(49, 195, 255)),
    ]


def pump(puffing: bool) -> list[Shape]:
    squeeze = 26 if puffing else 36
    return [
        Polygon([(-9, -44), (9, -44), (17, -12), (-17, -12)], fill="muted"),
        Rect(-squeeze, -18, 2 * squeeze, 62, 24, fill="good"),
        *(stroke(WHITE, 3, (x, 0), (x, 26)) for x in (-12, 0, 12)),
        *(chevron("good", -72 - 40 * n, 13 + 11 * n) for n in range(5 if puffing else 1)),
    ]


def hat(group: int) -> list[Shape]:
    return [
        Rect(-38, 4, 76, 72, 10, fill="violet"),
        Rect(-38, 22, 76, 17, fill=HAT_BANDS[group % len(HAT_BANDS)]),
        Polygon(arc(56, 0, 360, at=(0, 4), squash=0.28), fill="violet"),
        Polygon(arc(38, 0, 360, at=(0, 2), squash=0.22), fill=DARK),
        Text((0, 57), chr(ord("A") + group % 26), size=24, fill=WHITE, bold=True),
    ]


def bouncer(width: float) -> list[Shape]:
    folds = round(width / 16)
    spring = [((width - 28) * (n / folds - 0.5), 7 if n % 2 else -7) for n in range(folds + 1)]
    return [Rect(-width / 2, -15, width, 30, 15, fill="amber"), stroke(WHITE, 3, *spring)]


def gravity_switch() -> list[Shape]:
    """The arrow shows which way things fall."""
    return [
        Circle((0, 0), 36, fill="violet"),
        stroke(WHITE, 7, (0, -18), (0, 17)),
        stroke(WHITE, 7, (-14, 4), (0, 18), (14, 4)),
    ]


def badge(text: str, colour: str = "ink") -> list[Shape]:
    width = 22 + 12.5 * len(text)
    return [
        Rect(-width / 2, -16, width, 32, 10, fill=colour),
        Text((0, 0), text, size=23, fill="paper", bold=True),
    ]


def hit_box(box: Box) -> list[Shape]:
    left, top, right, bottom = box
    return [
        Rect(
            left, top, right - left, bottom - top, fill="bad", fill_opacity=0.08, stroke="bad", stroke_width=2
        )
    ]


def hit_circle(radius: float) -> list[Shape]:
    return [Circle((0, 0), radius, stroke="bad", stroke_width=2)]


def rope(points: list[Point], *, cut: bool) -> Shape:
    return Line(points, stroke="muted" if cut else "brown", stroke_width=3 if cut else 6)
