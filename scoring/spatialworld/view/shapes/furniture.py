"""Things to sit on, lie on and put other things on."""

from scoring.spatialworld.view.shapes import parts as p
from scoring.spatialworld.view.shapes.parts import (
    WHOLE,
    Builder,
    Fit,
    Part,
    Parts,
    ends,
    legs,
    middle,
    turned,
)

SEAT_DEPTH = 0.95  # metres: a deeper sofa runs round a corner
WORKTOP, UNITS = "#e4e0d8", "#7f9a94"


def _worktop(fit: Fit) -> float:
    """A tall box includes shelves or cupboards above the surface."""
    if fit.base + fit.size[1] > 1.2 and fit.base < 0.6:
        return fit.deck(fit.y(0.85 - fit.base), lowest=fit.y(0.6 - fit.base))
    return fit.deck(1.0, lowest=0.7) if max(fit.loads, default=1) < 0.97 else fit.top


def table(colour: str) -> Builder:
    def build(fit: Fit) -> Parts:
        top = _worktop(fit)
        under = top - fit.y(0.035)
        yield Part(colour, y=(under, top))
        yield Part(colour, middle(0.9), (under - fit.y(0.05), under), middle(0.9))
        yield from legs(fit, colour, under)
        for level in _lower_decks(fit, top):
            yield Part(colour, middle(0.94), (level - fit.y(0.02), level), middle(0.94))

    return build


def _lower_decks(fit: Fit, top: float) -> list[float]:
    """The heights of the boards that it takes to carry the loads between the floor and a top."""
    levels: list[float] = []
    for load in fit.loads:
        if fit.y(0.04) < load < top - fit.y(0.125) and (not levels or load > levels[-1] + fit.y(0.12)):
            levels.append(load)
    return levels


def chair(fit: Fit) -> Parts:
    seat = fit.deck(min(0.5, fit.y(0.47)))
    back = (0.04, 0.04 + fit.z(0.035))
    yield from legs(fit, p.WALNUT, seat - 0.04, 0.035)
    yield Part(p.OAK, middle(0.96), (seat - 0.05, seat), middle(0.96))
    yield from (Part(p.WALNUT, x, (seat, 1), back) for x in ends(fit.x(0.035), 0.04))
    yield from (Part(p.OAK, middle(0.8), y, back) for y in ((0.66, 0.75), (0.82, 0.98)))


def stool(fit: Fit) -> Parts:
    yield turned(p.OAK, y=(1 - fit.y(0.05), 1))
    for x in ends(0.1, 0.18):
        yield from (Part(p.WALNUT, x, (0, 0.96), z) for z in ends(0.1, 0.18))


def upholstered(frame: str, cushion: str) -> Builder:
    def build(fit: Fit) -> Parts:
        seat, foot = fit.deck(0.46), 0.07
        arm, back = min(fit.x(0.17), 0.16), min(fit.z(0.2), 0.2)
        yield from legs(fit, p.WALNUT, foot)
        yield Part(frame, y=(foot, seat * 0.62), z=(0, 0.98))
        yield Part(frame, y=(foot, 0.92), z=(0, back * 0.6))
        yield from (Part(frame, x, (foot, 0.68)) for x in ends(arm))
        for x in _shares(arm, 1 - arm, round(fit.size[0] / 0.85), gap=fit.x(0.012)):
            yield Part(cushion, x, (seat * 0.62, seat), (back, 1))
            yield Part(cushion, x, (seat, 1), (back * 0.6, back * 1.15))

    return build


def bed(fit: Fit) -> Parts:
    top = fit.deck(min(1.0, fit.y(0.55)))
    yield Part(p.WALNUT, y=(0, top * 0.5))
    yield Part(p.WALNUT, y=(0, max(1, top + fit.y(0.25))), z=(0, fit.z(0.06)))
    yield Part(p.WHITE, middle(0.95), (top * 0.5, top - 0.02), (0.02, 0.97))
    yield Part("#6f93c4", middle(0.98), (top * 0.55, top), (0.36, 0.985))
    yield Part("#c9d9ee", middle(0.985), (top * 0.55, top + 0.003), (0.28, 0.38))


def _boards(fit: Fit, bottom: float) -> list[float]:
    """The heights of shelves: one under each load, and more where they would hide nothing."""
    levels = [bottom, 1.0]
    spare = [start for start, _ in _shares(0, 1, round(fit.size[1] / 0.45))]
    clear = [level for level in spare if not any(0 < level - load < fit.y(0.35) for load in fit.loads)]
    for level in (*fit.loads, *clear):
        if bottom < level < 1 and all(abs(level - other) > fit.y(0.16) for other in levels):
            levels.append(level)
    return levels[2:]


def shelving(fit: Fit) -> Parts:
    board = fit.y(0.025)
    yield from (Part(p.OAK, x) for x in ends(fit.x(0.025)))
    yield Part(p.PINE, z=(0, fit.z(0.01)))
    yield from (Part(p.OAK, y=(level - board, level)) for level in (0.06, *_boards(fit, 0.06), 1.0))


def shelf(fit: Fit) -> Parts:
    """Its box often includes the space above the board."""
    usual = 1.0 if fit.size[1] < 0.06 else 0.0
    top = min((load for load in fit.loads if load > -fit.y(0.05)), default=usual)
    yield Part(p.PINE, y=(top - fit.y(0.025), top))


