"""From an answer to a verdict: first the actions, then the best evidence of where they led."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from scoring.core.values import Record, quoted
from scoring.core.verdict import Evidence, InvalidAnswerError, Status, Verdict
from scoring.spatialworld.actions import DONE, FAIL
from scoring.spatialworld.episode import ActionList

if TYPE_CHECKING:
    from scoring.spatialworld.level import EpisodeLevel


@dataclass(frozen=True, slots=True)
class Replay:
    """What our world model makes of an episode."""

    state: Record | None
    detail: Record = field(default_factory=dict)
    missing: str = ""
    """If there is no state, a sentence that says what it would take."""
    unmodelled: str = ""
    """The first action that the simulator would have carried out and the model cannot."""


def judge(level: "EpisodeLevel", answer: object) -> Verdict:
    evidence = _evidence_in(level, answer)
    detail: Record = {"budget": level.rules.budget}
    try:
        episode = level.rules.read(answer)
    except InvalidAnswerError as refusal:
        return replace(refusal.verdict, evidence=evidence, detail=detail)
    assert isinstance(answer, dict)
    found = _weigh(level, answer, episode, evidence)
    # A lost episode still shows how near its state came.
    detail |= {"steps": len(episode.steps), "invalid_actions": episode.invalid_actions, **found.detail}
    if episode.dialect:
        detail["dialect"] = episode.dialect
    verdict = episode.lost or found
    golden = level.golden_steps
    efficiency = min(1.0, golden / max(len(episode.steps), 1)) if golden and verdict.passed else None
    return replace(verdict, evidence=evidence, detail=detail, efficiency=efficiency)


def _evidence_in(level: "EpisodeLevel", answer: object) -> Evidence:
    # No simulator has our own scenes, so nothing that is uploaded can outweigh their replay.
    offered = answer if isinstance(answer, dict) and not level.own_scene else {}
    if offered.get("final_state") is not None:
        return Evidence.STATE_CHECKED
    if offered.get("success") is not None and level.simulation is not Evidence.REPLAYED:
        return Evidence.REPORTED
    return level.simulation


def _weigh(level: "EpisodeLevel", answer: Record, episode: ActionList, evidence: Evidence) -> Verdict:
    """The verdict, supposing that the episode ended properly."""
    if evidence is Evidence.REPORTED:
        return _cross_checked(level, _take_claim(answer["success"], episode), episode)
    if evidence is Evidence.STATE_CHECKED:
        return _cross_checked(level, _check_state(level, answer["final_state"], episode), episode)
    return _replayed(level, level.simulate(episode), episode)


def _replayed(level: "EpisodeLevel", replay: Replay, episode: ActionList) -> Verdict:
    if replay.state is None:
        reason = f"{episode.summary}, but without 'final_state' or 'success' the outcome is unknown."
        return Verdict.unscorable("actions_only", f"{reason} {replay.missing}")
    verdict = _check_state(level, replay.state, episode)
    if replay.unmodelled and not verdict.passed:
        reason = (
            f"{episode.summary}, but its outcome may rest on {replay.unmodelled}, which we cannot replay."
        )
        verdict = Verdict.unscorable("unsupported_action", reason)
    return replace(verdict, detail=verdict.detail | replay.detail)


def _cross_checked(level: "EpisodeLevel", verdict: Verdict, episode: ActionList) -> Verdict:
    """The same verdict, with whether our replay comes to it too."""
    decided = (Status.PASSED, Status.FAILED)
    if episode.lost or verdict.status not in decided:
        return verdict
    replay = level.simulate(episode)
    if replay.state is None and verdict.passed and set(episode.actions) <= {DONE, FAIL}:
        reason = f"{verdict.reason.removesuffix('.')}; but it does nothing."  # that needs no scene
        return replace(verdict, reason=reason, detail=verdict.detail | {"replay_agrees": False})
    if replay.state is None:
        return verdict
    if (ours := _replayed(level, replay, episode)).status not in decided:
        return replace(verdict, detail=verdict.detail | {"replay_agrees": None})
    agrees = ours.status is verdict.status
    clause = "agrees" if agrees else f"disagrees, and {'meets' if ours.passed else 'misses'} the goal"
    reason = f"{verdict.reason.removesuffix('.')}; our replay {clause}."
    return replace(verdict, reason=reason, detail=verdict.detail | replay.detail | {"replay_agrees": agrees})


def _check_state(level: "EpisodeLevel", state: object, episode: ActionList) -> Verdict:
    if not isinstance(state, dict):
        return Verdict.invalid("bad_state", f"'final_state' must be an object, not {quoted(state)}.")
    try:
        outcome = level.goal.check(state)
    except ValueError as error:
        return Verdict.invalid("bad_state", f"'final_state' is malformed: {error}.")
    if outcome.met:
        return Verdict.success(f"{episode.summary}, and {outcome.clause}.", **outcome.detail)
    reason = f"{episode.summary}, but {outcome.clause}."
    if outcome.met is None:
        return Verdict.unscorable("incomplete_state", reason, **outcome.detail)
    return Verdict.failure("goal_not_met", reason, **outcome.detail)


def _take_claim(success: object, episode: ActionList) -> Verdict:
    if not isinstance(success, bool):
        return Verdict.invalid("bad_success", f"'success' must be true or false, not {quoted(success)}.")
    if success:
        return Verdict.success(f"{episode.summary}, within the budget, and the submitter reports a success.")
    return Verdict.failure("reported_failure", f"{episode.summary}, but the submitter reports a failure.")
