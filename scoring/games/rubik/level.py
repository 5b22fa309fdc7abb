"""The rules of the Rubik's cube."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scoring.core.level import Finding
from scoring.core.values import Record, counted, quoted
from scoring.drawing import Drawing
from scoring.games.entries import Entry
from scoring.games.level import GameLevel, brief
from scoring.games.rubik import cube, draw
from scoring.games.rubik.cube import FACES, SOLVED, TURNS, Vector

IDLE = "rotate"
"""What logs call a turn on which nothing happens."""
VIEW_TURNS = {
    f"rotate_cube_{name}_{way}": (axis, sign)
    for axis, name in enumerate("xyz")
    for way, sign in (("cw", 1), ("acw", -1))
}
_FACE_NAMES = {spelling: face for face in FACES for spelling in (face.upper(), face[0].upper())}
_WAY_NAMES = {"CW": "cw", "CLOCKWISE": "cw", "ACW": "acw", "ANTICLOCKWISE": "acw"}
_HALF_ROOT = math.sqrt(0.5)


class Held(NamedTuple):
    stickers: bytes
    view: tuple[Vector, ...] = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    """Where the normals of the right, up and front faces point."""
    turns: int = 0


class RubikLevel(GameLevel[Held]):
    task = "rubik"
    cap = 50
    actions = (*TURNS, *VIEW_TURNS)
    briefing = brief(
        goal="Restore a scrambled 3 × 3 × 3 Rubik's cube, so that each face has one colour.",
        picture=(
            "Each visible centre carries its face's initial. "
            "A face is named by its centre, however the cube is held.",
            "Front is red, back orange, left blue, right green, up yellow and down white, as the "
            "small net shows.",
            "A counter gives the face turns that you have made.",
        ),
        actions=(
            "rotate_<face>_cw, rotate_<face>_acw: a quarter turn of the front, back, left, "
            "right, up or down face, "
            "clockwise or anticlockwise as seen from outside that face.",
            "rotate_cube_<axis>_cw, rotate_cube_<axis>_acw: turn the whole cube by 45° to see "
            "other faces. The axis is "
            "x, y or z, through the right, up or front face. Here cw follows the right-hand rule. "
            "No sticker moves.",
        ),
        hints=(
            "At first you see only the front, which may look solved. "
            "Look at other faces, then undo the scramble, its last turn first."
        ),
        example='{"action": "rotate_front_cw"}',
    )

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        stickers = SOLVED
        for way, face in record[self.task]:
            if (turn := f"rotate_{_FACE_NAMES.get(face)}_{_WAY_NAMES.get(way)}") not in TURNS:
                raise ValueError(f"a turn should be a direction and a face, not {quoted([way, face])}")
            stickers = cube.turned(stickers, turn)
        if stickers == SOLVED:
            raise ValueError("the scramble leaves the cube solved")
        self.first_state = Held(stickers)
        self.size = counted(len(record[self.task]), "turn")

    @property
    def fingerprint(self) -> bytes:
        return self.first_state.stickers

    def action_for(self, entry: Entry) -> str | None:
        if not (entry.face and entry.direction) or entry.name.startswith("rotate_cube"):
            return super().action_for(entry)
        face, way = entry.name.split("_")[1:] if entry.name in TURNS else ("", "")
        face = _FACE_NAMES.get(entry.face.upper(), face) if isinstance(entry.face, str) else face
        way = _WAY_NAMES.get(entry.direction.upper(), way) if isinstance(entry.direction, str) else way
        return f"rotate_{face}_{way}" if face and way else None

    def fallback(self, state: Held, *, readable: bool) -> str:
        return IDLE

    def after(self, state: Held, action: str) -> Held:
        if action in TURNS:
            return Held(cube.turned(state.stickers, action), state.view, state.turns + 1)
        if action == IDLE:
            return state
        (axis, sign), view = VIEW_TURNS[action], list(state.view)
        pair = view[axis - 2], view[axis - 1]
        view[axis - 2] = cube.combined(pair, (_HALF_ROOT, sign * _HALF_ROOT))
        view[axis - 1] = cube.combined(pair, (-sign * _HALF_ROOT, _HALF_ROOT))
        return Held(state.stickers, tuple(view), state.turns)

    def score(self, state: Held) -> float:
        return float(state.stickers == SOLVED)

    def outcome(self, state: Held) -> str:
        astray = len(SOLVED) - stickers_home(state.stickers)
        return f"{astray} stickers are out of place" if astray else "the cube is solved"

    def describe(self, state: Held) -> Record:
        _, up, front = ([round(part, 6) + 0.0 for part in normal] for normal in state.view)
        return {"stickers": state.stickers.decode(), "view": [front, up]}

    def draw(self, state: Held) -> Drawing:
        return draw.held(*state)

    def draw_map(self, states: Sequence[Held]) -> Drawing:
        return draw.nets(states[0].stickers, states[-1].stickers)

    def solve(self, state: Held) -> list[str] | None:
        way = cube.solve(state.stickers)
        return None if way is None else list(way)

    def _defects(self) -> list[Finding]:
        findings = super()._defects()
        if self.first_state.stickers[18:27] == SOLVED[18:27]:
            findings.append(
                Finding("looks solved", "The first picture shows only the front, which is all one colour.")
            )
        if 0 < len(self.shortest) < len(self.record[self.task]):
            message = f"Its scramble has {self.size}, but can be undone in {len(self.shortest)}."
            findings.append(Finding("turns cancel", message))
        return findings


def stickers_home(stickers: bytes) -> int:
    return sum(map(int.__eq__, stickers, SOLVED))
