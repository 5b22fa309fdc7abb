"""Reading a cutrope record."""

import re
from dataclasses import replace
from functools import cached_property

from scoring.core.episode import Prompt
from scoring.core.level import Finding, MediaFile, Page, Picture
from scoring.core.puzzle import Puzzle
from scoring.core.values import Record, listed, quoted
from scoring.core.verdict import Verdict
from scoring.cutrope import draw, inventory, replay, rules
from scoring.cutrope.engine.entries import INERT_KINDS, KINDS, UnplayableError, objects_of
from scoring.cutrope.engine.load import load_world
from scoring.cutrope.engine.stars import MOST_STARS
from scoring.cutrope.engine.units import TIME_LIMIT, VIEW_WIDTH
from scoring.cutrope.engine.world import World
from scoring.cutrope.practice.prompt import CLIP, STILLS
from scoring.drawing import Drawing

LAYOUT_FIELD = "level_json_without_solution"
CLIP_CAPTION = "Three seconds of the level, with nobody playing"
STILLS_LEGEND = "after one, two and three seconds"
"""Stored levels of ours whose prompt says this describe `draw.stills`, and so are given those."""
TUNED_NUMBER = re.compile(r"[0-9]+\.[0-9]+|[0-9]{2,}")
"""A place, speed or time in a script, as opposed to the index of a rope."""
TELLING_NUMBERS = 2


class CutropePage(Page["CutropeLevel"]):
    def public_fields(self) -> Record:
        return {LAYOUT_FIELD: self.level.layout}

    def facts(self) -> dict[str, str]:
        if not (world := self.level.initial_world):
            return {}
        left = (VIEW_WIDTH - world.width) / 2
        return {
            "Holds": inventory.contents(world),
            "Extent": f"x {left:g} to {left + world.width:g}, y 0 to {world.height:g}",
            "Target": "({:g}, {:g})".format(*world.target.at),
            "Stars": str(len(world.stars)),
            "Time limit": f"{TIME_LIMIT} s",
        }

    @property
    def headline(self) -> str:
        return inventory.contents(self.level.initial_world) if self.level.initial_world else ""

    def cover(self) -> Drawing | None:
        return draw.cover(self.level.initial_world) if self.level.initial_world else None

    def draw_answer(self, answer: object) -> Drawing | None:
        return draw.answer(self.level.layout, rules.read_script(answer)) if self.level.initial_world else None

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        if "reason" not in detail:
            return []
        stars = [(f"Star {number} collected", detail["stars"] >= number) for number in (1, 2, 3)]
        return [("The candy reached the target in time", detail["won"]), *stars]

    def replay(self, answer: object) -> Record | None:
        return self.level.replay(answer)


class CutropeLevel(Puzzle):
    task = "cutrope"
    id_field = "level_id"
    answer_key = "commands"
    page = property(CutropePage)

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
    def initial_world(self) -> World | None:
        """The world at frame 0, to look at but not to run. None if the level cannot be simulated."""
        return self._loaded if isinstance(self._loaded, World) else None

    @property
    def unranked_reason(self) -> str | None:
        if isinstance(self._loaded, str):
            return self._loaded
        if len(self._loaded.stars) > MOST_STARS:
            return f"The level has more than {MOST_STARS} stars, and a run that collects more has no score."
        return None

    def _apply_rules(self, answer: object) -> Verdict:
        if isinstance(self._loaded, str):
            return Verdict.unscorable("level_cannot_be_simulated", self._loaded)
        return rules.judge(self.layout, answer)

    @property
    def reference_answer(self) -> Record | None:
        script = self.record.get("reference_solution") or self.record[LAYOUT_FIELD].get("textCommandSolution")
        return super().reference_answer or (rules.write_answer(script) if script else None)

    def _is_telling(self, reference: object) -> bool:
        """Only tuned thresholds tell. A level without a clip is generated, and its script is our solver's."""
        return bool(self.media()) and len(TUNED_NUMBER.findall(str(reference))) >= TELLING_NUMBERS

    def facets(self) -> dict[str, str]:
        if not (world := self.initial_world):
            return {"mechanic": "unknown", "grabs": "unknown"}
        grabs = len(world.grabs)
        return {"mechanic": inventory.main_mechanic(world), "grabs": str(grabs) if grabs < 5 else "5 or more"}

    def media(self) -> list[MediaFile]:
        match self.record:
            case {"video_relative_to_config": {"path": str(path)}}:
                return [MediaFile("clip", CLIP_CAPTION, path)]
            case {"video": _}:  # whose own path is not a published one
                return [MediaFile("clip", CLIP_CAPTION, f"videos/{self.id}.mp4")]
        return []

    def pictures(self) -> list[Picture]:
        return draw.stills(self.layout) if self.initial_world else []

    @property
    def prompt(self) -> Prompt | None:
        """A model is shown the clip, so that is what a prompt of ours must describe."""
        stored = super().prompt
        return stored and replace(stored, user=stored.user.replace(STILLS, CLIP))

    def clip(self, frames: int) -> list[Drawing]:
        if not self.initial_world or (self.prompt and STILLS_LEGEND in self.prompt.user):
            return []
        return draw.clip(self.layout, frames)

    def replay(self, answer: object) -> Record | None:
        return replay.record(self.layout, rules.read_script(answer)) if self.initial_world else None

    def _defects(self) -> list[Finding]:
        if not (world := self.initial_world):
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
        if not self.initial_world:
            return self._defects()
        if self.reference_answer is None:
            return super().audit()
        verdict = self.judge(self.reference_answer)
        if verdict.score == 1:
            return self._defects()
        kind = "reference answer has fewer than 3 stars" if verdict.passed else "reference answer fails"
        return [*self._defects(), Finding(kind, verdict.reason)]
