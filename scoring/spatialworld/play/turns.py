"""Taking actions as they come: who may act, and when the episode is over."""

import re
from collections.abc import Callable
from typing import Generic

from scoring.core.episode import StepReport
from scoring.core.values import as_integer, printable, quoted
from scoring.spatialworld.actions import DONE, FAIL, ActionError
from scoring.spatialworld.episode import Crew, EpisodeRules, Step, names_agent
from scoring.spatialworld.goals import Goal
from scoring.spatialworld.play.run import Run, W

LONGEST_ECHO = 200
ADDRESS = re.compile(r"\s*agent[ _]?([0-9])\s*:\s*", re.IGNORECASE)


class Turns(Generic[W]):
    """Unlike an uploaded episode, it survives a slip: what cannot be taken is reported and costs nothing."""

    def __init__(
        self, run: Run[W], rules: EpisodeRules, goal: Goal, as_answer_item: Callable[[object, W], object]
    ) -> None:
        assert rules.budget is not None
        self.run, self.rules, self.goal, self.as_answer_item = run, rules, goal, as_answer_item
        self.steps_left = dict.fromkeys(run.world.bodies, rules.budget)
        self.budget = rules.budget * (len(self.steps_left) if rules.crew is Crew.OWN_BUDGETS else 1)
        self.reports: list[StepReport] = []
        self.taken: list[object] = []
        """As the items of an answer."""

    @property
    def may_act(self) -> list[int]:
        """The one who acts by default comes first."""
        last = self.run.marks[-1].step.agent if self.run.marks else None
        active = [agent for agent, left in self.steps_left.items() if left]
        if self.rules.crew is Crew.OWN_BUDGETS:
            return sorted(active, key=lambda agent: agent == last)[:1]
        return sorted(active, key=lambda agent: agent != last)

    def offer(self, item: object) -> None:
        default = next(iter(self.may_act), 1)
        named, written = self._addressed(item) or (default, item)
        agent = as_integer(named) or 0
        try:
            refusal = self._out_of_turn(agent)
            failure = refusal or self._take(agent, written)
        except ActionError as error:
            refusal = failure = f"The action does not parse: {error}."
        shown = agent if agent in self.steps_left else default
        self.reports.append(StepReport(shown, echo(written), refusal is None, failure))

    def _addressed(self, item: object) -> tuple[object, object] | None:
        """The agent that an item names, and its action."""
        if names_agent(item):
            return item["agent"], item.get("action")
        if self.rules.crew is not Crew.SOLO and isinstance(item, str) and (prefix := ADDRESS.match(item)):
            return int(prefix[1]), item[prefix.end() :]
        return None

    def _out_of_turn(self, agent: int) -> str | None:
        if not self.may_act:
            return "The episode has ended."
        if agent not in self.steps_left:
            return "This task has no such agent."
        return None if agent in self.may_act else f"It is agent {self.may_act[0]}'s turn."

    def _take(self, agent: int, written: object) -> str | None:
        self.run.world.agent = agent  # whose hands `Place` means
        item = self.as_answer_item(written, self.run.world)
        action, crew = self.rules.read_action(item), self.rules.crew
        failure = self.run.take(Step(agent, action))
        self.taken.append(item if crew is Crew.SOLO else {"agent": agent, "action": item})
        affected = [agent] if crew is Crew.OWN_BUDGETS else list(self.steps_left)
        if action == DONE and crew is Crew.OWN_BUDGETS:
            if self.goal.check(self.run.world.state()).met:
                affected = list(self.steps_left)
            else:
                failure = "The goal is not met, so only this agent stops."
        for one in affected:
            self.steps_left[one] = 0 if action in (DONE, FAIL) else self.steps_left[one] - 1
        return failure


def echo(written: object) -> str:
    match written:
        case str():
            return printable(written[:LONGEST_ECHO])
        case {"action": str(name), "granularity": str(size)}:
            return echo(f"{name} {size}".removesuffix(" none"))
    return quoted(written)
