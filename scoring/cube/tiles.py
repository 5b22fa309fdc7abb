"""Single tiles as SVG, for the games to lay on nets, cubes and the ground."""

from collections.abc import Iterable

from scoring.cube.die import Face
from scoring.cube.patterns import SIDE, caption, tile
from scoring.drawing import Drawing
from scoring.drawing.svg import to_svg


def tile_svg(face: Face, *, printed: bool = False) -> str:
    shape = tile(face, (SIDE / 2, SIDE / 2), SIDE, printed=printed)
    return to_svg(Drawing(SIDE, SIDE, [shape], caption(face)))


def upright_tiles(patterns: Iterable[str]) -> dict[str, str]:
    return {pattern: tile_svg(Face(pattern, 0)) for pattern in patterns}
