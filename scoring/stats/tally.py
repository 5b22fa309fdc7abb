"""From verdicts to a run's figures on one task, and to what a reader should know before citing them."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, Self

import numpy as np

from scoring.core.task import Metric
from scoring.core.values import Record, counted
from scoring.core.verdict import Evidence, ReplyState, Status
from scoring.stats.effort import Effort, Efforts, efforts_by_level, mean_effort
from scoring.stats.intervals import Vector, clustered_interval
from scoring.stats.scores import Mask, Scores

CLAIMS = (Evidence.STATE_CHECKED, Evidence.REPORTED)
CLAIMS_TO_DOUBT = 10
"""With fewer replayed claims than this, our approximate replay may be the one that is wrong."""
COPIES_BY_LUCK = 3
COPIED_SHARE = 0.3


class Outcome(NamedTuple):
    """As much of one answer and its verdict as the figures need."""

    level: Hashable
    status: str
    score: float
    efficiency: float | None
    evidence: str
    state: str
    claimed: bool | None = None
    """Whether the file itself says that it passed."""
    suspect: str = ""
    copied: bool | None = None
    """Whether it is exactly the published answer. None where that would prove nothing."""
    cross_checked: bool = False
    """Whether we replayed the actions beside an uploader's state or verdict."""
    replay_agrees: bool | None = None
    effort: Effort = Effort()

    @property
    def passed(self) -> bool:
        return self.status == Status.PASSED

    @property
    def kind(self) -> str:
        """Its status or, for a reply that did not pass, how it broke off."""
        return str(self.status if self.passed or self.state == ReplyState.COMPLETE else self.state)

    @property
    def is_answer(self) -> bool:
        """A failed request is not: it scores 0, and does not count towards coverage."""
        return self.passed or self.state != ReplyState.ERROR

    @property
    def passes_in_replay(self) -> bool:
        return self.passed == self.replay_agrees if self.evidence in CLAIMS else self.passed


class Caveat(NamedTuple):
    """Something that a reader should know of a run. Every page and export that shows the run shows it."""

    key: str
    label: str
    reason: str
    unranks: bool = False

    def __str__(self) -> str:
        return f"{self.reason} So it is not ranked." if self.unranks else self.reason


@dataclass(frozen=True, kw_only=True)
class Tally:
    scores: Scores
    efforts: Efforts | None = None
    evidence: str = Evidence.REPLAYED
    kinds: dict[str, int] = field(default_factory=dict)
    """How many answers there are of each `Outcome.kind`."""
    score_interval: list[float] | None = None
    """Of the mean score, with scenes as clusters."""
    suspects: int = 0
    differing_claims: int = 0
    claims: int = 0
    """The passes that rest on the uploader's state or verdict."""
    checked_claims: int = 0
    confirmed_claims: int = 0
    replay_passed: float | None = None
    """What `scores.passed` would be by our replay alone. None unless something was cross-checked."""
    telling_passes: int = 0
    """The passes on levels where an honest solver would rarely give the published answer."""
    copied_passes: int = 0

    def counts(self) -> Record:
        """All but the vectors, as JSON."""
        return {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if each.name not in ("scores", "efforts")
        }

    def only(self, levels: Mask) -> Self:
        """With no other levels counting. The counts behind its caveats are still the whole run's."""
        return replace(self, scores=self.scores.only(levels), score_interval=None)

    def blinded(self, *, withheld: bool = False, stepwise: bool = True) -> Self:
        """What a sealed edition shows: the same for any two runs that answer and pass as many levels.

        An episode ends as it is won or lost, so its steps and tokens go too. A single reply's tokens stay.
        """
        failed = {kind: count for kind, count in self.kinds.items() if kind == ReplyState.ERROR}
        return type(self)(
            scores=self.scores.blinded(withheld=withheld),
            efforts=None if stepwise else self.efforts,
            kinds=failed,
            suspects=self.suspects,
        )

    @property
    def effort(self) -> Effort:
        """The mean for an answered level."""
        return mean_effort(self.efforts, self.scores)

    @property
    def replay_rate(self) -> float:
        return (self.replay_passed or 0) / max(self.scores.total, 1)

    def caveats(self) -> list[Caveat]:
        """The gravest first."""
        found = []
        if self.copied_passes > max(COPIES_BY_LUCK, COPIED_SHARE * self.telling_passes):
            reason = (
                f"On levels with many solutions, {self.copied_passes:,} of its {self.telling_passes:,} "
                "passes repeat the published answer exactly."
            )
            found.append(Caveat("copied", "repeats the answer key", reason, unranks=True))
        if self.confirmed_claims < self.claims:
            found.append(self._unconfirmed())
        if self.scores.is_partial:
            reason = f"It has a verdict on {self.scores.judged:,} of {counted(self.scores.total, 'level')}."
            found.append(Caveat("partial", "partial", reason, unranks=True))
        if self.suspects:
            reason = f"Its harness may have logged {counted(self.suspects, 'episode')} as failed by mistake."
            found.append(Caveat("suspect", "faulty harness", reason))
        if failed := self.kinds.get(ReplyState.ERROR):
            reason = f"{counted(failed, 'request')} failed, and a failed request scores 0."
            found.append(Caveat("failed_requests", "failed requests", reason))
        return sorted(found, key=lambda caveat: not caveat.unranks)

    def _unconfirmed(self) -> Caveat:
        claimed = counted(self.claims, "claimed pass", "claimed passes")
        reason = f"Our replay confirms {self.confirmed_claims:,} of its {claimed}."
        if unchecked := self.claims - self.checked_claims:
            reason += f" We lack what it takes to replay {unchecked:,}."
        if self.checked_claims >= CLAIMS_TO_DOUBT and self.confirmed_claims < self.checked_claims / 2:
            return Caveat("contradicted", "contradicted by our replay", reason, unranks=True)
        return Caveat("unconfirmed", "unconfirmed claims", reason)


