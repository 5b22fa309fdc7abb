"""The household levels: AI2-THOR and ProcTHOR, each for one agent or two, and VirtualHome."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from scoring.core.level import Finding, Picture
from scoring.core.values import Record, quoted, required_number
from scoring.drawing import Drawing
from scoring.spatialworld import floor_plan
from scoring.spatialworld.actions import ActionError, thor, virtualhome
from scoring.spatialworld.aliases import thor_names
from scoring.spatialworld.episode import Crew
from scoring.spatialworld.geometry import distance, read_position
from scoring.spatialworld.goals import household
from scoring.spatialworld.goals.conditions import Unreadable, read_condition
from scoring.spatialworld.goals.indoor import HouseholdGoal
from scoring.spatialworld.play import controls
from scoring.spatialworld.play.level import SceneLevel, ScenePage
from scoring.spatialworld.play.run import Run
from scoring.spatialworld.record import read_conditions
from scoring.spatialworld.scenes.load import VIRTUALHOME_FLAT
from scoring.spatialworld.world.base import Body
from scoring.spatialworld.world.home import HomeWorld
from scoring.spatialworld.world.house import House
from scoring.spatialworld.world.things import Thing, in_plan
from scoring.spatialworld.world.thor import ThorWorld
from scoring.spatialworld.world.virtualhome import VirtualHomeWorld

_NAMING_KEYS = ("object_type", "receptacle_type")
FURNITURE_SLACK = 0.5
"""Metres by which a simulator's furniture may lie outside our box for it: pivots differ, and chairs slide."""


class HouseholdPage(ScenePage["HouseholdLevel"]):
    def draw_answer(self, answer: object) -> Drawing | None:
        episode = self.level.rules.read(answer)
        if self.level.cannot_play:
            return None
        return floor_plan.route(self.level.run(episode), "this answer", golden=self.level.golden_run())

    def draw_wanted(self) -> Drawing | None:
        golden = self.level.golden_run()
        return floor_plan.route(golden, "golden path", colour="amber") if golden else self.cover()


class HouseholdLevel(SceneLevel[HomeWorld]):
    dialect = thor.DIALECT
    page = property(HouseholdPage)
    procthor: ClassVar[bool] = False

    goal: HouseholdGoal

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.goal = HouseholdGoal(
            [read_condition(entry, procthor=self.procthor) for entry in read_conditions(self.fields)],
            any_will_do=str(self.fields.get("success_logic")).upper() == "OR",
            read_state=self.read_state,
        )

    def read_state(self, state: Record) -> household.Household:
        return household.read_thor(state)

    def pictures(self) -> list[Picture]:
        if self.cannot_play:
            return []
        return [Picture("plan", "The scene from above", floor_plan.scene(self.new_world()))]

    def draw_progress(self, run: Run[HomeWorld]) -> Drawing:
        named = (entry.get(key) for entry in read_conditions(self.fields) for key in _NAMING_KEYS)
        return floor_plan.progress(run, {name for name in named if isinstance(name, str)})

    def _defects(self) -> list[Finding]:
        findings = super()._defects()
        if not self.goal.conditions:
            findings.append(Finding("goal cannot be met", "The list of success conditions is empty."))
        pairs = zip(read_conditions(self.fields), self.goal.conditions, strict=True)
        for number, (entry, condition) in enumerate(pairs, 1):
            if isinstance(condition, Unreadable):
                message = f"Condition {number} has an unknown type or lacks a name, so it is always false."
                findings.append(Finding("goal cannot be met", message))
            elif isinstance(entry.get("value"), str):
                message = f"Condition {number} has the text {quoted(entry['value'])} for its value."
                findings.append(Finding("odd condition value", message))
            elif entry.get("type", "object_state") == "object_state" and "value" not in entry:
                message = f"Condition {number} has no value, which is read as true."
                findings.append(Finding("odd condition value", message))
        return findings


class ThorLevel(HouseholdLevel):
    controls = controls.THOR
    uses_reach = True

    def spell_placing(self, target: str, world: HomeWorld) -> str:
        held = world.held[0].type if world.held else "Nothing"
        names_held = target in thor_names(held)
        return f"Place({target})" if names_held else f"Place({held}, {target})"

    def new_world(self) -> ThorWorld:
        world = ThorWorld(self.built_scene(House), self.reach)
        preparation = self.init.get("actions")
        for item in preparation if isinstance(preparation, list) else ():
            with suppress(ActionError):
                world.act(self.dialect.read(item))
        if self.crew is not Crew.SOLO:
            world.add_partner()
        return world


class Ai2ThorLevel(ThorLevel):
    task = "ai2thor"
    platform = "ai2thor"

    def _defects(self) -> list[Finding]:
        return super()._defects() + self._missing_start("the agent starts where the scene puts it")


class MultiAi2ThorLevel(Ai2ThorLevel):
    task = "multi-ai2thor"
    crew = Crew.SHARED_BUDGET


class ProcThorLevel(ThorLevel):
    task = "procthor"
    platform = "procthor"
    procthor = True
    scene_field = "scene_index"
    scene_title = "ProcTHOR house {}"

    def read_state(self, state: Record) -> household.Household:
        """A loaded house says where its rooms and its furniture are, whatever the state says."""
        if self.missing_scene:
            return super().read_state(state)
        found = super().read_state(state | {"rooms": self.built_scene(House).room_records()})
        return replace(found, things=[self._kept_in_place(thing) for thing in found.things])

    @cached_property
    def _furniture(self) -> dict[str, list[Thing]]:
        """The house's objects by type, for the types of which none can be carried."""
        things = self.built_scene(House).things
        fixed = {one.type for one in things} - {one.type for one in things if "pickupable" in one.can}
        return {name: [one for one in things if one.type == name] for name in fixed}

    def _kept_in_place(self, thing: household.Thing) -> household.Thing:
        pieces = [piece for name in thing.names for piece in self._furniture.get(name, ())]
        if not pieces or (claimed := thing.position) is None:
            return thing
        if any(one.box.footprint.grown(FURNITURE_SLACK).holds((claimed[0], claimed[1])) for one in pieces):
            return thing
        places = (in_plan(piece.position) for piece in pieces)
        return replace(thing, position=min(places, key=lambda place: distance(place, claimed)))


class MultiProcThorLevel(ProcThorLevel):
    task = "multi-procthor"
    crew = Crew.OWN_BUDGETS


class VirtualHomeLevel(HouseholdLevel):
    task = "virtualhome"
    dialect = virtualhome.DIALECT
    scene_title = "VirtualHome flat {}"
    platform = "virtualhome"
    scene_name = VIRTUALHOME_FLAT
    controls = controls.VIRTUALHOME

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.start_pose = _read_character(self.init) if "character_position" in self.init else None
        self.has_start = self.start_pose is not None

    def read_state(self, state: Record) -> household.Household:
        return household.read_virtualhome(state)

    def spell_placing(self, target: str, world: HomeWorld) -> str:
        assert isinstance(world, VirtualHomeWorld)
        action = world.putting(virtualhome.class_name(target))
        return "Place({}, {}, {})".format(*action.objects, "in" if action.name == "PutIn" else "on")

    def new_world(self) -> VirtualHomeWorld:
        assert self.start_pose
        return VirtualHomeWorld(self.built_scene(House), self.start_pose)


def _read_character(init: Record) -> Body:
    x, z = read_position(init["character_position"], "xz", "character_position in init.json")
    yaw, pitch = (required_number(init.get(key, 0), key) for key in ("character_yaw_degrees", "camera_pitch"))
    return Body((x, z), yaw % 360, pitch)
