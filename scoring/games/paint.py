"""What the games' drawings share."""

from functools import lru_cache

from scoring.drawing import Point, Rect, Shape, Text

WHITE, YELLOW = "#ffffff", "#ffff00"


@lru_cache(maxsize=1024)
def shaded(colour: str, share: float) -> str:
    """A "#rrggbb" colour with each channel multiplied by `share`."""
    return "#" + bytes(min(255, int(channel * share)) for channel in bytes.fromhex(colour[1:])).hex()


def tag(at: Point, letter: str, *, side: int, fill: str, ink: str) -> list[Shape]:
    """A letter on a small square."""
    x, y = (round(part) for part in at)
    square = Rect(x - side // 2, y - side // 2, side, side, fill=fill)
    return [square, Text((x, y), letter, size=0.75 * side, fill=ink, bold=True)]
