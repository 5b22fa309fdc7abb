"""Which of a harness's accounts of an episode counts, and the signs that it logged a false failure."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum

from scoring.core.level import Level
from scoring.core.values import counted
from scoring.core.verdict import InvalidAnswerError, ReplyState
from scoring.predictions.reading import Dropped
from scoring.predictions.records import Draft, Upload
from scoring.spatialworld.episode import CARD, HARNESS
from scoring.spatialworld.level import EpisodeLevel
from scoring.spatialworld.outdoor import CarlaLevel

BROKEN_VERIFIER = "The harness as published cannot build its AI2-THOR verifier, so it rejects every DONE."
SHORT_BUDGET = "The harness stopped the episode at a smaller step budget than the task’s."
WAYPOINT = "The harness as published checks CARLA with the wrong verifier, which fails every waypoint task."
NARROW_RADIUS = "The harness as published allows 8 m on every CARLA area, and this task allows more."
LAST_STEP = "The harness records a DONE on ProcTHOR’s last allowed step as running out of steps."
TRACKER_OVERRULES = (
    "The tracker records a failure where the episode’s log has a success, as happens when the batch "
    "runner’s own confirmation breaks. The log’s verdict is used."
)
ONE_INVENTORY = "The harness sees only one agent’s hand, so it fails goals that need two objects held."
SPEAKER_RETIRED = "The harness retires an agent for good once it uses Communicate as an action."
NATIVE_SYNTAX = "The harness rejected an action in VirtualHome’s own syntax, which is valid."
WIDE_RADIUS = "The harness as published allows 8 m on every CARLA area, and this task allows less."

CLAIMED_DONE = "Model claimed DONE"
PARSE_FAILURE = re.compile(r"Parse error|Step \d+ parse failed")
HARNESS_RADIUS = 8
TWO_HANDED = ("procthor906", "procthor907", "procthor908", "procthor909")
_DONE = re.compile(r"done(\(\))?|endtask\(\s*done\s*\)", re.IGNORECASE)
_VIRTUALHOME_VERB = re.compile(r"\b(Grab|PutIn|PutBack|SwitchOn|SwitchOff|Open|Close)\(")
NO_ACTIONS = (
    "The tracker lists verdicts but no actions, so nothing can be checked, and ProcTHOR’s can even record "
    "a success as a failure. Upload the run’s folder, with its log.json files, as a zip."
)


class Witness(IntEnum):
    """The files that tell of an episode, the least trusted first."""

    TRACKER = 0
    LOG = 1
    EPISODE = 2


@dataclass(frozen=True, slots=True)
class EpisodeFacts:
    witness: Witness
    reason: str = ""
    """The harness's own words for a failure, which may be private."""
    max_steps: int | None = None
    order: tuple[str, int] = ("", 0)
    """When it ran, and which retry it was."""
    is_copy: bool = False


@dataclass(frozen=True, slots=True)
class _Run:
    """One episode, beside its level."""

    draft: Draft
    facts: EpisodeFacts
    level: EpisodeLevel

    @property
    def actions(self) -> list[str]:
        items = self.draft.row.answer["actions"]
        return [item["action"] if isinstance(item, dict) else item for item in items]

    @property
    def done_rejected(self) -> bool:
        return self.facts.reason.startswith(CLAIMED_DONE)

    @property
    def out_of_steps(self) -> bool:
        return "step limit" in self.facts.reason

    @property
    def wrong_budget(self) -> bool:
        is_solo = not self.level.task.startswith("multi-")
        return is_solo and bool(self.level.budget) and self.facts.max_steps not in (None, self.level.budget)

    @property
    def is_waypoint(self) -> bool:
        condition = self.level.condition if isinstance(self.level, CarlaLevel) else {}
        return bool(condition.get("type") == "distance_to_waypoint")


def mark_faults(drafts: list[Draft], upload: Upload) -> None:
    runs = [
        _Run(draft, draft.facts, level)
        for draft in drafts
        if draft.row.claimed is not None
        if isinstance(level := upload.index.data[draft.row.task][draft.row.id], EpisodeLevel)
    ]
    thor = [run for run in runs if run.level.task == "ai2thor"]
    # A success that the published harness cannot give shows a mended one, and so do the right budgets.
    budgets = [run.wrong_budget for run in thor if run.facts.max_steps]
    thor_unmended = not any(run.draft.row.claimed for run in thor) and (any(budgets) or not budgets)
    carla_unmended = not any(run.is_waypoint and run.draft.row.claimed for run in runs)
    for run in runs:
        if not run.draft.row.claimed:
            run.draft.amend(suspect=next(_signs(run, thor_unmended, carla_unmended), ""))
        elif carla_unmended and 0 < _area_radius(run) < HARNESS_RADIUS:
            run.draft.amend(note=WIDE_RADIUS)
    if wrong := sum(run.wrong_budget for run in runs):
        upload.reading.warn(f"{counted(wrong, 'episode')} ran with a step budget other than the task’s.")


