"""Reading a voi record."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from scoring.core.level import Finding, MediaFile, Page, Picture
from scoring.core.puzzle import Puzzle
from scoring.core.values import Record, counted, quoted, required_integer
from scoring.core.verdict import InvalidAnswerError, Verdict
from scoring.drawing import Drawing
from scoring.voi import draw, rules
from scoring.voi.board import Board, Mask
from scoring.voi.draw_answer import draw_answer
from scoring.voi.outline import corners_of, edge_ends, outline, trapezia
from scoring.voi.pieces import Corners, Edge, GridPoint, Piece
from scoring.voi.solve import MOST_PIECES_SEARCHED, Search

TARGET_CAPTION = "The target"
LARGEST_BOARD = LARGEST_SCALE = 32
FURTHEST_VERTEX = 100
TELLING_VERTICES = 2
NAME = re.compile(r"[A-Za-z]{1,8}([0-9]{1,3})")


class Grade(NamedTuple):
    size: int
    needed: int
    spare: int


# Published records name no tier, but these three figures settle it.
TIERS = [
    Grade(6, 2, 0),
    Grade(6, 3, 1),
    Grade(8, 3, 1),
    Grade(8, 3, 2),
    Grade(8, 4, 2),
    Grade(10, 4, 2),
    Grade(10, 4, 3),
]


class VoiPage(Page["VoiLevel"]):
    def public_fields(self) -> Record:
        return {
            "gridSize": self.level.board.size,
            "inventory": {
                name: {vertex: list(point) for vertex, point in piece.items()}
                for name, piece in self.level.inventory.items()
            },
            "requiredShapeCount": self.level.needed,
            "silhouette": [
                list(map(list, corners_of(part)))
                for part in trapezia(self.level.board.size, self.level.silhouette)
            ],
        }

    def facts(self) -> dict[str, str]:
        return {
            "Board": f"{self.level.board.size} × {self.level.board.size}",
            "Pieces needed": f"{self.level.needed} of {len(self.level.inventory)}",
            **{
                name: ", ".join(f"{vertex} ({x}, {y})" for vertex, (x, y) in piece.items())
                for name, piece in self.level.inventory.items()
            },
        }

    @property
    def headline(self) -> str:
        size = self.level.board.size
        return f"{self.level.needed} of {counted(len(self.level.inventory), 'piece')}, {size} × {size}"

    def picture_fields(self, paths: Mapping[str, str]) -> Record:
        shapes = {name: paths[_slug_and_caption(name)[0]] for name in self.level.inventory}
        return {"images_relative_to_config": {"target": paths["target"], "shapes": shapes}}

    def cover(self) -> Drawing:
        return draw.cover(self.level.board.size, self.level.silhouette, self.level.inventory)

    def draw_answer(self, answer: object) -> Drawing:
        placements = rules.read_placements(self.level.inventory, answer)
        return draw_answer(self.level.board, self.level.silhouette, self.level.inventory, placements)

    def draw_wanted(self) -> Drawing:
        return super().draw_wanted() or draw.target(self.level.board.size, self.level.silhouette)

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        if (shared := detail.get("intersection_pixels")) is None:
            return []
        only_a_seam = "reference_verdict" in detail
        return [
            ("All of the target is filled", only_a_seam or shared == detail["target_pixels"]),
            ("Nothing else is filled", only_a_seam or shared == detail["predicted_pixels"]),
        ]


class VoiLevel(Puzzle):
    task = "voi"
    id_field = "ID"
    answer_key = "placements"
    page = property(VoiPage)

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        meta = record.get("meta", {})
        self.board = Board(
            _read_within(record["gridSize"], "gridSize", 1, LARGEST_BOARD),
            _read_within(meta.get("rasterScale", 16), "rasterScale", 4, LARGEST_SCALE),
        )
        pieces = _in_number_order(record["inventory"], "inventory")
        self.inventory = {name: _read_piece(name, vertices) for name, vertices in pieces.items()}
        self._target_parts = _read_target(record["target"])
        needed = meta.get("requiredShapeCount", min(len(self._target_parts), len(pieces)))
        self.needed = _read_within(needed, "requiredShapeCount", 1, len(pieces))

    @cached_property
    def silhouette(self) -> list[Edge]:
        """The record's `target` is the solution's own pieces. This is all that may be shown of it."""
        return outline(self.search.figure)

    @cached_property
    def search(self) -> Search:
        return Search(self.board.size, self.inventory, edge_ends(self._target_parts))

    @cached_property
    def _target(self) -> Mask:
        return self.board.xor(self._target_parts)

    def _apply_rules(self, answer: object) -> Verdict:
        return rules.judge(self.board, self.inventory, self._target, answer)

    def facets(self) -> dict[str, str]:
        size = self.board.size
        grade = Grade(size, self.needed, len(self.inventory) - self.needed)
        tier = str(TIERS.index(grade) + 1) if grade in TIERS else "other"
        return {"tier": tier, "pieces": str(self.needed), "board": str(size)}

    def media(self) -> list[MediaFile]:
        paths = self.record.get("images_relative_to_config") or self.record.get("imageAssets", {})
        shapes = paths.get("shapes", {})
        named = [
            ("target", TARGET_CAPTION, paths.get("target")),
            *((*_slug_and_caption(name), shapes.get(name)) for name in self.inventory),
        ]
        return [MediaFile(slug, caption, path.removeprefix("../")) for slug, caption, path in named if path]

    def pictures(self) -> list[Picture]:
        return [
            Picture("target", TARGET_CAPTION, draw.target(self.board.size, self.silhouette)),
            *(Picture(*_slug_and_caption(name), draw.piece(name, self.inventory)) for name in self.inventory),
        ]

    def solution(self) -> Record | None:
        if reference := super().solution():
            return reference
        placements = self.search.fewest_pieces(min(self.needed, MOST_PIECES_SEARCHED))
        return None if placements is None else rules.write_answer(placements)

    def _is_telling(self, reference: object) -> bool:
        """Most figures have one arrangement, so only its spelling tells: pieces not placed by V1."""
        try:
            placements = rules.read_placements(self.inventory, {self.answer_key: reference})
        except InvalidAnswerError:
            return False
        unlikely = [one for one in placements if one.vertex != next(iter(self.inventory[one.shape]))]
        return len(unlikely) >= TELLING_VERTICES

    def chance(self) -> float | None:
        return self.search.random_pass_rate(self.needed) if self.needed <= MOST_PIECES_SEARCHED else None

    def _defects(self) -> list[Finding]:
        if not self._target.area:
            return [Finding("empty target", "Nothing of the target shows on the board.")]
        return []


def _slug_and_caption(name: str) -> tuple[str, str]:
    return f"shape-{name.lower()}", f"Piece {name}"


def _in_number_order(members: object, name: str) -> Record:
    """JSON stores may reorder keys, and an outline follows its vertices' numbers."""
    if not isinstance(members, dict) or not members:
        raise ValueError(f"{name} should be an object with members, not {quoted(members)}")
    numbers = {}
    for key in members:
        if not (match := NAME.fullmatch(key)):
            raise ValueError(f"{name} should have keys such as 'S1' or 'V1', not {quoted(key)}")
        numbers[key] = int(match[1])
    return {key: members[key] for key in sorted(members, key=numbers.__getitem__)}


def _read_piece(name: str, vertices: object) -> Piece:
    named = _in_number_order(vertices, name)
    return dict(zip(named, _read_polygon(list(named.values()), name), strict=True))


def _read_target(parts: object) -> list[Corners]:
    if not isinstance(parts, list) or not parts:
        raise ValueError(f"target should be a list of polygons, not {quoted(parts)}")
    return [_read_polygon(part["polygon"], "a polygon of the target") for part in parts]


def _read_polygon(points: object, name: str) -> Corners:
    if not isinstance(points, list) or len(points) < 3:
        raise ValueError(f"{name} should have at least three vertices, not {quoted(points)}")
    return tuple(_read_point(point, f"a vertex of {name}") for point in points)


def _read_point(point: object, name: str) -> GridPoint:
    if not isinstance(point, list) or len(point) != 2:
        raise ValueError(f"{name} should be [x, y], not {quoted(point)}")
    x, y = (_read_within(value, name, -FURTHEST_VERTEX, FURTHEST_VERTEX) for value in point)
    return x, y


def _read_within(value: object, name: str, least: int, most: int) -> int:
    if not least <= (number := required_integer(value, name)) <= most:
        raise ValueError(f"{name} should be from {least} to {most}, not {quoted(number)}")
    return number
