"""Things with switches, plumbing, and what hangs on walls."""

from scoring.spatialworld.view.mesh import Finish
from scoring.spatialworld.view.shapes import parts as p
from scoring.spatialworld.view.shapes.furniture import hollow
from scoring.spatialworld.view.shapes.parts import WHOLE, Builder, Fit, Part, Parts, lit, middle, turned

FACE = (0.97, 1.005)
FLAME, BASIN = "#ff6a33", "#d5dfe5"
SINK_DEPTH = 0.1  # metres at least: VirtualHome's sinks are flat
SHADE: p.Profile = ((1, 0), (0.6, 1), (0, 0.98))


def fridge(fit: Fit) -> Parts:
    if "open" in fit.states:
        yield from hollow(fit, "#e3e8ec", "#f4fbff")
        return
    yield Part(p.STEEL, z=(0, 0.92))
    for door, handle in (((0.03, 0.34), (0.18, 0.31)), ((0.35, 1), (0.42, 0.7))):
        yield Part("#e3e8ec", y=door, z=(0.92, 0.98))
        yield Part(p.GREY, (0.86, 0.89), handle, (0.98, 1.03))


def microwave(fit: Fit) -> Parts:
    yield Part(p.DARK, (0, 0.22), z=(0, 1.005))
    yield lit(Part(p.GREY, (0.04, 0.18), (0.72, 0.86), (1, 1.01)), fit, p.GREEN)
    if "open" in fit.states:
        yield from hollow(fit, p.STEEL, p.WHITE)
    else:
        yield Part(p.STEEL)
        yield lit(Part(p.BLACK, (0.3, 0.93), (0.15, 0.85), FACE), fit)


def cooker(fit: Fit) -> Parts:
    top = fit.deck(min(1.0, fit.y(0.95)), lowest=0.7)
    if "open" in fit.states:
        yield from (
            part._replace(y=(part.y[0] * top, part.y[1] * top)) for part in hollow(fit, p.STEEL, p.DARK)
        )
    else:
        yield Part(p.STEEL, y=(0, top - 0.01))
        yield lit(Part(p.BLACK, middle(0.76), (0.2, top * 0.68), FACE), fit, p.ORANGE)
        yield Part(p.DARK, middle(0.8), (top * 0.74, top * 0.77), (1, 1.05))
    for x in p.ends(0.26, 0.14):
        for z in p.ends(0.26, 0.14):
            yield lit(Part(p.BLACK, x, (top - 0.01, top + 0.004), z, p.CYLINDER), fit, FLAME)


def washer(fit: Fit) -> Parts:
    yield Part(p.WHITE, z=(0, 0.97))
    yield lit(Part(p.GREY, (0.08, 0.4), (0.86, 0.94), FACE), fit, p.GREEN)
    for width, colour, front in (
        (0.72, p.STEEL, 1.0),
        (0.56, p.BLACK if "open" in fit.states else p.NAVY, 1.01),
    ):
        yield Part(colour, middle(width), middle(fit.y(width * fit.size[0])), (0.9, front), p.CYLINDER, "z")


def burner(fit: Fit) -> Parts:
    """AI2-THOR lists no cooker, so each burner brings its quarter of one."""
    x, z = middle(fit.x(0.4)), middle(fit.z(0.36))
    yield Part(p.DARK, x, (-fit.y(0.03), 0.2), z)
    yield Part(p.STEEL, x, (-fit.y(fit.base), -fit.y(0.03)), z)
    yield lit(turned(p.BLACK, ((1, 0), (1, 1), (0.7, 1), (0.7, 0))), fit, FLAME)
    yield lit(turned(p.GREY, width=0.4), fit, p.YELLOW)


def knob(fit: Fit) -> Parts:
    return [lit(turned(p.BLACK, p.BALL), fit, FLAME), Part(p.WHITE, middle(0.12), (0.5, 1.02), middle(0.7))]


def toaster(fit: Fit) -> Parts:
    yield Part(p.BLACK, y=(0, 0.1))
    yield Part(p.STEEL, middle(0.96), (0.1, 0.9), middle(0.96))
    yield from (lit(Part(p.BLACK, x, (0.8, 0.91), middle(0.7)), fit, FLAME) for x in p.ends(0.16, 0.24))