def _signs(run: _Run, thor_unmended: bool, carla_unmended: bool) -> Iterator[str]:
    task, reason = run.level.task, run.facts.reason
    if task == "ai2thor" and run.done_rejected and (thor_unmended or run.wrong_budget):
        yield BROKEN_VERIFIER
    if task == "procthor" and run.out_of_steps and any(map(_DONE.fullmatch, run.actions[-1:])):
        yield LAST_STEP
    if run.out_of_steps and run.wrong_budget and (run.facts.max_steps or 0) < (run.level.budget or 0):
        yield SHORT_BUDGET
    if task == "multi-procthor" and run.level.id in TWO_HANDED:
        yield ONE_INVENTORY
    if task == "multi-procthor" and any(action.startswith("Communicate(") for action in run.actions):
        yield SPEAKER_RETIRED
    if task == "virtualhome" and PARSE_FAILURE.match(reason) and _VIRTUALHOME_VERB.search(reason):
        yield NATIVE_SYNTAX
    if carla_unmended and run.done_rejected and run.is_waypoint:
        yield WAYPOINT
    if carla_unmended and run.done_rejected and _area_radius(run) > HARNESS_RADIUS:
        yield NARROW_RADIUS


def _area_radius(run: _Run) -> float:
    """How near a CARLA task's area the agent must end; 0 for any other task."""
    return run.level.goal.radius if isinstance(run.level, CarlaLevel) and not run.is_waypoint else 0


def settle(drafts: list[Draft], upload: Upload) -> list[Draft]:
    """Leaves the drafts that are not from a harness's episodes as they are."""
    accounts: dict[tuple[str, str], list[Draft]] = defaultdict(list)
    for draft in drafts:
        if isinstance(draft.facts, EpisodeFacts):
            accounts[draft.level].append(draft)
    reading, overruled = upload.reading, 0
    chosen: list[Draft] = []
    bare: list[Draft] = []
    for rivals in accounts.values():
        best, *others = sorted(rivals, key=_merit, reverse=True)
        reading.dropped.extend(Dropped(other.row, _why_dropped(other, best)) for other in others)
        contrary = [other for other in others if {other.row.claimed, best.row.claimed} == {True, False}]
        overruled += any(not other.is_summary for other in contrary)
        if best.row.claimed and not best.is_summary and any(other.is_summary for other in contrary):
            best.amend(suspect=TRACKER_OVERRULES)
        (bare if best.row.reply is None and best.row.answer is None else chosen).append(best)
    if overruled:
        reading.warn(f"{counted(overruled, 'level')} ran again with another outcome; the latest run counts.")
    if bare:
        reading.dropped.extend(Dropped(draft.row, NO_ACTIONS) for draft in bare)
        reading.warn(f"{counted(len(bare), 'level')} of {bare[0].row.file} went uncounted. {NO_ACTIONS}")
    for draft in chosen:
        _keep_dialect(draft, upload.index.data[draft.row.task][draft.row.id])
    mark_faults(chosen, upload)
    return [draft for draft in drafts if not isinstance(draft.facts, EpisodeFacts)] + chosen


def _keep_dialect(draft: Draft, level: Level) -> None:
    """An action that the harness rejected must not make the episode be read in the card's dialect."""
    with suppress(InvalidAnswerError):
        if isinstance(level, EpisodeLevel) and level.rules.read(draft.row.answer).dialect == CARD:
            draft.amend(answer=draft.row.answer | {"dialect": HARNESS})


def _merit(draft: Draft) -> tuple[object, ...]:
    facts = draft.facts
    has_verdict = draft.row.state is not ReplyState.ERROR
    return not draft.is_summary, has_verdict, facts.order, not facts.is_copy, facts.witness


def _why_dropped(draft: Draft, best: Draft) -> str:
    if draft.is_summary and not best.is_summary:
        return "The episode’s own file counts rather than the tracker."
    if draft.row.answer == best.row.answer:
        return "It is another record of the same episode."
    if draft.row.state is ReplyState.ERROR:
        return "The episode broke off and was run again."
    return "The level was run again, and the latest episode with a verdict counts."
