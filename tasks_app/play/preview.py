"""The picture that stands for a finished tour where its link is shared. It shows nothing of any level."""

from scoring.drawing import Drawing, Line, Rect, Shape, Text
from tasks_app.play.tours import Mark, Scorecard

WIDTH, HEIGHT, MARGIN = 1200, 630, 70
TILE, GAP, TILE_TOP = 92, 15, 330


def draw_preview(card: Scorecard) -> Drawing:
    total = len(card.attempts)
    challenge = "Can you do better?"
    if card.rivals:
        challenge = f"The best model scored {card.rivals[0].points:g} on the same levels. {challenge}"
    shapes: list[Shape] = [
        Rect(0, 0, WIDTH, 16, fill="accent"),
        Text((MARGIN, 105), "Spatial Arena: the tour", size=40, fill="accent", anchor="start", bold=True),
        Text((MARGIN, 215), f"I scored {card.you.points:g} of {total}", size=104, anchor="start"),
        Text((MARGIN, 540), challenge, size=34, fill="muted", anchor="start"),
    ]
    step = min(TILE + GAP, (WIDTH - 2 * MARGIN + GAP) / max(total, 1))
    for place, mark in enumerate(card.you.marks):
        shapes += _tile(mark, MARGIN + place * step, step - GAP)
    return Drawing(WIDTH, HEIGHT, shapes, f"A score of {card.you.points:g} of {total} on the tour")


def _tile(mark: Mark, left: float, side: float) -> list[Shape]:
    def stroke(colour: str, *points: tuple[float, float]) -> Line:
        return Line(
            [(left + x * side, TILE_TOP + y * side) for x, y in points], stroke=colour, stroke_width=9
        )

    middle = left + side / 2
    sign: list[Shape]
    if mark.is_fraction:
        sign = [Text((middle, TILE_TOP + side / 2), f"{mark.points:.0%}", size=30, bold=True)]
    elif mark.points:
        sign = [stroke("paper", (0.26, 0.52), (0.43, 0.69), (0.74, 0.33))]
    else:
        sign = [stroke("muted", (0.33, 0.33), (0.67, 0.67)), stroke("muted", (0.67, 0.33), (0.33, 0.67))]
    return [
        Rect(left, TILE_TOP, side, side, 16, fill="good" if mark.points == 1 else "tile"),
        *sign,
        Text(
            (middle, TILE_TOP + side + 24), mark.level_set.task.title.replace("’", "'"), size=16, fill="muted"
        ),
    ]