def coffee_machine(fit: Fit) -> Parts:
    yield from (Part(p.DARK, middle(0.8), y, (0.05, 0.9)) for y in ((0, 0.08), (0.78, 1)))
    yield Part(p.STEEL, middle(0.78), middle(0.8), (0.06, 0.4))
    yield Part(p.BLACK, middle(0.2), (0.68, 0.8), (0.55, 0.75), p.CYLINDER)
    yield lit(Part(p.GREY, middle(0.3), (0.85, 0.93), (0.85, 0.91)), fit, p.GREEN)


def lamp(fit: Fit) -> Parts:
    neck = 1 - min(0.5, fit.y(0.32))
    yield turned(p.DARK, width=0.6, y=(0, fit.y(0.025)))
    yield turned(p.BRASS, width=0.08, y=(0, neck + 0.05))
    yield lit(turned("#d8ccb4", SHADE, y=(neck, 1)), fit)


def pendant(fit: Fit) -> Parts:
    return [lit(turned(p.CREAM, p.CUSHION), fit)]


def candle(fit: Fit) -> Parts:
    yield turned(p.CREAM, y=(0, 0.8))
    yield turned(p.BLACK, width=0.08, y=(0.8, 0.92))
    if "on" in fit.states:
        yield lit(turned(p.ORANGE, ((0, 0), (1, 0.3), (0, 1)), 0.45, (0.85, 1.25)), fit, "#ffb02e")


def monitor(fit: Fit) -> Parts:
    panel = middle(min(0.8, fit.z(0.04)))
    yield Part(p.DARK, middle(0.35), (0, 0.03), middle(0.8))
    yield Part(p.DARK, middle(0.07), (0, 0.2), middle(min(0.7, fit.z(0.03))))
    yield Part(p.BLACK, y=(0.14, 1), z=panel)
    yield lit(Part("#39465a", middle(0.95), (0.18, 0.965), (0.5, panel[1] + fit.z(0.003))), fit, p.SCREEN)


def laptop(fit: Fit) -> Parts:
    base, lid = fit.y(0.015), fit.y(max(fit.size[1], 0.22))
    yield Part(p.STEEL, y=(0, base), z=(0.1, 1))
    if "shut" in fit.states:
        yield Part(p.GREY, y=(base * 1.1, base * 1.9), z=(0.1, 1))
        return
    yield Part(p.DARK, middle(0.86), (0, base * 1.15), (0.22, 0.66))
    yield Part(p.GREY, middle(0.28), (0, base * 1.1), (0.72, 0.94))
    yield Part(p.GREY, y=(0, lid), z=(0.07, 0.1))
    yield lit(Part(p.BLACK, middle(0.92), (lid * 0.12, lid * 0.95), (0.09, 0.105)), fit, p.SCREEN)


def tower(fit: Fit) -> Parts:
    yield Part(p.DARK)
    yield from (Part(p.BLACK, middle(0.8), (y, y + 0.06), middle(1.01)) for y in (0.74, 0.84))
    yield lit(Part(p.GREY, middle(0.2), (0.5, 1.005), (0.85, 0.92)), fit, p.GREEN)


def phone(fit: Fit) -> Parts:
    return [Part(p.BLACK), lit(Part(p.NAVY, middle(0.86), (0.5, 1.1), middle(0.86)), fit, p.SCREEN)]


def switch(fit: Fit) -> Parts:
    return [Part(p.WHITE), lit(Part(p.GREY, middle(0.3), middle(0.45), middle(1.6)), fit, p.YELLOW)]


def basin(fit: Fit) -> Parts:
    """A lining, which shows even inside a sink with the same box."""
    bottom = max(0.0, 1 - fit.y(0.2)) if fit.size[1] > 0.45 and fit.size[0] * fit.size[2] < 0.6 else 0.0
    yield from p.tray(fit, BASIN, 0.045, (bottom + fit.y(0.004), 0.96), inset=0.02)
    drain = (bottom, bottom + fit.y(0.012))
    yield Part(p.GREY, middle(fit.x(0.05)), drain, middle(fit.z(0.05)), p.CYLINDER)


def sink(fit: Fit) -> Parts:
    """A tall box is a basin on a pedestal."""
    bowl = 1 - fit.y(0.2) if fit.size[1] > 0.45 else min(0.0, 1 - fit.y(SINK_DEPTH))
    yield from p.tray(fit, p.WHITE, 0.04, (bowl, 1), BASIN)
    if bowl > 0:
        yield turned(p.WHITE, width=0.35, y=(0, bowl))


