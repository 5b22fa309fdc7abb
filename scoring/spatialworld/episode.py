"""An answer's list of actions, read as far as the episode's ending or its budget."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeGuard

from scoring.core.values import Record, as_integer, counted, quoted
from scoring.core.verdict import InvalidAnswerError, Verdict
from scoring.spatialworld.actions import DONE, FAIL, Action, ActionError

AGENTS = (1, 2)


class Crew(Enum):
    SOLO = auto()
    SHARED_BUDGET = auto()
    """Two agents with one budget and one ending."""
    OWN_BUDGETS = auto()
    """Two agents that each stop for themselves. The state is judged however they stop."""


class Step(NamedTuple):
    agent: int
    action: Action


@dataclass(frozen=True, slots=True)
class Episode:
    steps: list[Step]
    """The actions that parsed, up to and including the ending."""
    summary: str = ""
    """How it ended, as the start of a sentence."""
    lost: Verdict | None = None
    """The verdict, if the actions decide it whatever the state."""

    @property
    def actions(self) -> list[Action]:
        return [step.action for step in self.steps]


@dataclass(frozen=True, slots=True)
class EpisodeRules:
    read_action: Callable[[object], Action]
    budget: int | None
    """None for a task with no golden steps to derive it from."""
    crew: Crew = Crew.SOLO

    def read(self, answer: object) -> Episode:
        """May raise `InvalidAnswerError`."""
        if not isinstance(answer, dict):
            raise InvalidAnswerError("not_an_object", f"The answer must be an object, not {quoted(answer)}.")
        if "actions" not in answer:
            raise InvalidAnswerError("actions_missing", "The answer has no 'actions'.")
        if not isinstance(items := answer["actions"], list):
            raise InvalidAnswerError("actions_not_list", f"'actions' must be a list, not {quoted(items)}.")
        return self._until_both_stop(items) if self.crew is Crew.OWN_BUDGETS else self._until_ending(items)

    def _until_ending(self, items: list[object]) -> Episode:
        steps: list[Step] = []
        for number, item in enumerate(items[: self.budget], 1):
            agent, written = self._attribute(number, item, default=1)
            try:
                action = self.read_action(written)
            except ActionError as error:
                reason = f"Action {number}, {quoted(written)}, does not parse: {error}."
                return Episode(steps, lost=Verdict.invalid("bad_action", reason))
            steps.append(Step(agent, action))
            if action == DONE:
                return Episode(steps, f"The episode ends with DONE at step {number}")
            if action == FAIL:
                reason = f"The agent gives up with FAIL at step {number}."
                return Episode(steps, lost=Verdict.failure("gave_up", reason))
        if len(steps) == self.budget:
            lost = Verdict.failure("over_budget", f"The budget of {self.budget} steps runs out before DONE.")
        else:
            lost = Verdict.failure(
                "no_done", f"The list ends after {counted(len(steps), 'action')}, without DONE."
            )
        return Episode(steps, lost=lost)

    def _until_both_stop(self, items: list[object]) -> Episode:
        steps: list[Step] = []
        spent = dict.fromkeys(AGENTS, 0)
        for number, item in enumerate(items, 1):
            agent, written = self._attribute(number, item, default=min(AGENTS, key=spent.__getitem__))
            if not isinstance(written, str):
                raise InvalidAnswerError("bad_action", f"Action {number} is {quoted(written)}, not text.")
            if spent[agent] == self.budget:
                reason = f"Action {number} takes agent {agent} over its budget of {self.budget} steps."
                return Episode(steps, lost=Verdict.failure("over_budget", reason))
            spent[agent] += 1
            try:
                steps.append(Step(agent, self.read_action(written)))
            except ActionError:
                steps.append(Step(agent, FAIL))  # it retires this agent only, as giving up does
        return Episode(steps, f"The agents stop after {counted(len(steps), 'step')}")

    def _attribute(self, number: int, item: object, *, default: int) -> tuple[int, object]:
        """Who acts, and the action as written. Some of the harness's logs do not name the agent."""
        if not names_agent(item):
            return default, item
        if self.crew is Crew.SOLO:
            reason = f"Action {number} names an agent, but this is a task for one."
            raise InvalidAnswerError("bad_agent", reason)
        if (agent := as_integer(item["agent"])) is None or agent not in AGENTS:
            reason = f"Action {number} names agent {quoted(item['agent'])}, but the agents are 1 and 2."
            raise InvalidAnswerError("bad_agent", reason)
        return agent, item.get("action")


def names_agent(item: object) -> TypeGuard[Record]:
    return isinstance(item, dict) and "agent" in item
