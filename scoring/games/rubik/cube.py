"""A cube's stickers, its turns and its solver. x is right, y up and z to the front."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice

Vector = tuple[float, float, float]

FACES: dict[str, tuple[Vector, Vector, Vector]] = {  # the normal, and the ways that columns and rows run
    "up": ((0, 1, 0), (1, 0, 0), (0, 0, 1)),
    "right": ((1, 0, 0), (0, 0, -1), (0, -1, 0)),
    "front": ((0, 0, 1), (1, 0, 0), (0, -1, 0)),
    "down": ((0, -1, 0), (1, 0, 0), (0, 0, -1)),
    "left": ((-1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "back": ((0, 0, -1), (-1, 0, 0), (0, -1, 0)),
}
SOLVED = "".join(face[0].upper() * 9 for face in FACES).encode()
"""Each sticker is the initial of its home face. Faces are in the order of `FACES`, each read in rows."""
HALF_DEPTH = 4
"""The solver searches so many turns from each end."""


def combined(axes: Iterable[Vector], amounts: Iterable[float]) -> Vector:
    x = y = z = 0.0
    for axis, amount in zip(axes, amounts, strict=True):
        x, y, z = x + axis[0] * amount, y + axis[1] * amount, z + axis[2] * amount
    return x, y, z


def _sources(normal: Vector, sign: int) -> bytes:
    """For each place, the place whose sticker a quarter turn brings there. A `sign` of 1 is clockwise."""
    places = [
        combined(axes, (1.5, column, row))
        for axes in FACES.values()
        for row in (-1, 0, 1)
        for column in (-1, 0, 1)
    ]
    a, b, c = normal

    def source(x: float, y: float, z: float) -> Vector:
        height, around = a * x + b * y + c * z, (b * z - c * y, c * x - a * z, a * y - b * x)
        return combined((normal, around), (height, sign)) if height >= 1 else (x, y, z)

    return bytes(places.index(source(*place)) for place in places)


TURNS = {
    f"rotate_{face}_{way}": _sources(axes[0], sign)
    for face, axes in FACES.items()
    for way, sign in (("cw", 1), ("acw", -1))
}


def turned(stickers: bytes, turn: str) -> bytes:
    return TURNS[turn].translate(stickers.ljust(256))


def reverse(turn: str) -> str:
    start, _, way = turn.rpartition("_")
    return f"{start}_{'acw' if way == 'cw' else 'cw'}"


@lru_cache(maxsize=256)
def solve(stickers: bytes) -> tuple[str, ...] | None:
    """A shortest solution, if there is one of at most twice `HALF_DEPTH` turns."""
    near = _near_solved()
    for layer in islice(_layers(stickers), HALF_DEPTH + 1):
        if met := [(*way, *map(reverse, near[state][::-1])) for state, way in layer.items() if state in near]:
            return min(met, key=len)
    return None


@cache
def _near_solved() -> dict[bytes, tuple[str, ...]]:
    return {state: way for layer in islice(_layers(SOLVED), HALF_DEPTH + 1) for state, way in layer.items()}


def _layers(start: bytes) -> Iterator[dict[bytes, tuple[str, ...]]]:
    """The states that are 0, 1, 2 and more turns away, each with a way there."""
    earlier: dict[bytes, tuple[str, ...]] = {}
    layer: dict[bytes, tuple[str, ...]] = {start: ()}
    while True:
        yield layer
        reached = ((turned(state, turn), (*way, turn)) for state, way in layer.items() for turn in TURNS)
        earlier, layer = layer, {state: way for state, way in reached if state not in earlier}
