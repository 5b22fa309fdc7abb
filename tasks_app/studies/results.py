"""What a study has found so far, and how models did on its levels."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

import numpy as np

from tasks_app.play.attempts import play_of
from tasks_app.play.baseline import HumanBaseline, summarise
from tasks_app.play.models import Exclusion
from tasks_app.studies.models import Study
from tasks_app.submissions.models import Run


@dataclass(frozen=True, slots=True)
class Results:
    joined: int
    finished: int
    answered_nothing: int
    withdrew: int
    delayed: int
    """Late answers that are left out, because their browser said that they were held up."""
    human: HumanBaseline
    models: list[tuple[Run, float]]
    """Each ranked public run and its rate, best first. Empty where people and models are never paired."""
    model_levels: int
    """How many levels the models' rates are over."""


def results_of(study: Study) -> Results:
    human = summarise(study.attempts)
    finished, weights = study.participants.finished().count(), _weights(study, human)
    return Results(
        joined=study.participants.count(),
        finished=finished,
        answered_nothing=study.participants.ended().count() - finished,
        withdrew=study.withdrawals.count(),
        delayed=study.attempts.filter(exclusion=Exclusion.DELAYED).count(),
        human=human,
        models=_model_rates(study, weights) if play_of(study.level_set).comparable else [],
        model_levels=len(weights),
    )


def _weights(study: Study, human: HumanBaseline) -> Mapping[Hashable, float]:
    """Levels weigh what they do in the people's rate, and all the same until there is one."""
    if human.figures:
        return human.figures.level_weights
    return dict.fromkeys(study.levels.values_list("pk", flat=True), 1)


def _model_rates(study: Study, weights: Mapping[Hashable, float]) -> list[tuple[Run, float]]:
    ranked = study.level_set.levels.filter(unranked_reason="").values_list("pk", flat=True)
    in_order = [weights.get(pk, 0) for pk in ranked]
    runs = Run.objects.published().filter(level_set=study.level_set)
    rates = [
        (run, float(np.average(np.nan_to_num(run.scores.passes), weights=in_order)))
        for run in runs.select_related("submission__owner", "level_set")
        if run.is_ranked
    ]
    return sorted(rates, key=lambda pair: -pair[1])
