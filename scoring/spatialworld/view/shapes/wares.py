"""Small things: food, crockery, tools and ornaments."""

from scoring.spatialworld.view.shapes import parts as p
from scoring.spatialworld.view.shapes.parts import BALL, WHOLE, Builder, Fit, Part, Parts, middle, turned

LIQUIDS = {"coffee": "#5b3a22", "wine": "#8c1f42"}
BEAKER: p.Profile = ((0, 0), (0.82, 0), (1, 1), (0.88, 1), (0.74, 0.1), (0, 0.1))
BOWL: p.Profile = ((0, 0), (0.5, 0), (0.84, 0.45), (1, 1), (0.93, 1), (0.76, 0.5), (0.45, 0.12), (0, 0.12))
POT: p.Profile = ((0, 0), (0.96, 0), (1, 1), (0.93, 1), (0.9, 0.1), (0, 0.1))
VASE: p.Profile = ((0, 0), (0.55, 0), (1, 0.35), (0.9, 0.6), (0.42, 0.82), (0.6, 1), (0.5, 1), (0, 0.7))
GOBLET: p.Profile = ((0, 0), (0.8, 0), (0.12, 0.06), (0.12, 0.42), (0.95, 0.65), (0.88, 1), (0, 0.5))
FLASK: p.Profile = ((0, 0), (1, 0), (1, 0.58), (0.8, 0.68), (0.36, 0.78), (0.34, 0.92))
CONE: p.Profile = ((0, 0), (1, 0), (0.8, 0.6), (0.2, 1))


def vessel(colour: str, profile: p.Profile, *extras: Part, z: p.Span = WHOLE, level: float = 0.8) -> Builder:
    def build(fit: Fit) -> Parts:
        yield Part(colour, z=z, profile=profile)
        yield from extras
        if "filled" in fit.states:
            liquid = next((colour for name, colour in LIQUIDS.items() if name in fit.states), p.WATER)
            yield Part(liquid, y=(0, level), z=z, profile=((0.86, 1), (0, 1)))

    return build


def mug(colour: str) -> Builder:
    handle = [Part(colour, middle(0.14), y, (0.72, 1)) for y in ((0.22, 0.33), (0.7, 0.81))]
    return vessel(colour, POT, *handle, Part(colour, middle(0.14), (0.22, 0.81), (0.93, 1.02)), z=(0, 0.78))


def bottle(colour: str, cap: str = p.WHITE) -> list[Part]:
    label = turned(p.CREAM, ((1, 0), (1, 1)), 1.02, (0.2, 0.45))
    return [turned(colour, FLASK), label, turned(cap, width=0.42, y=(0.9, 1))]


def jar(colour: str, lid: str = p.STEEL) -> list[Part]:
    return [turned(colour, width=0.9, y=(0, 0.78)), turned(lid, width=0.8, y=(0.78, 1))]


def fruit(colour: str, stalk: str = p.LEAF) -> list[Part]:
    return [turned(colour, BALL, y=(0, 0.92)), turned(stalk, width=0.12, y=(0.85, 1.03))]


def slices(skin: str, flesh: str) -> list[Part]:
    """Each stands on its edge, beside the others."""
    return [
        Part(skin, middle(0.55), profile=p.CYLINDER, axis="x"),
        Part(flesh, middle(0.6), middle(0.88), middle(0.88), p.CYLINDER, "x"),
        Part(flesh, middle(0.3), middle(1.02), middle(1.02), p.CYLINDER, "x"),
    ]


def utensil(head: str, handle: str, profile: p.Profile | None = None, length: float = 0.35) -> Builder:
    def build(fit: Fit) -> Parts:
        y = (0, min(1.0, fit.y(0.015)))
        yield Part(handle, middle(min(0.6, fit.x(0.018))), y, (0, 1.05 - length))
        yield Part(head, middle(min(1.0, fit.x(0.045))), (0, y[1] * 0.8), (1 - length, 1), profile)

    return build


def upright_tool(head: str, handle: str) -> list[Part]:
    return [turned(head, CONE, y=(0, 0.2)), turned(handle, width=0.16, y=(0.15, 1))]


def packet(colour: str, band: str = p.WHITE) -> list[Part]:
    return [Part(colour), Part(band, middle(1.01), middle(1.03), middle(0.3))]


def book(fit: Fit) -> Parts:
    if "open" in fit.states:
        yield Part(p.NAVY, middle(1.3), (0, 0.3))
        yield from (Part(p.WHITE, x, (0.3, 0.8), middle(0.94)) for x in ((-0.12, 0.49), (0.51, 1.12)))
    else:
        yield Part(p.WHITE, (0.02, 0.97), middle(0.8), middle(0.95))
        yield from (Part(p.NAVY, y=y) for y in p.ends(0.14))
        yield Part(p.NAVY, (0, 0.04))
        yield Part(p.BRASS, middle(0.5), (0.9, 1.02), (0.2, 0.32))