def bathtub(fit: Fit) -> Parts:
    return p.tray(fit, p.WHITE, 0.08, (0, min(1.0, fit.y(0.65))), BASIN)


def tap(fit: Fit) -> Parts:
    x, pipe = middle(min(0.5, fit.x(0.03))), min(0.3, fit.z(0.03))
    yield Part(p.STEEL, x, WHOLE, (0.1, 0.1 + pipe), p.CYLINDER)
    yield Part(p.STEEL, x, (1 - fit.y(0.025), 1), (0.1, 0.95), p.CYLINDER, "z")
    yield Part(p.GREY, middle(min(1, fit.x(0.16))), (0, fit.y(0.03)), (0.05, 0.15 + pipe))
    if "on" in fit.states:
        yield Part(p.WATER, x, (-fit.y(0.12), 0.95), (0.9 - pipe, 0.9), p.CYLINDER, finish=Finish.GLOWING)


def toilet(fit: Fit) -> Parts:
    seat = min(1.0, fit.y(0.44))
    cistern = min((load for load in fit.loads if load > seat * 1.4), default=max(0.9, seat * 1.85))
    bowl: p.Profile = ((0.6, 0), (0.55, 0.4), (0.95, 0.8), (1, 1), (0.72, 1), (0.45, 0.62))
    yield Part(p.WHITE, middle(0.85), (0, seat), (0.25, 1), bowl)
    yield Part(p.WATER, middle(0.45), (0, seat * 0.68), (0.42, 0.83), p.CYLINDER)
    yield Part(p.WHITE, WHOLE, (seat * 0.8, cistern), (0, 0.26))
    yield Part(p.STEEL, middle(0.14), (seat, cistern + 0.012), (0.09, 0.17), p.CYLINDER)
    if "shut" in fit.states:
        yield Part(p.WHITE, middle(0.86), (seat, seat * 1.06), (0.25, 1), p.CYLINDER)
    else:
        yield Part(p.WHITE, middle(0.8), (seat, seat * 2), (0.27, 0.3), p.CYLINDER, "z")


def glazing(fit: Fit) -> Parts:
    """Only the frame and a glint or two, so that what is behind the glass is seen."""
    pane = middle(min(1, fit.z(0.025)))
    yield from p.border(fit, p.STEEL, 0.03, pane)
    if "open" not in fit.states:
        yield from (Part(p.GLASS, (x, x + fit.x(0.012)), (x + 0.3, x + 0.7), pane) for x in (0.12, 0.17))


def window(fit: Fit) -> Parts:
    frame, pane = middle(min(1, fit.z(0.12))), middle(min(0.5, fit.z(0.06)))
    yield from p.border(fit, p.WHITE, 0.05, frame)
    yield Part(p.WHITE, middle(fit.x(0.03)), z=frame)
    yield Part(p.WHITE, y=middle(fit.y(0.03)), z=frame)
    for colour, y in (("#bfdcb2", (0.01, 0.2)), ("#dceefb", (0.2, 0.5)), ("#bfe0fa", (0.5, 0.99))):
        yield Part(colour, middle(0.98), y, pane, finish=Finish.GLOWING)


def mirror(fit: Fit) -> Parts:
    yield from p.border(fit, p.GREY, 0.025)
    yield Part("#d3e6ee", middle(0.98), middle(0.98), middle(0.6))
    yield from (Part(p.WHITE, (x, x + 0.02), (x + 0.3, x + 0.65), middle(0.62)) for x in (0.15, 0.21))


def picture(frame: str) -> Builder:
    def build(fit: Fit) -> Parts:
        yield from p.border(fit, frame, 0.035, middle(min(1, fit.z(0.04))))
        layers = [middle(min(0.7, fit.z(0.02)) * share) for share in (0.8, 0.9, 1.0)]
        yield Part("#f3d9ae", middle(0.98), middle(0.98), layers[0])
        yield Part(p.ORANGE, (0.6, 0.6 + fit.x(0.22 * fit.size[1])), (0.58, 0.8), layers[1], p.CYLINDER, "z")
        yield Part("#6f9f8a", (0.04, 0.7), (0.02, 0.55), layers[1], p.CYLINDER, "z")
        yield Part("#47776f", middle(0.98), (0.01, 0.28), layers[2])

    return build
