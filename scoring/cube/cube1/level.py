"""Reading a cube1 record."""

from collections.abc import Mapping

from scoring.core.level import Finding, MediaFile, Page, Picture
from scoring.core.puzzle import Puzzle
from scoring.core.values import Record, counted, listed, quoted
from scoring.core.verdict import Verdict
from scoring.cube.cube1 import draw, rules
from scoring.cube.cube1.solve import Trail, is_consistent, reconstruct
from scoring.cube.die import DIRECTIONS, SLOTS, Cube
from scoring.cube.patterns import SYMMETRIC
from scoring.cube.records import named_media, read_face, read_tier
from scoring.drawing import Drawing

NET_CAPTION = "The blank net"
PRINTS_CAPTION = "The rolls and their prints"
MOST_ROLLS = 100


class Cube1Page(Page["Cube1Level"]):
    def public_fields(self) -> Record:
        return write_trail(self.level.trail)

    def facts(self) -> dict[str, str]:
        steps = enumerate(zip(self.level.trail.rolls, self.level.trail.prints, strict=True), 1)
        return {
            **{f"Roll {number}": f"{roll}, printing {mark}" for number, (roll, mark) in steps},
            "Patterns to choose from": ", ".join(self.level.trail.patterns()),
        }

    @property
    def headline(self) -> str:
        return f"{counted(len(self.level.trail.rolls), 'roll')}: {''.join(self.level.trail.rolls)}"

    def picture_fields(self, paths: Mapping[str, str]) -> Record:
        return {"image_paths": {"blank_net_image": paths["net"], "path_sequence_image": paths["prints"]}}

    def cover(self) -> Drawing:
        return draw.ground(self.level.trail)

    def draw_answer(self, answer: object) -> Drawing:
        faces = rules.read_faces(answer)
        return draw.answer(faces, rules.wrong_slots(self.level._gold, faces))

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        wrong = detail.get("wrong_faces")
        return [] if wrong is None else [(f"The {slot} face", slot not in wrong) for slot in SLOTS]


class Cube1Level(Puzzle):
    task = "cube1"
    id_field = "sample_id"
    answer_key = "faces"
    page = property(Cube1Page)

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.trail = _read_trail(record["roll_sequence"], record["observed_path_faces"])
        self._gold = _read_gold(self.reference_answer) if "answer" in record else reconstruct(self.trail)

    def _apply_rules(self, answer: object) -> Verdict:
        return rules.judge(self._gold, answer)

    def resembles(self, answer: object) -> bool:
        return isinstance(answer, dict) and any(key in answer for key in (self.answer_key, *SLOTS))

    def facets(self) -> dict[str, str]:
        return {"tier": read_tier(self.record), "rolls": str(len(self.trail.rolls))}

    def media(self) -> list[MediaFile]:
        paths = self.record.get("image_paths", {})
        return named_media(
            ("net", NET_CAPTION, paths.get("blank_net_image")),
            ("prints", PRINTS_CAPTION, paths.get("path_sequence_image")),
        )

    def pictures(self) -> list[Picture]:
        return [
            Picture("net", NET_CAPTION, draw.blank_net()),
            Picture("prints", PRINTS_CAPTION, draw.prints(self.trail)),
        ]

    def solution(self) -> Record:
        return rules.write_answer(self._gold)

    def chance(self) -> float:
        return float(not any(face.known for face in self._gold.values()))

    def _defects(self) -> list[Finding]:
        findings = []
        if not is_consistent(self.trail):
            findings.append(Finding("prints contradict each other", "No cube could leave all these prints."))
        elif differing := rules.wrong_slots(self._gold, reconstruct(self.trail)):
            message = f"The record’s answer does not follow from the prints for {listed(differing)}."
            findings.append(Finding("answer contradicts the prints", message))
        if alike := [pattern for pattern in self.trail.patterns() if pattern in SYMMETRIC]:
            message = f"The rotation of {listed(alike)} cannot be told by eye: only its number shows it."
            findings.append(Finding("symmetric pattern", message))
        return findings


def write_trail(trail: Trail) -> Record:
    flips = {"flipHorizontal": False, "flipVertical": True}
    return {
        "roll_sequence": list(trail.rolls),
        "observed_path_faces": [mark.as_json() | flips for mark in trail.prints],
    }


def _read_trail(rolls: object, prints: object) -> Trail:
    if not isinstance(rolls, list) or not 1 <= len(rolls) <= MOST_ROLLS:
        raise ValueError(f"roll_sequence should be a list of 1 to {MOST_ROLLS} rolls, not {quoted(rolls)}")
    if strays := [roll for roll in rolls if not isinstance(roll, str) or roll not in DIRECTIONS]:
        raise ValueError(f"a roll should be {listed(DIRECTIONS, 'or')}, not {quoted(strays[0])}")
    if not isinstance(prints, list) or len(prints) != len(rolls):
        raise ValueError(f"observed_path_faces should be a list of {len(rolls)}, one for each roll")
    return Trail(rolls, [read_face(mark, f"print {number}") for number, mark in enumerate(prints, 1)])


def _read_gold(answer: Record | None) -> Cube:
    faces = answer and answer.get("faces", answer)
    if not isinstance(faces, dict):
        raise ValueError("answer should be an object that holds the six faces")
    return {slot: read_face(faces[slot], f"the answer's {slot}") for slot in SLOTS}