def roll(fit: Fit) -> Parts:
    yield turned(p.CARD, width=0.36, y=(0, 1.01))
    if "used up" not in fit.states:
        yield turned(p.WHITE)


def bat(fit: Fit) -> Parts:
    x, y, z = (middle(min(1.0, 0.07 / side)) for side in fit.size)
    profile = ((0, 0), (0.7, 0), (0.4, 0.04), (0.45, 0.35), (1, 0.7), (1, 0.98), (0, 1))
    if fit.size[1] == max(fit.size):
        return [Part(p.PINE, x, WHOLE, z, profile)]
    return [Part(p.PINE, x, (0, y[1] - y[0]), WHOLE, profile, "z")]


def racket(fit: Fit) -> Parts:
    if fit.size[1] > 0.3:
        x = middle(min(1.0, fit.x(0.025)))
        head = [Part(p.RED, x, (0.4, 1), WHOLE, p.CYLINDER, "x")]
        return [*head, Part(p.BLACK, x, (0, 0.42), middle(0.12))]
    y = (0, min(1.0, fit.y(0.025)))
    strings = Part(p.CREAM, middle(0.85), (0, y[1] * 1.1), (0.45, 0.95), p.CYLINDER)
    return [Part(p.RED, WHOLE, y, (0.4, 1), p.CYLINDER), strings, Part(p.BLACK, middle(0.12), y, (0, 0.42))]


def keypad(colour: str) -> list[Part]:
    keys = [
        Part(p.STEEL, (x, x + 0.18), (0.5, 1.15), (z, z + 0.1))
        for x in (0.15, 0.41, 0.67)
        for z in (0.1, 0.27, 0.44, 0.61, 0.78)
    ]
    return [Part(colour), *keys]


PLANT = [
    turned(p.CLAY, ((0, 0), (0.7, 0), (1, 1), (0.88, 1), (0.85, 0.9)), 0.55, (0, 0.3)),
    turned(p.WALNUT, width=0.46, y=(0.2, 0.27)),
    turned(p.WALNUT, width=0.05, y=(0.2, 0.7)),
    Part(p.LEAF, (0, 0.55), (0.42, 0.7), (0.15, 0.7), BALL),
    Part("#56a85c", (0.45, 1), (0.48, 0.78), (0.05, 0.6), BALL),
    Part("#4a9b54", (0.25, 0.8), (0.4, 0.68), (0.45, 1), BALL),
    Part("#69b968", (0.22, 0.75), (0.66, 1), (0.25, 0.78), BALL),
]
FIGURINE = [
    Part(p.DARK, middle(0.8), (0, 0.12), middle(0.8)),
    turned(p.BRASS, ((0.9, 0), (0.45, 0.5), (1, 0.85), (0.2, 1)), 0.7, (0.12, 0.78)),
    turned(p.BRASS, BALL, 0.42, (0.76, 1)),
]
TEDDY = [
    turned(p.OAK, BALL, 0.66, (0, 0.6)),
    turned(p.OAK, BALL, 0.52, (0.52, 0.95)),
    *(Part(p.WALNUT, x, (0.84, 1), middle(0.16), BALL) for x in p.ends(0.16, 0.22)),
    *(Part(p.OAK, x, (0, 0.24), (0.45, 1), BALL) for x in p.ends(0.26, 0.1)),
    Part(p.CREAM, middle(0.2), (0.62, 0.76), (0.66, 0.84), BALL),
]
KETTLE = [
    turned(p.STEEL, ((0, 0), (1, 0), (0.95, 0.5), (0.55, 0.95), (0, 1)), 0.85, (0, 0.7)),
    Part(p.STEEL, middle(0.14), (0.42, 0.56), (0.7, 1.05), p.CYLINDER, "z"),
    Part(p.BLACK, middle(0.1), (0.92, 1), middle(0.55)),
    *(Part(p.BLACK, middle(0.1), (0.55, 1), z) for z in p.ends(0.06, 0.22)),
]
CLOCK = [
    Part(p.RED, z=middle(0.7), profile=p.CYLINDER, axis="z"),
    Part(p.WHITE, middle(0.82), middle(0.82), middle(0.74), p.CYLINDER, "z"),
    Part(p.BLACK, middle(0.04), (0.5, 0.82), middle(0.78)),
    Part(p.BLACK, (0.5, 0.72), middle(0.04), middle(0.78)),
]
KEYS = [
    Part(p.STEEL, z=(0, 0.45), profile=((1, 0), (1, 1), (0.7, 1), (0.7, 0))),
    *(Part(p.BRASS, x, z=(0.35, 1)) for x in p.ends(0.2, 0.2)),
]
FRIED_EGG = [turned(p.WHITE, width=1.8, y=(0, 0.12)), turned(p.YELLOW, BALL, 0.7, (0, 0.35))]
