"""A household goal: conditions, of which all or any must hold."""

from collections.abc import Callable
from dataclasses import dataclass, field

from scoring.core.values import Record, listed
from scoring.spatialworld.goals.conditions import Condition, IncompleteStateError
from scoring.spatialworld.goals.goal import Outcome
from scoring.spatialworld.goals.household import Household


@dataclass(frozen=True, slots=True)
class HouseholdGoal:
    conditions: list[Condition]
    any_will_do: bool
    read_state: Callable[[Record], Household] = field(compare=False)

    def check(self, state: Record) -> Outcome:
        house = self.read_state(state)
        truths: list[bool | None] = []
        lacking = []
        for condition in self.conditions:
            try:
                truths.append(condition.holds(house))
            except IncompleteStateError as error:
                truths.append(None)
                lacking.append(str(error))
        met = self._combine(truths)
        if met is None:
            clause = f"the state lacks {listed(dict.fromkeys(lacking))}, which the goal depends on"
        else:
            clause = self._explain(truths, met=met)
        return Outcome(met, clause, {"conditions": truths})

    def _combine(self, truths: list[bool | None]) -> bool | None:
        if not truths:
            return False
        # One true condition settles "any" and one false one settles "all", whatever else is unknown.
        if self.any_will_do in truths:
            return self.any_will_do
        return None if None in truths else not self.any_will_do

    def _explain(self, truths: list[bool | None], *, met: bool) -> str:
        pairs = zip(self.conditions, truths, strict=True)
        deciding = [condition.describe() for condition, truth in pairs if truth is met]
        if not deciding:
            return "the task has no success condition to meet"
        return listed(deciding) if met else f"it is not true that {', nor that '.join(deciding)}"

    def describe(self) -> str:
        clauses = (condition.describe() for condition in self.conditions)
        return listed(clauses, "or" if self.any_will_do else "and")

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        pairs = zip(self.conditions, detail.get("conditions", []), strict=False)
        return [(condition.describe(), bool(truth)) for condition, truth in pairs]
