"""What the levels of all seven environments share."""

from abc import abstractmethod
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from typing import ClassVar

from scoring.core.level import Finding, Level
from scoring.core.values import Record, quoted
from scoring.core.verdict import Evidence, InvalidAnswerError, Status, Verdict
from scoring.spatialworld.actions import Action, card
from scoring.spatialworld.actions.syntax import Dialect
from scoring.spatialworld.actions.virtualhome import PUT_HELD
from scoring.spatialworld.defects import known_defects, unfairness
from scoring.spatialworld.episode import ActionList, Crew, EpisodeRules, names_agent
from scoring.spatialworld.goals import Goal
from scoring.spatialworld.record import count_with_ending, read_golden, read_instruction
from scoring.spatialworld.rules import Replay, judge

SPARE_STEPS = 10
TELLING_STRETCHES = 6
"""A stretch is a run of one action. Golden lists with fewer are often the plain shortest way."""
_SAME_STEP = {
    **dict.fromkeys(("PutBack", "PutIn"), PUT_HELD),
    **dict.fromkeys(("GoStraight", "TeleportForward"), "FollowLane"),
    "TeleportTurnLeft": "TurnLeft",
    "TeleportTurnRight": "TurnRight",
}


class EpisodeLevel(Level):
    crew: ClassVar[Crew] = Crew.SOLO
    scene_field: ClassVar[str] = "scene"
    scene_title: ClassVar[str] = "{}"

    simulation = Evidence.APPROXIMATE
    """What a state from `simulate` is worth."""
    goal: Goal
    dialect: Dialect

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.id = record["id"]
        self.fields: Record = record["task"]
        if not isinstance(self.fields, dict):
            raise ValueError(f"the task should be an object, not {quoted(self.fields)}")
        init = record.get("init")
        self.init: Record = {"actions": init} if isinstance(init, list) else init or {}
        if not isinstance(self.init, dict):
            raise ValueError(f"its init.json should hold an object, not {quoted(init)}")
        if self.own_scene:
            self.simulation = Evidence.REPLAYED
        self.instruction = read_instruction(self.fields)
        self.golden_actions, self._stated_steps = read_golden(self.fields)
        """The authors' own episode, as its source writes it. Two-agent tasks have none."""

    # The task

    @cached_property
    def golden_steps(self) -> int | None:
        """The golden episode's length, with its ending. For two agents, each one's share."""
        if self.golden_actions and self.crew is Crew.SOLO:
            return count_with_ending(self.golden_actions)
        return self._stated_steps

    @property
    def budget(self) -> int | None:
        if (steps := self.golden_steps) is None:
            return None
        return {
            Crew.SOLO: SPARE_STEPS + 2 * (steps - 1),
            Crew.SHARED_BUDGET: 2 * (SPARE_STEPS + steps),
            Crew.OWN_BUDGETS: SPARE_STEPS + steps,
        }[self.crew]

    @property
    def scene_name(self) -> str | None:
        """Where the two files disagree, init.json wins."""
        return next(iter(self._scenes_named()), None)

    def _scenes_named(self) -> list[str]:
        named = (source.get(self.scene_field) for source in (self.init, self.fields))
        return list(dict.fromkeys(str(name) for name in named if name not in (None, "")))

    @property
    def scene(self) -> str | None:
        """The scene's title."""
        title = "Practice flat {}" if self.own_scene else self.scene_title
        return next(map(title.format, self._scenes_named()), None)

    @property
    def own_scene(self) -> Record | None:
        """The record of the scene, in a level from our generator."""
        return self.record.get("own_scene")

    @property
    def from_card(self) -> bool:
        """The card's table has no start poses or pictures."""
        return bool(self.record["layout"] == "card")

    # Judging

    @cached_property
    def rules(self) -> EpisodeRules:
        return EpisodeRules(self.dialect.read, self.budget, self.crew, partial(card.read, self.dialect))

    @abstractmethod
    def simulate(self, episode: ActionList) -> Replay:
        """Where an episode leads in our world model."""

    def _apply_rules(self, answer: object) -> Verdict:
        return judge(self, answer)

    def judge_reply(self, reply: object) -> Verdict:
        verdict = super().judge_reply(reply)
        # A reply that holds no answer never reaches the rules, and comes back with the default evidence.
        return (
            replace(verdict, evidence=self.simulation) if verdict.evidence is Evidence.REPLAYED else verdict
        )

    def resembles(self, answer: object) -> bool:
        match answer:
            case {"actions": list(items)}:
                return any(map(names_agent, items)) != (self.crew is Crew.SOLO)
        return False

    def facets(self) -> dict[str, str]:
        return {key: self.record[key] for key in ("category", "task_type") if self.record.get(key)}

    def golden_answer(self) -> Record | None:
        """The golden actions as an answer, which need not pass."""
        return {"actions": self.golden_actions} if self.golden_actions else None

    def solution(self) -> Record | None:
        answer = self.golden_answer()
        return answer if self.judge(answer).passed else None

    def repeats_reference(self, answer: object) -> bool | None:
        golden = self._spelling_aside(self.golden_answer())
        # In our own flats the golden list is the built-in planner's.
        if self.own_scene or len(list(groupby(golden))) < TELLING_STRETCHES:
            return None
        return self._spelling_aside(answer) == golden

    def _spelling_aside(self, answer: object) -> list[Action]:
        """An answer's actions, in a form that is the same however they were written."""
        try:
            actions = self.rules.read(answer).actions
        except InvalidAnswerError:
            return []
        return [
            replace(action, name=_SAME_STEP.get(action.name, action.name), objects=action.objects[-1:])
            for action in actions
        ]

    # Ranking

    @property
    def unranked_reason(self) -> str | None:
        if self.golden_steps is None:
            return "The task has no golden step count, so it has no step budget."
        if self.record.get("in_paper") is False:
            return "The task is not among those that the paper classifies and reports."
        return None

    @property
    def unfair_reason(self) -> str | None:
        return unfairness(self.id)

    @property
    def cluster(self) -> str:
        return self.scene or self.id

    def _defects(self) -> list[Finding]:
        findings = known_defects(self.id, two_agents=self.crew is not Crew.SOLO)
        if len(scenes := [self.scene_title.format(name) for name in self._scenes_named()]) > 1:
            message = f"init.json names {scenes[0]}, which counts, and task.json names {scenes[1]}."
            findings.append(Finding("two scenes named", message))
        if self._stated_steps not in (None, self.golden_steps):
            message = (
                f"It states {self._stated_steps} golden steps but lists {self.golden_steps}, which counts."
            )
            findings.append(Finding("wrong step count", message))
        return findings

    def audit(self) -> list[Finding]:
        findings = self._defects()
        # How the card's table spells the actions that the card does not show is unconfirmed.
        if not self.from_card and (answer := self.golden_answer()):
            verdict = self.judge(answer)
            if verdict.evidence is Evidence.APPROXIMATE and "goal_not_met" in verdict.errors:
                findings.append(Finding("golden actions fail in our world model", verdict.reason))
            elif verdict.status in (Status.FAILED, Status.INVALID_OUTPUT):
                findings.append(Finding("reference answer fails", verdict.reason))
        return findings

    def _missing_start(self, consequence: str) -> list[Finding]:
        if self.init or self.from_card or self.golden_steps is None:
            return []
        return [Finding("no start pose", f"The task has no init.json, so {consequence}.")]
