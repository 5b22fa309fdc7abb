"""An episode in one of our worlds: who may act, what an action does, and what the agent is told."""

import re
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Generic

from scoring.core.episode import FRAME_CAPTION, Episode, Image, Observation, Shown, StepReport
from scoring.core.values import Record, as_integer, listed, printable, quoted
from scoring.core.verdict import Verdict
from scoring.spatialworld.actions import DONE, FAIL, ActionError
from scoring.spatialworld.aliases import spoken
from scoring.spatialworld.episode import Crew, Step, names_agent
from scoring.spatialworld.play.controls import Choice, Reachable
from scoring.spatialworld.play.prompt import action_in
from scoring.spatialworld.play.run import Run, W
from scoring.spatialworld.world.home import HomeWorld

if TYPE_CHECKING:
    from scoring.spatialworld.play.level import SceneLevel
    from scoring.spatialworld.view import Frame

LONGEST_ECHO = 200
ADDRESS = re.compile(r"\s*agent[ _]?([0-9])\s*:\s*", re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True)
class AgentStepReport(StepReport):
    agent: int


@dataclass(frozen=True, kw_only=True)
class SceneObservation(Observation):
    """Nothing here gives away the map, or what is out of sight."""

    frame: "Frame | None" = field(repr=False)
    """The one image, with the places to click in it."""
    agent: int
    """Whose frame, hands and choices these are."""
    may_act: list[int]
    held: list[str]
    moves: list[Choice]
    objects: list[Reachable]
    verdict: Verdict | None

    def as_record(self) -> Record:
        choices = {"moves": list(map(asdict, self.moves)), "objects": list(map(asdict, self.objects))}
        return (
            super().as_record() | choices | {"agent": self.agent, "may_act": self.may_act, "held": self.held}
        )


class SceneEpisode(Episode["SceneLevel[W]"], Generic[W]):
    """An action is text, or `{"agent", "action"}`. Unlike in an upload, one that does not parse is free."""

    history = 8

    def __init__(self, level: "SceneLevel[W]") -> None:
        assert level.budget is not None
        self.run = Run(level.new_world())
        self._steps_left = dict.fromkeys(self.run.world.bodies, level.budget)
        super().__init__(
            level, level.budget * (len(self._steps_left) if level.crew is Crew.OWN_BUDGETS else 1)
        )
        self.played_as = {"protocol": "schematic", "reach": level.reach}
        self._taken: list[object] = []

    @property
    def answer(self) -> Record:
        return {"actions": list(self._taken)}

    @property
    def may_act(self) -> list[int]:
        """The one who acts by default comes first."""
        last = self.run.marks[-1].step.agent if self.run.marks else None
        active = [agent for agent, left in self._steps_left.items() if left and not self.ended]
        if self.level.crew is Crew.OWN_BUDGETS:
            return sorted(active, key=lambda agent: agent == last)[:1]
        return sorted(active, key=lambda agent: agent != last)

    def observe(self, *, images: bool = True, agent: int | None = None) -> SceneObservation:
        """`agent` asks for that agent's view. By default it is the view of the one who is to act."""
        level, world, may_act = self.level, self.run.world, self.may_act
        world.agent = agent if agent and agent in world.bodies else next(iter(may_act), world.agent)
        acting, home = world.agent in may_act, world if isinstance(world, HomeWorld) else None
        held = [spoken(thing.type) for thing in home.held] if home else []
        labels = self.shown is not Shown.UNLABELLED
        frame = level.draw_frame(world, labels=labels) if images else None
        objects = level.controls.objects(home, level.dialect.read) if home and acting else []
        return SceneObservation(
            prompt=level.agent_prompt,
            report=self._report(held, objects if labels else []),
            images=[Image(FRAME_CAPTION, frame.content_type, frame.picture)] if frame else [],
            pictures="our frames" if labels else "our frames without labels",
            frame=frame,
            agent=world.agent,
            may_act=sorted(may_act),
            held=held,
            moves=level.moves if acting else [],
            objects=objects,
            verdict=self.verdict,
        )

    def _report(self, held: list[str], objects: list[Reachable]) -> str:
        lines = []
        for last in self.steps[-1:]:
            lines += [
                f"Last action: {last.action}",
                f"It failed. {last.failure}" if last.failure else "It worked.",
            ]
        lines.append(f"Steps used: {self.steps_used} of {self.budget}.")
        if self.level.crew is not Crew.SOLO:
            lines.append(f"You now act as agent {self.run.world.agent}.")
        if held:
            lines.append(f"You hold: {listed(held)}.")
        if types := sorted({one.type for one in objects if not one.held}):  # the picture names only a few
            lines.append(f"In reach: {', '.join(types)}.")
        return "\n".join(lines)

    def action_in(self, reply: str) -> str:
        return action_in(reply)

    def _take(self, action: object) -> StepReport:
        (agent, written), world, crew = self._addressed(action), self.run.world, self.level.crew
        if agent not in self._steps_left:
            return self._refuse(action, "This task has no such agent.")
        if agent not in self.may_act:
            return self._refuse(action, f"It is agent {self.may_act[0]}'s turn.")
        world.agent = agent  # whose hands `Place` means
        try:
            item = self.level.as_answer_item(written, world)
            meant = self.level.rules.read_action(item)
        except ActionError as error:
            return self._refuse(action, f"The action does not parse: {error}.")
        failure = self.run.take(Step(agent, meant))
        self._taken.append(item if crew is Crew.SOLO else {"agent": agent, "action": item})
        affected = [agent] if crew is Crew.OWN_BUDGETS else list(self._steps_left)
        if meant == DONE and crew is Crew.OWN_BUDGETS:
            if self.level.goal.check(world.state()).met:
                affected = list(self._steps_left)
            else:
                failure = "The goal is not met, so only this agent stops."
        for one in affected:
            self._steps_left[one] = 0 if meant in (DONE, FAIL) else self._steps_left[one] - 1
        self._decided = not any(self._steps_left.values())
        return AgentStepReport(agent=agent, action=echo(written), failure=failure)

    def _refuse(self, action: object, why: str) -> StepReport:
        agent, written = self._addressed(action)
        shown = agent if agent in self._steps_left else next(iter(self.may_act), 1)
        return AgentStepReport(agent=shown, action=echo(written), taken=False, failure=why)

    def _addressed(self, item: object) -> tuple[int, object]:
        """The agent that an item names, or else the one who is to act; and its action."""
        if names_agent(item):
            return as_integer(item["agent"]) or 0, item.get("action")
        if self.level.crew is not Crew.SOLO and isinstance(item, str) and (prefix := ADDRESS.match(item)):
            return int(prefix[1]), item[prefix.end() :]
        return next(iter(self.may_act), 1), item


def echo(written: object) -> str:
    """An action as it was written, in a form that is short and safe to show."""
    match written:
        case str():
            return printable(written[:LONGEST_ECHO])
        case {"action": str(name), "granularity": str(size)}:
            return echo(f"{name} {size}".removesuffix(" none"))
    return quoted(written)
