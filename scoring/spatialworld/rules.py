"""From an answer to a verdict: first the actions, then the best evidence of where they led."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from scoring.spatialworld.episode import Episode, EpisodeRules
from scoring.spatialworld.goals import Goal
from scoring.values import Record, quoted
from scoring.verdict import Evidence, InvalidAnswerError, Verdict


@dataclass(frozen=True, slots=True, kw_only=True)
class Referee:
    rules: EpisodeRules
    goal: Goal
    golden_steps: int | None
    simulate: Callable[[Episode], Record | None]
    """The terminal state that an episode leads to, if we can compute it."""
    simulation: Evidence
    """What such a state is worth: replayed if it is exact, else approximate."""

    def judge(self, answer: object) -> Verdict:
        evidence = self.evidence_in(answer)
        detail: Record = {"budget": self.rules.budget}
        try:
            episode = self.rules.read(answer)
        except InvalidAnswerError as refusal:
            return replace(refusal.verdict, evidence=evidence, detail=detail)
        assert isinstance(answer, dict)
        found = self._weigh(answer, episode, evidence)
        # A lost episode still shows how near its state came.
        detail |= {"steps": len(episode.steps), **found.detail}
        verdict = episode.lost or found
        efficiency = self._efficiency(episode) if verdict.passed else None
        return replace(verdict, evidence=evidence, detail=detail, efficiency=efficiency)

    def evidence_in(self, answer: object) -> Evidence:
        offered = answer if isinstance(answer, dict) else {}
        if offered.get("final_state") is not None:
            return Evidence.STATE_CHECKED
        if offered.get("success") is not None and self.simulation is not Evidence.REPLAYED:
            return Evidence.REPORTED
        return self.simulation

    def _weigh(self, answer: Record, episode: Episode, evidence: Evidence) -> Verdict:
        """The verdict, supposing that the episode ended properly."""
        if evidence is Evidence.REPORTED:
            return _take_claim(answer["success"], episode)
        state = answer["final_state"] if evidence is Evidence.STATE_CHECKED else self.simulate(episode)
        if state is None:
            reason = f"{episode.summary}, but without 'final_state' or 'success' the outcome is unknown."
            return Verdict.unscorable("actions_only", reason)
        return self._check_state(state, episode)

    def _check_state(self, state: object, episode: Episode) -> Verdict:
        if not isinstance(state, dict):
            return Verdict.invalid("bad_state", f"'final_state' must be an object, not {quoted(state)}.")
        try:
            outcome = self.goal.check(state)
        except ValueError as error:
            return Verdict.invalid("bad_state", f"'final_state' is malformed: {error}.")
        if outcome.met:
            return Verdict.success(f"{episode.summary}, and {outcome.clause}.", **outcome.detail)
        reason = f"{episode.summary}, but {outcome.clause}."
        if outcome.met is None:
            return Verdict.unscorable("incomplete_state", reason, **outcome.detail)
        return Verdict.failure("goal_not_met", reason, **outcome.detail)

    def _efficiency(self, episode: Episode) -> float | None:
        if self.golden_steps is None:
            return None
        return min(1.0, self.golden_steps / max(len(episode.steps), 1))


def _take_claim(success: object, episode: Episode) -> Verdict:
    if not isinstance(success, bool):
        return Verdict.invalid("bad_success", f"'success' must be true or false, not {quoted(success)}.")
    if success:
        return Verdict.success(f"{episode.summary}, within the budget, and the submitter reports a success.")
    return Verdict.failure("reported_failure", f"{episode.summary}, but the submitter reports a failure.")
