"""Generated flats, and a scripted agent that plays them through the API."""

from scoring.core.benchmarks import PRACTICE
from tasks_app.catalog.ingest import Origin, ingest_edition
from tests.support.factories import dataset, records

FLATS = 4
EPISODES = "/api/v1/episodes/"


def load_flats():
    data = dataset(procthor=records("procthor", FLATS), lamp=records("lamp"))
    version = ingest_edition("practice", PRACTICE, data, dict.fromkeys(data, Origin("tests", True))).version
    return version.level_sets.get(task_name="procthor")


def post(client, url, **fields):
    return client.post(url, fields, content_type="application/json")


def reset(client, level, **fields):
    edition, task = level.level_set.edition.slug, level.level_set.task_name
    return post(client, EPISODES, edition=edition, task=task, id=level.slug, **fields)


def step(client, episode, **fields):
    return post(client, f"{EPISODES}{episode['id']}/step/", **fields)


def play(client, level, actions=None, **fields):
    """Every observation of an episode, by default the golden one."""
    seen = [reset(client, level, **fields).json()]
    for number, action in enumerate(level.problem.golden_actions if actions is None else actions):
        seen.append(step(client, seen[0], action=action, step=number).json())
    return seen


def seal(level_set):
    level_set.edition.sealed = True
    level_set.edition.save()
