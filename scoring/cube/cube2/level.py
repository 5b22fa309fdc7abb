"""Reading a cube2 record."""

from collections.abc import Mapping
from functools import cached_property

from scoring.core.level import Finding, MediaFile, Page, Picture
from scoring.core.puzzle import Puzzle
from scoring.core.values import Record, quoted
from scoring.core.verdict import Verdict
from scoring.cube.cube2 import draw, rules
from scoring.cube.cube2.solve import ROUTES, passing_routes
from scoring.cube.die import BLANK, SLOTS, Cube, Face, as_json, in_cube_frame
from scoring.cube.patterns import SYMMETRIC
from scoring.cube.records import named_media, read_face, read_tier
from scoring.drawing import Drawing

NET_CAPTION = "The cube at the start, unfolded"
TARGET_CAPTION = "The target top face"


class Cube2Page(Page["Cube2Level"]):
    def public_fields(self) -> Record:
        return write_problem(self.level.cube, self.level.target)

    def facts(self) -> dict[str, str]:
        return {
            "Target": str(self.level.target),
            **{slot: str(face) for slot, face in self.level.cube.items()},
        }

    @property
    def headline(self) -> str:
        return f"Roll to {self.level.target}"

    def picture_fields(self, paths: Mapping[str, str]) -> Record:
        named = {"initialNetImage": paths["net"], "targetTopFaceImage": paths["target"]}
        return {"images_relative_to_config": named}

    def cover(self) -> Drawing:
        return draw.cover(self.level.cube, self.level.target)

    def draw_answer(self, answer: object) -> Drawing:
        return draw.answer(self.level.cube, self.level.target, rules.read_directions(answer))

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        if (top := detail.get("final_top")) is None:
            return []
        return [
            (f"{self.level.target.pattern} is on top", top["patternId"] == self.level.target.pattern),
            (f"It is turned by {self.level.target.rotation}°", top == self.level.target.as_json()),
        ]


class Cube2Level(Puzzle):
    task = "cube2"
    id_field = "code"
    answer_key = "directions"
    page = property(Cube2Page)

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.cube = _read_cube(record["initialCube"]["solutionFaces"])
        self.target = read_face(record["targetTopFace"], "targetTopFace")
        if not self.target.known:
            raise ValueError("targetTopFace should be a pattern, not '?'")

    @cached_property
    def routes(self) -> list[str]:
        """One route to each orientation that passes, shortest first."""
        return passing_routes(self.cube, self.target)

    def _apply_rules(self, answer: object) -> Verdict:
        return rules.judge(self.cube, self.target, answer)

    def facets(self) -> dict[str, str]:
        return {
            "shortest": str(len(self.routes[0])) if self.routes else "none",
            "tier": read_tier(self.record),
        }

    def media(self) -> list[MediaFile]:
        paths = self.record.get("images_relative_to_config") or self.record.get("imagePaths", {})
        return named_media(
            ("net", NET_CAPTION, paths.get("initialNetImage")),
            ("target", TARGET_CAPTION, paths.get("targetTopFaceImage")),
        )

    def pictures(self) -> list[Picture]:
        return [
            Picture("net", NET_CAPTION, draw.start(self.cube)),
            Picture("target", TARGET_CAPTION, draw.target(self.target)),
        ]

    def solution(self) -> Record | None:
        """Never the record's own answer, which in SimVerse is seldom a solution."""
        return rules.write_answer(self.routes[0]) if self.routes else None

    def chance(self) -> float:
        return len(self.routes) / len(ROUTES)

    def _defects(self) -> list[Finding]:
        if not self.routes:
            return [Finding("no solution", "No face of the cube has the target’s pattern.")]
        findings = []
        if self.cube["TOP"] == self.target:
            message = "The target is on top from the start, but an answer must still roll."
            findings.append(Finding("solved at the start", message))
        if self.target.pattern in SYMMETRIC:
            message = "The target’s rotation cannot be told by eye: only its number shows it."
            findings.append(Finding("symmetric pattern", message))
        # SimVerse's picture turns each tile by its number, as though that were in the net frame.
        if self.media() and set(self.routes).isdisjoint(
            passing_routes(in_cube_frame(self.cube), self.target)
        ):
            message = "Folding the published picture of the net leads only to routes that fail."
            findings.append(Finding("published net misleads", message))
        return findings


def write_problem(cube: Cube, target: Face) -> Record:
    """Despite its name, `solutionFaces` is the cube at the start."""
    return {"initialCube": {"solutionFaces": as_json(cube)}, "targetTopFace": target.as_json()}


def _read_cube(faces: object) -> Cube:
    if not isinstance(faces, dict):
        raise ValueError(f"solutionFaces should be an object, not {quoted(faces)}")
    return {slot: read_face(faces[slot], slot) if slot in faces else BLANK for slot in SLOTS}
