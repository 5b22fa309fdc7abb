import os

from tasks_app.catalog import survey
from tests.support.factories import dataset, records


def test_forked_processes_find_what_one_process_does(monkeypatch):
    lamps = records("lamp")
    lamps[7]["target"]["x"] += 500
    levels = list(dataset(lamp=lamps)["lamp"].values())
    with survey.surveyed(levels) as surveys:
        alone = list(surveys)

    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    monkeypatch.setattr(survey, "FEWEST_TO_SHARE", 1)
    monkeypatch.setattr(survey, "LEVELS_PER_TURN", 3)

    assert alone[7].findings
    with survey.surveyed(levels) as surveys:
        assert list(surveys) == alone
