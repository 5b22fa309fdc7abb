"""What the five games share: judging a list of turns, and showing it."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random
from statistics import fmean
from typing import Any, ClassVar, Generic

from scoring.core.episode import Prompt
from scoring.core.level import Finding, Level, Page, Picture
from scoring.core.values import Record, as_integer, as_number, counted, quoted
from scoring.core.verdict import Evidence, InvalidAnswerError, Verdict
from scoring.drawing import Drawing
from scoring.drawing.svg import to_svg
from scoring.games.entries import FALLBACK, Entry, entries_of, read_entry
from scoring.games.episode import GameEpisode, S

CATEGORY = "Digital"
CHANCE_EPISODES = 200
TELLING_DETOUR = 5
"""A golden list that wastes so many steps is not one that an honest player would repeat."""
NOT_REPLAYED = "The harness does not log where the food was."


class GamePage(Page["GameLevel[Any]"]):
    @property
    def headline(self) -> str:
        return self.level.size

    def public_fields(self) -> Record:
        return {"id": self.level.id, "cap": self.level.cap, "actions": list(self.level.actions)}

    def facts(self) -> dict[str, str]:
        level = self.level
        facts = {"Size": level.size, "Steps allowed": str(level.cap)}
        if level.is_published:  # a generated level may be sealed
            facts["Shortest solution"] = counted(len(level.shortest), "step")
        if level.golden_actions:
            facts["Golden list"] = counted(len(level.golden_actions), "step")
        return facts

    def draw_answer(self, answer: object) -> Drawing | None:
        episode = self.level.replay(answer)
        return None if self._is_lost(answer) else self.level.draw_map(episode.states)

    def replay(self, answer: object) -> Record:
        episode = self.level.replay(answer)
        if self._is_lost(answer):
            return {"missing": NOT_REPLAYED}
        steps = [
            {
                "action": action.removeprefix(FALLBACK),
                "failure": "The reply named no action of this game." if action.startswith(FALLBACK) else None,
            }
            for action in episode.actions
        ]
        return {"steps": steps, "exact": True}

    def replay_step(self, answer: object, number: int) -> Record | None:
        actions = self.level.replay(answer).actions
        if self._is_lost(answer) or not 0 <= number <= len(actions):
            return None
        episode = self.level.start().play(actions[:number])
        chart = to_svg(self.level.draw_map(episode.states))
        return {"frame": episode.frame().url, "map": chart, "checklist": []}

    def _is_lost(self, answer: object) -> bool:
        """Whether the answer is from a game that we cannot set up again."""
        return not self.level.logs_replay and self.level.report_in(answer) is not None


class GameLevel(Level, Generic[S]):
    """A game's rules on one level. States are values, and an action is a name from `actions`.

    A record has the `id` and, under the task's name, the level's design. One from the benchmark is marked
    `published`, and may have its `golden_actions` and the id of a level that it is the `same_as`.
    """

    stepwise = True
    page = property(GamePage)

    cap: ClassVar[int]
    actions: ClassVar[tuple[str, ...]]
    logs_replay: ClassVar[bool] = True
    """False if the benchmark's harness plays other games than ours under the same ids."""
    briefing: Prompt
    first_state: S
    size: str
    """A few words on how large the level is, which group it with its like."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.id = record["id"]
        self.is_published = record.get("published") is True
        self.golden_actions: list[str] = record.get("golden_actions", [])

    # Each game's own

    def action_for(self, entry: Entry) -> str | None:
        """The action that an entry names, if it is one of this game's."""
        return entry.name if entry.name in self.actions else None

    @abstractmethod
    def fallback(self, state: S, *, readable: bool) -> str:
        """What is played for an unknown name or, if not `readable`, for a reply with no name at all."""

    @abstractmethod
    def after(self, state: S, action: str) -> S: ...

    @abstractmethod
    def score(self, state: S) -> float:
        """1 for a win."""

    def is_over(self, state: S) -> bool:
        return self.score(state) == 1

    @abstractmethod
    def outcome(self, state: S) -> str:
        """How things stand, as a clause."""

    @abstractmethod
    def describe(self, state: S) -> Record:
        """The state as JSON."""

    @abstractmethod
    def draw(self, state: S) -> Drawing:
        """The player's picture."""

    @abstractmethod
    def draw_map(self, states: Sequence[S]) -> Drawing:
        """The last of an episode's states, with what the player's picture hides."""

    @abstractmethod
    def solve(self, state: S) -> list[str] | None:
        """A shortest way to win, given full knowledge. None if there is none within the solver's reach."""

    @property
    def fingerprint(self) -> Hashable:
        """Equal for two levels that are the same game."""
        return repr(self.record[self.task])

    # Playing and judging

    def start(self) -> GameEpisode[S]:
        return GameEpisode(self)

    def replay(self, answer: object) -> GameEpisode[S]:
        """An answer played until a win, a death, the cap or its end. Raises `InvalidAnswerError`."""
        return self.start().play(entries_of(answer)[: self.cap])

    def report_in(self, answer: object) -> tuple[float, int] | None:
        """The score and steps that a harness's log claims. No harness has our own levels."""
        report = answer.get("reported") if self.is_published and isinstance(answer, dict) else None
        if report is None:
            return None
        given = report if isinstance(report, dict) else {}
        score, steps = as_number(given.get("score")), as_integer(given.get("steps"))
        if score is None or score not in self._scores or steps is None or not 0 <= steps <= self.cap:
            reason = (
                f"'reported' must hold a 'score' and 'steps' that this game can give, not {quoted(report)}."
            )
            raise InvalidAnswerError("bad_report", reason)
        return score, steps

    @property
    def _scores(self) -> list[float]:
        return [0, 1]

    def _apply_rules(self, answer: object) -> Verdict:
        try:
            episode, report = self.replay(answer), self.report_in(answer)
        except InvalidAnswerError as refusal:
            return replace(refusal.verdict, detail={"steps": 0})
        return self._reported(*report, episode) if report else self._replayed(episode)

    def _replayed(self, episode: GameEpisode[S]) -> Verdict:
        state, steps = episode.state, episode.steps_used
        if self.is_over(state):
            error, ending = "died", f"At step {steps}"
        elif episode.ended:
            error, ending = "over_budget", f"All {steps} steps are used, and"
        else:
            error, ending = "unfinished", f"The list ends after {counted(steps, 'step')}, and"
        fallbacks = sum(action.startswith(FALLBACK) for action in episode.actions)
        reason = f"{ending} {self.outcome(state)}."
        return self._verdict(
            self.score(state), steps, error, reason, state=self.describe(state), invalid_actions=fallbacks
        )

    def _reported(self, score: float, steps: int, episode: GameEpisode[S]) -> Verdict:
        reason = f"The log reports a score of {score:g} after {counted(steps, 'step')}"
        if self.logs_replay:
            agrees = self.score(episode.state) == score
            reason += (
                f"; in our replay {self.outcome(episode.state)} after {counted(episode.steps_used, 'step')}."
            )
            verdict = self._verdict(score, steps, "reported_failure", reason, replay_agrees=agrees)
        else:
            verdict = self._verdict(score, steps, "reported_failure", f"{reason}. {NOT_REPLAYED}")
        return replace(verdict, evidence=Evidence.REPORTED)

    def _verdict(self, score: float, steps: int, error: str, reason: str, **detail: Any) -> Verdict:
        detail |= {"steps": steps, "budget": self.cap}
        if score < 1:
            return Verdict.failure(error, reason, score=score, **detail)
        if self.shortest and "state" in detail:
            detail |= {"shortest_steps": len(self.shortest), "shortest_ratio": len(self.shortest) / steps}
            reason += f" The shortest way takes {counted(len(self.shortest), 'step')}."
        golden = len(self.golden_actions if self.is_published else self.shortest)
        efficiency = min(1.0, golden / max(steps, 1)) if golden else None
        return replace(Verdict.success(reason, **detail), efficiency=efficiency)

    def resembles(self, answer: object) -> bool:
        with suppress(InvalidAnswerError):
            named = [entry for entry in map(read_entry, entries_of(answer)[: self.cap]) if entry.name]
            return 2 * sum(map(self._sounds_familiar, named)) > len(named)
        return False

    def _sounds_familiar(self, entry: Entry) -> bool:
        return self.action_for(entry) is not None

    # The problem and its known answers

    def facets(self) -> dict[str, str]:
        return {"size": self.size, "category": CATEGORY}

    def pictures(self) -> list[Picture]:
        return [Picture("start", "What the player sees first", self.draw(self.first_state))]

    @cached_property
    def shortest(self) -> list[str]:
        """A shortest winning list. Empty if the solver finds none."""
        return self.solve(self.first_state) or []

    def solution(self) -> Record | None:
        return {"actions": list(self.shortest)} if 0 < len(self.shortest) <= self.cap else None

    def repeats_reference(self, answer: object) -> bool | None:
        if not self.logs_replay or len(self.golden_actions) < len(self.shortest) + TELLING_DETOUR:
            return None
        with suppress(InvalidAnswerError):
            return self.replay(answer).states == self.start().play(self.golden_actions).states
        return False

    @property
    def cluster(self) -> str:
        return str(self.record.get("same_as", self.id))

    def chance(self) -> float:
        """The mean score of seeded episodes of uniformly random actions."""
        random = Random(f"chance/{self.task}/{self.id}")
        return fmean(self._random_score(random) for _ in range(CHANCE_EPISODES))

    def _random_score(self, random: Random) -> float:
        state = self.first_state
        for action in random.choices(self.actions, k=self.cap):
            if self.is_over(state := self.after(state, action)):
                break
        return self.score(state)

    def _defects(self) -> list[Finding]:
        if twin := self.record.get("same_as"):
            return [Finding("repeats another level", f"It is the very same game as {twin}.")]
        return []

    def audit(self) -> list[Finding]:
        findings = self._defects()
        if self.solution() is None:
            findings.append(Finding("no solution", f"Our solver finds no way to win in {self.cap} steps."))
        golden = {"actions": self.golden_actions}
        if self.golden_actions and self.logs_replay and not (verdict := self.judge(golden)).passed:
            findings.append(Finding("reference answer fails", verdict.reason))
        return findings


def brief(*, goal: str, picture: Sequence[str], actions: Sequence[str], hints: str, example: str) -> Prompt:
    """A game's standing instructions. They hold nothing of a level, and `example` is a reply's JSON."""
    sections = {
        "Goal": (
            f"{goal} Each turn you get a picture and choose one action. "
            "Only the next picture shows its effect."
        ),
        "The picture": "\n".join(f"- {line}" for line in picture),
        "Actions": "\n".join(f"- {line}" for line in actions),
        "Hints": hints,
        "Your reply": f"Reply with one JSON object and nothing else, not even a code fence:\n\n{example}",
    }
    system = "\n\n".join(f"## {title}\n{text}" for title, text in sections.items())
    return Prompt(system, "Choose your next action from the latest picture.")
