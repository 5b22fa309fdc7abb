"""What a study has found so far, and how models did on its levels."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np
from django.db.models import Q

from scoring.stats.human import joint_rate
from scoring.stats.intervals import Interval
from tasks_app.catalog.models import LevelSet
from tasks_app.play.attempts import play_of
from tasks_app.play.baseline import HumanBaseline, faced_what_people_do, summarise
from tasks_app.play.models import Exclusion
from tasks_app.studies.models import Study
from tasks_app.submissions.models import Run
from tasks_app.submissions.models.submissions import is_public


@dataclass(frozen=True, slots=True)
class TaskResults:
    level_set: LevelSet
    human: HumanBaseline
    models: list[tuple[Run, float]]
    """Each run that can stand beside the people, and its rate, best first."""
    model_levels: int
    """How many levels the models' rates are over."""

    @property
    def unpaired_reason(self) -> str:
        """Why no model can stand beside these people, if none can."""
        return _unpaired_reason(self.level_set)


@dataclass(frozen=True, slots=True)
class Results:
    joined: int
    finished: int
    answered_nothing: int
    withdrew: int
    delayed: int
    """Late answers that are left out, because their browser said that they were held up."""
    tasks: list[TaskResults]

    @property
    def overall(self) -> tuple[float, Interval] | None:
        """The mean over several tasks, once each has its rate."""
        rates = [task.human.figures for task in self.tasks if task.human.figures]
        return joint_rate(rates, np.ones(len(rates))) if len(rates) == len(self.tasks) > 1 else None


def results_of(study: Study) -> Results:
    tasks = [_task_results(study, level_set) for level_set in study.level_sets]
    finished = study.participants.finished().count()
    return Results(
        joined=study.participants.count(),
        finished=finished,
        answered_nothing=study.participants.ended().count() - finished,
        withdrew=study.withdrawals.count(),
        delayed=study.attempts.filter(exclusion=Exclusion.DELAYED).count(),
        tasks=tasks,
    )


def _task_results(study: Study, level_set: LevelSet) -> TaskResults:
    levels = study.levels_of(level_set)
    human = summarise(study.attempts.filter(level__in=levels), level_set.task.metric)
    # Levels weigh what they do in the people's rate, and all the same until there is one.
    weights: Mapping[Hashable, float] = dict.fromkeys(levels.values_list("pk", flat=True), 1.0)
    if human.figures:
        weights = human.figures.level_weights
    is_paired = weights and not _unpaired_reason(level_set)
    return TaskResults(
        level_set, human, _model_rates(study, level_set, weights) if is_paired else [], len(weights)
    )


def _unpaired_reason(level_set: LevelSet) -> str:
    if level_set.edition.sealed:
        return "While the edition is sealed, models have no figures on some of its levels alone."
    if not (play_of(level_set).comparable or level_set.task.played_protocol):
        return "People get feedback in this task that models did not, so the two are never paired."
    return ""


def _model_rates(
    study: Study, level_set: LevelSet, weights: Mapping[Hashable, float]
) -> list[tuple[Run, float]]:
    """Of the ranked public runs, and of the owner's own, which need only cover the study's levels."""
    ranked = level_set.levels.filter(unranked_reason="").values_list("pk", flat=True)
    in_order = np.array([weights.get(pk, 0) for pk in ranked])
    runs = level_set.runs.scored().filter(is_public("submission__") | Q(submission__owner=study.owner_id))

    def covers(run: Run) -> bool:
        is_own = run.submission.owner_id == study.owner_id and not run.is_doubted
        return run.is_ranked or (is_own and not run.scores.only(in_order > 0).is_partial)

    rates = [
        (run, float(np.average(np.nan_to_num(run.scores.points), weights=in_order)))
        for run in runs.select_related("submission__owner")
        if faced_what_people_do(run) and covers(run)
    ]
    return sorted(rates, key=lambda pair: -pair[1])
