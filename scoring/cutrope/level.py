"""Reading a cutrope record."""

import re
from functools import cached_property

from scoring.core.level import Finding, MediaFile, Picture
from scoring.core.puzzle import Puzzle
from scoring.core.task import is_practice_id
from scoring.core.values import Record, listed, quoted
from scoring.core.verdict import Verdict
from scoring.cutrope import draw, inventory, replay, rules
from scoring.cutrope.engine.entries import INERT_KINDS, KINDS, UnplayableError, objects_of
from scoring.cutrope.engine.load import load_world
from scoring.cutrope.engine.stars import MOST_STARS
from scoring.cutrope.engine.units import TIME_LIMIT, VIEW_WIDTH
from scoring.cutrope.engine.world import World
from scoring.drawing import Drawing

LAYOUT_FIELD = "level_json_without_solution"
CLIP_CAPTION = "Three seconds of the level, with nobody playing"
TUNED_NUMBER = re.compile(r"[0-9]+\.[0-9]+|[0-9]{2,}")
"""A place, speed or time in a script, as opposed to the index of a rope."""
TELLING_NUMBERS = 2


class CutropeLevel(Puzzle):
    task = "cutrope"
    id_field = "level_id"
    answer_key = "commands"

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        source = record[LAYOUT_FIELD]
        if not isinstance(source, dict):
            raise ValueError(f"{LAYOUT_FIELD} should be an object, not {quoted(source)}")
        # Only the layers: a level file keeps its solution beside them.
        self.layout: Record = {name: layer for name, layer in source.items() if isinstance(layer, list)}

    @cached_property
    def _loaded(self) -> World | str:
        try:
            return load_world(self.layout)
        except UnplayableError as why:
            return f"The level cannot be simulated: {why}."

    @property
    def start(self) -> World | None:
        """The world at frame 0, to look at but not to run. None if the level cannot be simulated."""
        return self._loaded if isinstance(self._loaded, World) else None

    @property
    def unranked_reason(self) -> str | None:
        if isinstance(self._loaded, str):
            return self._loaded
        if len(self._loaded.stars) > MOST_STARS:
            return f"The level has more than {MOST_STARS} stars, and a run that collects more has no score."
        return None

    def apply_rules(self, answer: object) -> Verdict:
        if isinstance(self._loaded, str):
            return Verdict.unscorable("level_cannot_be_simulated", self._loaded)
        return rules.judge(self.layout, answer)

    @property
    def reference_answer(self) -> Record | None:
        script = self.record.get("reference_solution") or self.record[LAYOUT_FIELD].get("textCommandSolution")
        return super().reference_answer or (rules.write_answer(script) if script else None)

    def _is_telling(self, reference: object) -> bool:
        """Only tuned thresholds tell. A generated level's script is the built-in solver's, and never does."""
        return not is_practice_id(self.id) and len(TUNED_NUMBER.findall(str(reference))) >= TELLING_NUMBERS

    def public_fields(self) -> Record:
        return {LAYOUT_FIELD: self.layout}

    def facts(self) -> dict[str, str]:
        if not (world := self.start):
            return {}
        left = (VIEW_WIDTH - world.width) / 2
        return {
            "Holds": inventory.contents(world),
            "Extent": f"x {left:g} to {left + world.width:g}, y 0 to {world.height:g}",
            "Target": "({:g}, {:g})".format(*world.target.at),
            "Stars": str(len(world.stars)),
            "Time limit": f"{TIME_LIMIT} s",
        }

    def facets(self) -> dict[str, str]:
        if not (world := self.start):
            return {"mechanic": "unknown", "grabs": "unknown"}
        grabs = len(world.grabs)
        return {"mechanic": inventory.main_mechanic(world), "grabs": str(grabs) if grabs < 5 else "5 or more"}

    @property
    def headline(self) -> str:
        return inventory.contents(self.start) if self.start else ""

    def media(self) -> list[MediaFile]:
        match self.record:
            case {"video_relative_to_config": {"path": str(path)}}:
                return [MediaFile("clip", CLIP_CAPTION, path)]
            case {"video": _}:  # whose own path is not a published one
                return [MediaFile("clip", CLIP_CAPTION, f"videos/{self.id}.mp4")]
        return []

    def pictures(self) -> list[Picture]:
        return draw.stills(self.layout) if self.start else []

    def cover(self) -> Drawing | None:
        return draw.cover(self.start) if self.start else None

    def draw_answer(self, answer: object) -> Drawing | None:
        return draw.answer(self.layout, rules.read_script(answer)) if self.start else None

    def replay(self, answer: object) -> Record | None:
        return replay.record(self.layout, rules.read_script(answer)) if self.start else None

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        if "reason" not in detail:
            return []
        stars = [(f"Star {number} collected", detail["stars"] >= number) for number in (1, 2, 3)]
        return [("The candy reached the target in time", detail["won"]), *stars]

    def defects(self) -> list[Finding]:
        if not (world := self.start):
            return [Finding("cannot be simulated", str(self._loaded))]
        known = KINDS.keys() | INERT_KINDS
        unknown = {quoted(item.get("name")) for kind, item in objects_of(self.layout) if kind not in known}
        faults = {
            "too many stars": self.unranked_reason,
            "unknown kind of object": unknown
            and f"The simulator skips objects of the kind {listed(sorted(unknown))}, as the reference does.",
            "moving star": any(star.path for star in world.stars)
            and "A star moves, but is collected at one fixed place, as in the reference’s scoring.",
            "lantern": world.lanterns.all
            and "A candy that has entered a lantern can never win, as in the reference’s scoring.",
            "manual conveyor": any(belt.manual for belt in world.belts)
            and "Dragging a belt moves nothing, as in the reference’s scoring.",
        }
        return [Finding(kind, message) for kind, message in faults.items() if isinstance(message, str)]

    def audit(self) -> list[Finding]:
        """A published solution claims three stars, so a win with fewer is a finding too."""
        if not self.start:
            return self.defects()
        if self.reference_answer is None:
            return super().audit()
        verdict = self.judge(self.reference_answer)
        if verdict.score == 1:
            return self.defects()
        kind = "reference answer has fewer than 3 stars" if verdict.passed else "reference answer fails"
        return [*self.defects(), Finding(kind, verdict.reason)]
