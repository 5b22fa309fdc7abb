"""Our own voi levels: drop pieces that overlap, and keep the figure if it is new and needs them all."""

from collections.abc import Iterator
from random import Random

from scoring.core.prompts import compose_prompt
from scoring.core.task import grade_at, practice_id
from scoring.core.values import Record
from scoring.voi import rules
from scoring.voi.level import TIERS, Grade, VoiLevel
from scoring.voi.outline import EdgeEnd, edge_ends
from scoring.voi.pieces import Corners, Inventory, Placement, bounds
from scoring.voi.solve import Position, Search, positions

PLAIN_SHAPES: list[Corners] = [
    *(
        ((0, 0), (width, 0), (width, height), (0, height))
        for width, height in [(2, 1), (2, 2), (3, 1), (3, 2)]
    ),
    *(((0, 0), (leg, 0), (0, leg)) for leg in (2, 3)),
]
ALL_SHAPES: list[Corners] = [
    *PLAIN_SHAPES,
    ((0, 0), (3, 0), (3, 1), (1, 1), (1, 2), (0, 2)),  # an L
    ((0, 0), (3, 0), (1, 2), (0, 2)),  # a trapezium
    ((0, 0), (2, 0), (3, 1), (1, 1)),  # a parallelogram
    ((0, 0), (4, 0), (2, 2)),  # a roof
]
PLAIN_BOARD = 6  # the size that gets only plain shapes
CANCELLED_SHARE = (0.15, 0.5)  # of the pieces' area


def generate(seed: str, count: int) -> Iterator[Record]:
    seen: set[frozenset[EdgeEnd]] = set()
    for index in range(count):
        random = Random(f"{seed}/voi/{index}")
        grade = TIERS[index * len(TIERS) // count]
        while not (found := _try_level(random, grade, seen)):
            pass
        yield _record(seed, practice_id("voi", index), grade, *found)


def generate_one(seed: str, difficulty: float) -> Record:
    random, grade = Random(seed), grade_at(TIERS, difficulty)
    while not (found := _try_level(random, grade, set())):
        pass
    return _record(seed, practice_id("voi", 0), grade, *found)


def _try_level(
    random: Random, grade: Grade, seen: set[frozenset[EdgeEnd]]
) -> tuple[Inventory, list[Placement]] | None:
    pool = PLAIN_SHAPES if grade.size == PLAIN_BOARD else ALL_SHAPES
    shapes = dict(enumerate(random.sample(pool, grade.needed + grade.spare), 1))
    used = random.sample(list(shapes), grade.needed)
    if not (pile := _pile(random, [shapes[number] for number in used], grade.size)):
        return None
    inventory = {
        f"S{number}": {f"V{vertex}": corner for vertex, corner in enumerate(shape, 1)}
        for number, shape in shapes.items()
    }
    figure = edge_ends(position.corners for position in pile)
    if _in_the_corner(figure) in seen or Search(grade.size, inventory, figure).fewest_pieces(
        grade.needed - 1
    ):
        return None
    seen.add(_in_the_corner(figure))
    return inventory, [
        Placement(f"S{number}", position.angle, "V1", position.corners[0])
        for number, position in zip(used, pile, strict=True)
    ]


def _pile(random: Random, shapes: list[Corners], size: int) -> list[Position] | None:
    """Positions in which each piece overlaps those before it, if a fair share of their area cancels."""
    pile: list[Position] = []
    filled = 0
    for shape in shapes:
        if not (options := [option for option in positions(shape, size) if option.area & filled or not pile]):
            return None
        pile.append(random.choice(options))
        filled ^= pile[-1].area
    cancelled = 1 - filled.bit_count() / sum(position.area.bit_count() for position in pile)
    return pile if CANCELLED_SHARE[0] <= cancelled <= CANCELLED_SHARE[1] else None


def _in_the_corner(figure: frozenset[EdgeEnd]) -> frozenset[EdgeEnd]:
    """A figure that is only shifted is not a new one."""
    left, bottom, _, _ = bounds(point for point, _ in figure)
    return frozenset(((x - left, y - bottom), direction) for (x, y), direction in figure)


def _record(
    seed: str, level_id: str, grade: Grade, inventory: Inventory, placements: list[Placement]
) -> Record:
    record: Record = {
        "ID": level_id,
        "gridSize": grade.size,
        "inventory": {
            name: {vertex: list(point) for vertex, point in piece.items()}
            for name, piece in inventory.items()
        },
        "target": [{"polygon": list(map(list, placed.corners(inventory)))} for placed in sorted(placements)],
        "meta": {"requiredShapeCount": grade.needed, "distractorShapeCount": grade.spare},
        "answer": rules.write_answer(placements),
    }
    record["prompt"] = compose_prompt(
        seed,
        goal="Choose pieces, and turn and place them so that they make the target.",
        rules=[
            *rules.RULES,
            "The origin is the board’s bottom left corner; x runs right and y up. Coordinates name the "
            "points where grid lines cross, not cells.",
            "A placement turns a piece clockwise by `angle` from how it is listed, then moves it so that its "
            "`vertex` lies on the point `grid`. Vertices keep their names as the piece turns.",
        ],
        pictures="First the target, dark on the numbered board. Then each piece, unturned.",
        facts=VoiLevel(record).page.facts(),
        vocabulary=[
            "`placements` lists the pieces that you use, in any order.",
            "`shape` names a piece, and `vertex` one of that piece’s vertices.",
            "`angle` is the clockwise turn, and `grid` is the point [x, y] on which that vertex lands.",
        ],
        constraints=[
            "No piece appears twice.",
            "`angle` is 0, 90, 180 or 270, and both coordinates are whole numbers.",
            "A placement has those four keys and no others, and the answer has no key but `placements`.",
        ],
        advice="Every corner of the silhouette comes from a piece’s vertex or from two edges that cross. "
        "Start from the slanted edges, and treat holes and notches as places where pieces overlap.",
        answer_form='{"placements": [{"shape": "S1", "angle": <int>, "vertex": "V1", "grid": [x, y]}, ...]}',
    )
    return record
