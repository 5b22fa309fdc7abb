"""The signs that SpatialWorld's harness, as published, has logged a failure that the model did not cause."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from scoring.core.values import counted
from scoring.predictions.records import Draft, Upload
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


class Witness(IntEnum):
    """The files that tell of an episode, the least trusted first."""

    TRACKER = 0
    LOG = 1
    EPISODE = 2


@dataclass(frozen=True, slots=True, kw_only=True)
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
        return (
            isinstance(self.level, CarlaLevel) and self.level.condition.get("type") == "distance_to_waypoint"
        )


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
            signs = [*_indoor_signs(run, thor_unmended), *(_carla_signs(run) if carla_unmended else ())]
            run.draft.amend(suspect=next(iter(signs), ""))
        elif carla_unmended and 0 < _area_radius(run) < HARNESS_RADIUS:
            run.draft.amend(note=WIDE_RADIUS)
    if wrong := sum(run.wrong_budget for run in runs):
        upload.reading.warn(f"{counted(wrong, 'episode')} ran with a step budget other than the task’s.")


def _indoor_signs(run: _Run, thor_unmended: bool) -> Iterator[str]:
    task = run.level.task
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
    if (
        task == "virtualhome"
        and PARSE_FAILURE.match(run.facts.reason)
        and _VIRTUALHOME_VERB.search(run.facts.reason)
    ):
        yield NATIVE_SYNTAX


def _carla_signs(run: _Run) -> Iterator[str]:
    if run.done_rejected and run.is_waypoint:
        yield WAYPOINT
    if run.done_rejected and _area_radius(run) > HARNESS_RADIUS:
        yield NARROW_RADIUS


def _area_radius(run: _Run) -> float:
    """How near a CARLA task's area the agent must end; 0 for any other task."""
    return run.level.goal.radius if isinstance(run.level, CarlaLevel) and not run.is_waypoint else 0
