"""Reading a lamp record."""

import math
from collections.abc import Mapping

from scoring.core.level import Finding, MediaFile, Page, Picture
from scoring.core.puzzle import Puzzle
from scoring.core.values import Record, counted, required_integer, required_number
from scoring.core.verdict import Verdict
from scoring.drawing import Drawing, Point
from scoring.lamp import draw, rules, solve
from scoring.lamp.arm import Arm, Box, Wall

CAPTION = "The arm in its starting pose"
PUBLISHED_LEGEND = "orange diamond"
TELLING_POSES = 1_000_000


class LampPage(Page["LampLevel"]):
    def public_fields(self) -> Record:
        names = ("workspace", "lamp", "armBaseOffset", "target", "obstacles", "arm")
        return {name: self.level.record[name] for name in names if name in self.level.record}

    def facts(self) -> dict[str, str]:
        arm = self.level.arm
        return {
            "Base": "({:g}, {:g})".format(*arm.base),
            "Rod lengths": ", ".join(f"{length:g}" for length in arm.lengths),
            "Angles": f"{arm.angles[0]}° to {arm.angles[-1]}°, in steps of {arm.angles.step}°",
            "Target": "({:g}, {:g})".format(*arm.target),
            "Light radius": f"{arm.light_radius:g}",
            **{wall.id: "; ".join(map(_describe, wall.parts)) for wall in arm.walls},
        }

    @property
    def headline(self) -> str:
        return f"{counted(len(self.level.arm.lengths), 'rod')}, {counted(len(self.level.arm.walls), 'wall')}"

    def picture_fields(self, paths: Mapping[str, str]) -> Record:
        return {"images_relative_to_config": {"image": paths["arm"]}}

    def cover(self) -> Drawing:
        return draw.puzzle(self.level.arm, self.level.start_pose)

    def draw_answer(self, answer: object) -> Drawing:
        angles = rules.read_angles(self.level.arm, answer)
        return draw.answer(self.level.arm, self.level.arm.pose(angles), angles)


class LampLevel(Puzzle):
    task = "lamp"
    id_field = "id"
    answer_key = "actions"
    page = property(LampPage)

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.arm = _read_arm(record)
        initial = record["arm"].get("initialAngles") or [0] * len(self.arm.lengths)
        self.start_angles = [required_number(angle, "initialAngles") for angle in initial]
        self.start_pose = self.arm.pose(self.start_angles)

    def _apply_rules(self, answer: object) -> Verdict:
        return rules.judge(self.arm, answer)

    def facets(self) -> dict[str, str]:
        return {"rods": str(len(self.arm.lengths)), "walls": str(len(self.arm.walls))}

    def media(self) -> list[MediaFile]:
        paths = self.record.get("images_relative_to_config") or {}
        return [MediaFile("arm", CAPTION, paths.get("image", f"images/{self.id}.png"))]

    def pictures(self) -> list[Picture]:
        """In the colours that its own prompt describes: SimVerse's, or else ours."""
        is_published = self.prompt and PUBLISHED_LEGEND in self.prompt.user.lower()
        style = draw.as_published if is_published else draw.puzzle
        return [Picture("arm", CAPTION, style(self.arm, self.start_pose))]

    def solution(self) -> Record | None:
        if reference := super().solution():
            return reference
        angles = solve.find_pose(self.arm)
        return None if angles is None else rules.write_answer(angles)

    def _is_telling(self, reference: object) -> bool:
        """The target lies at the published pose's tip, so with few poses the best of all is that very one."""
        return math.prod(len(self.arm.angles) for _ in self.arm.lengths) >= TELLING_POSES

    def chance(self) -> float:
        return solve.random_pass_rate(self.arm)

    def _defects(self) -> list[Finding]:
        if self.start_pose.solved:
            return [Finding("solved at the start", "The starting pose already lights the target.")]
        return []


def _read_arm(record: Record) -> Arm:
    arm = record["arm"]
    lowest, highest, step = (
        required_integer(arm.get(name, default), name)
        for name, default in (("angleMin", -180), ("angleMax", 180), ("angleStep", 5))
    )
    if step < 1 or not -720 <= lowest <= highest <= 720:
        raise ValueError(f"angles from {lowest} to {highest} in steps of {step} make no sense")
    if not arm["segments"]:
        raise ValueError("the arm has no segments")
    return Arm(
        base=_read_point(record["armBaseOffset"], "armBaseOffset"),
        lengths=tuple(required_number(segment["length"], "length") for segment in arm["segments"]),
        angles=range(lowest, highest + 1, step),
        target=_read_point(record["target"], "target"),
        light_radius=required_number(record["lamp"]["lightRadius"], "lightRadius"),
        walls=tuple(
            Wall(str(wall.get("id", f"wall_{number}")), tuple(map(_read_box, wall["parts"])))
            for number, wall in enumerate(record.get("obstacles", []), 1)
        ),
    )


def _read_point(point: Record, name: str) -> Point:
    return required_number(point["x"], f"{name}.x"), required_number(point["y"], f"{name}.y")


def _read_box(part: Record) -> Box:
    x, y, width, height = (required_number(part[name], name) for name in ("x", "y", "width", "height"))
    return Box(x, y, x + width, y + height)


def _describe(box: Box) -> str:
    return f"x {box.left:g} to {box.right:g}, y {box.bottom:g} to {box.top:g}"
