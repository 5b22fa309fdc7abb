"""People and street furniture."""

from scoring.spatialworld.view.mesh import Finish
from scoring.spatialworld.view.shapes import parts as p
from scoring.spatialworld.view.shapes.parts import BALL, Fit, Part, Parts, middle, turned

SKIN = "#dba882"
LAMPS = {"red": ("#ff3b30", 0.9), "amber": ("#ffb02e", 0.8), "green": ("#2fe36b", 0.7)}

PERSON = [
    *(Part(p.DARK, x, (0, 0.48), middle(0.45), p.CYLINDER) for x in p.ends(0.28, 0.2)),
    Part(p.BLUE, middle(0.72), (0.45, 0.84), middle(0.62), p.CUSHION),
    *(Part(p.BLUE, x, (0.46, 0.81), middle(0.3), p.CUSHION) for x in p.ends(0.17)),
    Part(SKIN, middle(0.42), (0.84, 0.99), middle(0.55), BALL),
    Part(p.WALNUT, middle(0.45), (0.89, 1), (0.18, 0.7), BALL),
    *(Part(p.BLACK, x, (0.91, 0.925), (0.7, 0.77), BALL) for x in p.ends(0.05, 0.4)),
]
HAND = [
    Part(SKIN, (0.15, 0.9), z=(0, 0.68), profile=p.CUSHION),
    *(Part(SKIN, (x, x + 0.17), (0.25, 1), (0.45, 1.05), p.CUSHION, "z") for x in (0.18, 0.355, 0.53, 0.705)),
    Part(SKIN, (0, 0.22), (0.4, 1.25), (0.15, 0.7), p.CUSHION, "z"),
    Part(SKIN, (0.3, 0.8), (-0.4, 0.85), (-0.3, 0.2), p.CYLINDER, "z"),
    Part(p.BLUE, (0.22, 0.88), (-0.7, 1.1), (-1.6, -0.15), p.CYLINDER, "z"),
]


def traffic_light(fit: Fit) -> Parts:
    """A map does not say which way a light faces, so its lamps show on every side."""
    yield turned(p.GREY, width=0.25, y=(0, 0.7))
    yield Part(p.BLACK, middle(0.8), (0.67, 1), middle(0.8))
    for name, (colour, height) in LAMPS.items():
        colour, finish = (colour, Finish.GLOWING) if name in fit.states else (p.DARK, Finish.MATT)
        y = (height - 0.008, height + 0.078)
        yield Part(colour, middle(0.62), y, middle(0.86), p.CYLINDER, "z", finish)
        yield Part(colour, middle(0.86), y, middle(0.62), p.CYLINDER, "x", finish)
