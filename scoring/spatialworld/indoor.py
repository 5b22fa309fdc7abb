"""The household levels: AI2-THOR and ProcTHOR, each for one agent or two, and VirtualHome."""

from typing import ClassVar

from scoring.level import Finding
from scoring.spatialworld.actions import Action, thor, virtualhome
from scoring.spatialworld.episode import Crew
from scoring.spatialworld.goals import household
from scoring.spatialworld.goals.conditions import Unreadable, read_condition
from scoring.spatialworld.goals.indoor import HouseholdGoal
from scoring.spatialworld.level import EpisodeLevel
from scoring.spatialworld.record import read_conditions
from scoring.values import Record, quoted


class HouseholdLevel(EpisodeLevel):
    dialect = thor.DIALECT
    read_state = staticmethod(household.read_thor)
    procthor: ClassVar[bool] = False

    goal: HouseholdGoal

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.goal = HouseholdGoal(
            [read_condition(entry, procthor=self.procthor) for entry in read_conditions(self.fields)],
            any_will_do=str(self.fields.get("success_logic")).upper() == "OR",
            read_state=self.read_state,
        )

    def read_action(self, item: object) -> Action:
        return self.dialect.read(item)

    def defects(self) -> list[Finding]:
        findings = super().defects()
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


class Ai2ThorLevel(HouseholdLevel):
    task = "ai2thor"

    def defects(self) -> list[Finding]:
        return super().defects() + self._missing_start("the agent starts where the scene puts it")


class MultiAi2ThorLevel(Ai2ThorLevel):
    task = "multi-ai2thor"
    crew = Crew.SHARED_BUDGET


class ProcThorLevel(HouseholdLevel):
    task = "procthor"
    procthor = True
    scene_field = "scene_index"
    scene_title = "ProcTHOR house {}"


class MultiProcThorLevel(ProcThorLevel):
    task = "multi-procthor"
    crew = Crew.OWN_BUDGETS


class VirtualHomeLevel(HouseholdLevel):
    task = "virtualhome"
    dialect = virtualhome.DIALECT
    read_state = staticmethod(household.read_virtualhome)
    scene_title = "VirtualHome flat {}"