def chest(colour: str) -> Builder:
    def build(fit: Fit) -> Parts:
        top = fit.deck(1.0, lowest=0.6) if max(fit.loads, default=1) < 0.97 else fit.top
        under, foot = top - fit.y(0.03), fit.y(0.06)
        yield from legs(fit, p.WALNUT, foot)
        yield Part(colour, y=(under, top))
        if decks := _lower_decks(
            fit, top
        ):  # what a player can reach in it should be seen, so it has no front
            yield from (Part(colour, x, (foot, under), (0, 0.97)) for x in ends(fit.x(0.025), 0.015))
            yield Part(p.PINE, middle(0.97), (foot, under), (0, fit.z(0.01)))
            for level in decks if decks[0] < foot + fit.y(0.12) else (foot + fit.y(0.02), *decks):
                yield Part(p.PINE, middle(0.95), (level - fit.y(0.02), level), (0.01, 0.96))
            return
        yield Part(colour, middle(0.97), (foot, under), (0, 1 - fit.z(0.025)))
        front = 1 - fit.z(0.025)
        for y in _shares(foot, under, round(fit.size[1] / 0.26), gap=fit.y(0.02)):
            grip = (y[0] + y[1]) / 2
            yield Part(p.PINE, middle(0.9), y, (front, front + fit.z(0.008)))
            yield Part(p.DARK, middle(0.2), (grip, grip + fit.y(0.015)), (front, 1))

    return build


def counter(fit: Fit) -> Parts:
    """AI2-THOR's box is often just the slab, so the units below it reach down to the floor."""
    top = _worktop(fit) if fit.size[1] > 0.3 else fit.top
    under = top - fit.y(0.035)
    yield Part(WORKTOP, y=(under, top))
    if fit.base < 1.2:
        plinth = fit.y(0.09 - fit.base)
        yield Part(UNITS, middle(1 - fit.x(0.08)), (plinth, under), middle(1 - fit.z(0.08)))
        yield Part(p.DARK, middle(1 - fit.x(0.16)), (-fit.y(fit.base), plinth), middle(1 - fit.z(0.16)))


def cupboard(colour: str, inside: str = p.CREAM) -> Builder:
    def build(fit: Fit) -> Parts:
        door = 1 - fit.z(0.02)
        doors = _shares(0, 1, round(fit.size[0] / 0.75), gap=fit.x(0.008))
        if "open" in fit.states:
            yield from hollow(fit, colour, inside)
            return
        yield Part(colour, z=(0, door))
        grip = 0.2 if fit.base > 1.1 else 0.75 if fit.size[1] < 1.2 else 0.55
        for index, x in enumerate(doors):
            yield Part(colour, x, middle(1 - fit.y(0.012)), (door, 1))
            handle = x[0] + fit.x(0.04) if index % 2 else x[1] - fit.x(0.055)
            reach = (grip - fit.y(0.06), grip + fit.y(0.06))
            yield Part(p.DARK, (handle, handle + fit.x(0.015)), reach, (1, 1 + fit.z(0.025)))

    return build


def hollow(fit: Fit, colour: str, inside: str) -> Parts:
    """A cupboard with its door swung out, and a board under whatever stands above its bottom."""
    side, board = fit.x(0.02), fit.y(0.015)
    yield from (Part(colour, x) for x in ends(side))
    yield from (Part(colour, y=y) for y in ends(board))
    yield Part(inside, middle(0.98), middle(0.98), (0, fit.z(0.015)))
    yield Part(colour, (-side, 0), WHOLE, (1, 1 + fit.z(min(fit.size[0], 0.33))))
    for level in _boards(fit, 0.0):
        yield Part(inside, middle(0.97), (level - board, level), (0.02, 0.92))


def drawer(fit: Fit) -> Parts:
    if "open" in fit.states:
        yield from p.tray(fit, p.PINE, 0.012, (0, 0.8), p.CREAM)
    else:
        yield Part(p.PINE, middle(0.98), middle(0.96), (0, 0.98))
    yield Part(p.PINE, middle(1 - fit.x(0.008)), middle(1 - fit.y(0.008)), (1 - fit.z(0.01), 1 + fit.z(0.01)))
    yield Part(p.DARK, middle(min(0.5, fit.x(0.14))), middle(fit.y(0.015)), (1, 1 + fit.z(0.035)))


def carton(colour: str) -> Builder:
    def build(fit: Fit) -> Parts:
        yield from p.tray(fit, colour, 0.01, (0, 0.9), p.WALNUT)
        if "open" in fit.states:
            yield from (Part(colour, x, (0.88, 0.9)) for x in ((-0.18, 0), (1, 1.18)))
        else:
            yield Part(colour, y=(0.9, 0.93))
            yield Part(p.CREAM, middle(0.14), (0.7, 0.935), middle(1.01))

    return build


def curtains(fit: Fit) -> Parts:
    yield Part(p.GREY, y=(1 - fit.y(0.025), 1), z=middle(min(1, fit.z(0.025))))
    drawn = ends(0.2) if "shut" not in fit.states and fit.size[0] > 0.8 else (WHOLE,)
    for start, end in drawn:
        for fold, x in enumerate(_shares(start, end, round((end - start) * fit.size[0] / 0.09))):
            yield Part(
                ("#c98f7d", "#d9a896")[fold % 2], x, (0, 0.99), middle(min(1, fit.z(0.09))), p.CYLINDER
            )


def blinds(fit: Fit) -> Parts:
    return (Part(p.CREAM, y=y) for y in _shares(0, 1, round(fit.size[1] / 0.06), gap=fit.y(0.015)))


def _shares(start: float, end: float, count: int, gap: float = 0.0) -> list[p.Span]:
    count = min(max(count, 1), 24)
    step = (end - start) / count
    return [(start + index * step + gap / 2, start + (index + 1) * step - gap / 2) for index in range(count)]