def tally(
    clusters: Mapping[Any, str], outcomes: Sequence[Outcome], metric: Metric = Metric.PASS_RATE
) -> Tally:
    """The figures on the levels that are the keys of `clusters`, in that order, and on no others."""
    ranked = [outcome for outcome in outcomes if outcome.level in clusters]
    passes = [outcome for outcome in ranked if outcome.passed]
    claims = [outcome for outcome in passes if outcome.evidence in CLAIMS]
    scores, in_replay = _vectors(list(clusters), ranked, metric)
    # Only passes raise a rate, so a run is as sound as they are.
    evidence = {Evidence(outcome.evidence) for outcome in passes or ranked or outcomes}
    columns = {level: column for column, level in enumerate(clusters)}
    spent = [(columns[each.level], each.effort) for each in ranked if each.state != ReplyState.ERROR]
    return Tally(
        scores=scores,
        efforts=efforts_by_level(len(columns), spent),
        evidence=max(evidence, key=list(Evidence).index, default=Evidence.REPLAYED),
        kinds=dict(Counter(outcome.kind for outcome in ranked)),
        score_interval=list(clustered_interval(np.nan_to_num(scores.scores), list(clusters.values()))),
        suspects=sum(bool(outcome.suspect) for outcome in ranked),
        differing_claims=sum(
            outcome.claimed not in (None, outcome.passed) and outcome.status != Status.UNSCORABLE
            for outcome in outcomes
        ),
        claims=len(claims),
        checked_claims=sum(outcome.cross_checked for outcome in claims),
        confirmed_claims=sum(bool(outcome.replay_agrees) for outcome in claims),
        replay_passed=in_replay if any(outcome.cross_checked for outcome in ranked) else None,
        telling_passes=sum(outcome.copied is not None for outcome in passes),
        copied_passes=sum(bool(outcome.copied) for outcome in passes),
    )


def _vectors(levels: list[Hashable], outcomes: list[Outcome], metric: Metric) -> tuple[Scores, float]:
    """The scores, and the passes by our replay. Repeats are averaged first, so all levels weigh alike."""
    columns = {level: column for column, level in enumerate(levels)}
    places = np.array([columns[outcome.level] for outcome in outcomes], dtype=int)

    def mean(values: Sequence[float]) -> Vector:
        repeats = np.bincount(places, minlength=len(levels))
        return np.bincount(places, values, len(levels)) / np.maximum(repeats, 1)

    answered = mean([outcome.is_answer for outcome in outcomes]) > 0
    judged = mean([outcome.is_answer and outcome.status != Status.UNSCORABLE for outcome in outcomes]) > 0
    scores = Scores.of(
        np.where(answered, mean([outcome.passed for outcome in outcomes]), np.nan),
        np.where(judged, mean([outcome.score * outcome.is_answer for outcome in outcomes]), np.nan),
        mean([outcome.efficiency or 0 for outcome in outcomes]),
        metric,
    )
    return scores, round(float(mean([outcome.passes_in_replay for outcome in outcomes]).sum()), 6)
