"""Playing an episode's actions as a person would, and storing the few published levels that tests need."""

from functools import cache

from playwright.sync_api import expect

import scoring
from tasks_app.catalog.ingest import Origin, ingest
from tasks_app.catalog.models import Level
from tasks_app.catalog.scenes import ingest_scenes
from tests.browser.play.helpers import button
from tests.reference import reference_path

SCENE_FILES = {
    "ai2thor": ("layouts/{}-layout.npy", "ai2thor-object-metadata.json.gz"),
    "procthor": ("houses/house_{}.json.gz", "asset-database.json.gz"),
    "virtualhome": ("TestScene1_graph.json", "properties_data_unity.json"),
    "carla": ("{}.xodr.gz",),
}


@cache
def _published():
    return scoring.load(reference_path("data/spatialworld"))


def store_published(task, slug, *, scene=True):
    whole = _published()
    level, data = whole[task][slug], scoring.Dataset()
    data.add(scoring.TASKS[task], level.record, "test")
    data.find_media = whole.find_media
    if scene and level.scene_key:
        platform, name = level.scene_key.split("/")
        files = [
            reference_path(f"data/scenes/{platform}/{file.format(name)}") for file in SCENE_FILES[platform]
        ]
        ingest_scenes(scoring.load_scenes(*files), "test")
    ingest(data, Origin("test data"))
    return Level.objects.get(level_set__task_name=task, slug=slug)


def golden_choices(problem):
    """For each golden action, the offered choice that means the same, and the object that offers it."""

    def meaning(action):
        return problem.rules.read_action(problem.as_answer_item(action, problem.new_world()))

    for number, action in enumerate(problem.golden_actions):
        seen = problem.observe(problem.golden_actions[:number], frame=False)
        offered = [(move, None) for move in seen.moves]
        offered += [(choice, thing) for thing in seen.objects for choice in thing.choices]
        yield next(pair for pair in offered if meaning(pair[0].action) == meaning(action))


def steps_used(page, count):
    expect(page.locator(".episode-tally strong")).to_contain_text(f"{count} of ")


def play_golden(page, problem, *, by_keys=True, after=0):
    """With keys and clicks in the frame, or else with the buttons alone."""
    for number, (choice, thing) in enumerate(golden_choices(problem), after):
        steps_used(page, number)
        if thing:
            spot = page.locator(f".spot.label[data-id='{thing.id}']")
            (spot if by_keys and spot.count() else page.locator(f"button[data-id='{thing.id}']")).click()
            page.locator(".episode-menu").get_by_role("button", name=choice.label, exact=True).click()
        elif choice.kind == "end":
            button(page, choice.label).click()
            button(page, "Yes, I am done").click()
        else:
            _move(page, choice, by_keys=by_keys)


def _move(page, choice, *, by_keys):
    name, *amount = choice.label.removesuffix(" m").rsplit(" ", 1)
    sized = bool(amount) and amount[0][0].isdigit()
    if sized and (size := button(page, choice.label.removeprefix(f"{name} "))).count():
        size.click()
    if by_keys:
        page.keyboard.press(choice.key)
    else:
        button(page, name if sized else choice.label).click()
