"""An answer's list of actions, read as far as the episode's ending or its budget."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, TypeGuard

from scoring.core.values import Record, as_integer, counted, quoted
from scoring.core.verdict import InvalidAnswerError, Verdict
from scoring.spatialworld.actions import DONE, FAIL, Action, ActionError

AGENTS = (1, 2)
HARNESS, CARD = "harness", "card"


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
class ActionList:
    """An episode as an answer tells it, before anything is replayed."""

    steps: list[Step]
    """The actions that parsed, up to and including the ending."""
    summary: str = ""
    """How it ended, as the start of a sentence."""
    lost: Verdict | None = None
    """The verdict, if the actions decide it whatever the state."""
    dialect: str | None = None
    """How the actions were read: `HARNESS` or `CARD`. None for a task that has only one way."""
    invalid_actions: int = 0
    """Those that did not parse."""

    @property
    def actions(self) -> list[Action]:
        return [step.action for step in self.steps]


@dataclass(frozen=True, slots=True)
class EpisodeRules:
    read_action: Callable[[object], Action]
    budget: int | None
    """None for a task with no golden steps to derive it from."""
    crew: Crew = Crew.SOLO
    read_card_action: Callable[[object], Action] | None = None
    """Reads an action as the dataset's card means it. None for a task that the card does not cover."""

    def read(self, answer: object) -> ActionList:
        """May raise `InvalidAnswerError`."""
        if not isinstance(answer, dict):
            raise InvalidAnswerError("not_an_object", f"The answer must be an object, not {quoted(answer)}.")
        if "actions" not in answer:
            raise InvalidAnswerError("actions_missing", "The answer has no 'actions'.")
        if not isinstance(items := answer["actions"], list):
            raise InvalidAnswerError("actions_not_list", f"'actions' must be a list, not {quoted(items)}.")
        dialect = self._dialect(answer.get("dialect"), items)
        read_action = self.read_card_action if dialect == CARD and self.read_card_action else self.read_action
        read = self._until_both_stop if self.crew is Crew.OWN_BUDGETS else self._until_ending
        return replace(read(items, read_action), dialect=dialect)

    def _dialect(self, named: object, items: list[object]) -> str | None:
        """The one that the answer names; else the card's, if the answer has a form that only it accepts."""
        if (read_card_action := self.read_card_action) is None:
            return None
        if named is None:
            playable = items[: self.budget and self.budget * len(AGENTS)]
            written = (item.get("action") if names_agent(item) else item for item in playable)
            rejected = (action for action in written if not _parses(self.read_action, action))
            return CARD if any(_parses(read_card_action, action) for action in rejected) else HARNESS
        if named not in (HARNESS, CARD):
            reason = f"'dialect' must be '{HARNESS}' or '{CARD}', not {quoted(named)}."
            raise InvalidAnswerError("bad_dialect", reason)
        return str(named)

    def _until_ending(self, items: list[object], read_action: Callable[[object], Action]) -> ActionList:
        steps: list[Step] = []
        for number, item in enumerate(items[: self.budget], 1):
            agent, written = self._attribute(number, item, default=1)
            try:
                action = read_action(written)
            except ActionError as error:
                reason = f"Action {number}, {quoted(written)}, does not parse: {error}."
                return ActionList(steps, lost=Verdict.invalid("bad_action", reason), invalid_actions=1)
            steps.append(Step(agent, action))
            if action == DONE:
                return ActionList(steps, f"The episode ends with DONE at step {number}")
            if action == FAIL:
                reason = f"The agent gives up with FAIL at step {number}."
                return ActionList(steps, lost=Verdict.failure("gave_up", reason))
        if len(steps) == self.budget:
            lost = Verdict.failure("over_budget", f"The budget of {self.budget} steps runs out before DONE.")
        else:
            lost = Verdict.failure(
                "no_done", f"The list ends after {counted(len(steps), 'action')}, without DONE."
            )
        return ActionList(steps, lost=lost)

    def _until_both_stop(self, items: list[object], read_action: Callable[[object], Action]) -> ActionList:
        steps: list[Step] = []
        spent, invalid = dict.fromkeys(AGENTS, 0), 0
        for number, item in enumerate(items, 1):
            agent, written = self._attribute(number, item, default=min(AGENTS, key=spent.__getitem__))
            if not isinstance(written, str):
                raise InvalidAnswerError("bad_action", f"Action {number} is {quoted(written)}, not text.")
            if spent[agent] == self.budget:
                reason = f"Action {number} takes agent {agent} over its budget of {self.budget} steps."
                return ActionList(steps, lost=Verdict.failure("over_budget", reason), invalid_actions=invalid)
            spent[agent] += 1
            try:
                steps.append(Step(agent, read_action(written)))
            except ActionError:
                steps.append(Step(agent, FAIL))  # it retires this agent only, as giving up does
                invalid += 1
        return ActionList(
            steps, f"The agents stop after {counted(len(steps), 'step')}", invalid_actions=invalid
        )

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


def _parses(read_action: Callable[[object], Action], item: object) -> bool:
    try:
        read_action(item)
    except ActionError:
        return False
    return True


def names_agent(item: object) -> TypeGuard[Record]:
    return isinstance(item, dict) and "agent" in item
