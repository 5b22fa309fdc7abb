"""How people play voi."""

from scoring.core.play import Play
from scoring.core.values import Record
from scoring.voi.draw import piece_colour
from scoring.voi.level import VoiLevel
from scoring.voi.outline import corners_of, edge_ends, outline, trapezia
from scoring.voi.rules import read_placements


def setup(level: VoiLevel) -> Record:
    return {
        "size": level.board.size,
        "needed": level.needed,
        "outline": sorted(level.silhouette),
        "silhouette": level.page.public_fields()["silhouette"],
        "pieces": [
            {"name": name, "colour": piece_colour(name, level.inventory), "vertices": dict(piece)}
            for name, piece in level.inventory.items()
        ],
    }


def preview(level: VoiLevel, answer: object) -> Record:
    """The polygons that the answer leaves empty, and those that it fills wrongly."""
    placed = (placement.corners(level.inventory) for placement in read_placements(level.inventory, answer))
    made = outline(edge_ends(corners for corners in placed if not level.board.misses(corners)))
    return {
        "missing": list(map(corners_of, trapezia(level.board.size, level.silhouette, made))),
        "extra": list(map(corners_of, trapezia(level.board.size, made, level.silhouette))),
    }


PLAY = Play(
    element="voi-player",
    setup=setup,
    preview=preview,
    tutorial=(
        "Fill the outlined shape exactly. Where two pieces overlap, they cancel.",
        "Drag a piece onto the board, or tap it and then tap where it goes. Some may not be needed.",
        "Tap the chosen piece again to turn it. Drag it off the board to take it back.",
        "With a keyboard, Enter on a piece places it, the arrows move it, R turns it and Delete removes it.",
    ),
    baseline_tutorial=(
        "Make the solid shape out of pieces. Where two overlap, they cancel.",
        "Choose a piece, a clockwise turn and one of its vertices, then the grid point for that vertex.",
        "You see only a pin for each piece, because a model never sees its pieces drawn either.",
        "Press Answer when you are sure. You have one try.",
    ),
)
