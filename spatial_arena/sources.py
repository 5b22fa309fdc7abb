"""Where levels come from: a dataset on this machine, or an edition of a running site."""

from argparse import Namespace
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias

import scoring
from scoring.core.episode import Shown
from scoring.core.values import Record, counted, listed, quoted
from scoring.datasets.dataset import levels_digest
from spatial_arena.asking import Playable, SiteEpisode, SitePuzzle
from spatial_arena.batches import Question, pose
from spatial_arena.console import CommandError, say
from spatial_arena.selection import Candidates, Selection, candidates
from spatial_arena.site import Site


class Listed(NamedTuple):
    task: str
    id: str

    @property
    def stepwise(self) -> bool:
        return bool(scoring.TASKS[self.task].played_protocol)


class LocalSource:
    def __init__(self, data: scoring.Dataset, name: str) -> None:
        self._data, self.name = data, name
        self.tasks = [task for task in scoring.TASKS if task in self._data]

    @cached_property
    def digests(self) -> dict[str, str]:
        return {task: levels_digest(levels.values()) for task, levels in self._data.items()}

    def candidates(self, task: str) -> Candidates:
        return candidates(self._data[task])

    def obstacle(self, wanted: Listed) -> str | None:
        """Why a level cannot be put to a model, as far as is known beforehand."""
        try:
            self._data[wanted.task][wanted.id].start()
        except scoring.CannotPlayError as obstacle:
            return str(obstacle)
        return None

    def question(self, wanted: Listed) -> Question:
        return pose(self._data[wanted.task][wanted.id])

    def episode(self, wanted: Listed, entry: str, settings: Record) -> Playable:
        return self._data[wanted.task][wanted.id].start()


class SiteSource:
    def __init__(self, site: Site, edition: str) -> None:
        self.site, self.name = site, edition
        self.digests = {each["task"]: each["digest"] for each in site.edition(edition)["tasks"]}
        self.tasks = [task for task in self.digests if task in scoring.TASKS]
        if unknown := [task for task in self.digests if task not in self.tasks]:
            say(f"Left out {listed(unknown)}, which only a later version of Spatial Arena knows.")

    def candidates(self, task: str) -> Candidates:
        levels = self.site.pages(self._path(task))
        return {level["id"]: level["facets"] if level["ranked"] else None for level in levels}

    def obstacle(self, wanted: Listed) -> None:
        """A site says so only when an episode is started."""

    def question(self, wanted: Listed, shown: str = Shown.USUAL) -> Question:
        path = f"{self._path(wanted.task)}{wanted.id}/question/"
        return Question.from_json(self.site.api("GET", path, params={"shown": str(shown)}))

    def episode(self, wanted: Listed, entry: str, settings: Record) -> Playable:
        if not wanted.stepwise:
            return SitePuzzle(self.question(wanted, settings["shown"]))
        return SiteEpisode(self.site, edition=self.name, **wanted._asdict(), model=entry, settings=settings)

    def _path(self, task: str) -> str:
        return f"editions/{self.name}/tasks/{task}/levels/"


Source: TypeAlias = LocalSource | SiteSource


def open_source(options: Namespace, stack: ExitStack) -> Source:
    if options.data is not None:
        data = scoring.load(options.data, options.scenes, options.reach, tasks=options.task)
        return LocalSource(data, Path(options.data).expanduser().resolve().name)
    if options.scenes or options.reach != 1:
        raise CommandError(
            "A site plays in its own scenes, so --scenes and --reach do not go with --edition."
        )
    return SiteSource(stack.enter_context(Site(options.site, options.token)), options.edition)


def tasks_to_ask(offered: list[str], wanted: list[str], shown: Shown) -> list[str]:
    """`wanted`, which if empty means all. Only scenes have labels, so no other task is run without them."""
    if shown is not Shown.UNLABELLED:
        return wanted
    labelled = [task for task in offered if scoring.TASKS[task].played_protocol == "schematic"]
    if not labelled or {*wanted} & {*offered} - {*labelled}:
        raise CommandError("--no-labels is for the tasks that are played in scenes. No other has labels.")
    return wanted or labelled


def choose_levels(source: Source, tasks: list[str], selection: Selection, *, episodes: bool) -> list[Listed]:
    """Those of the selected levels that can be put to a model. It says what it leaves out."""
    if unknown := [task for task in tasks if task not in source.tasks]:
        raise CommandError(f"{source.name} has no task {quoted(unknown[0])}. It has {listed(source.tasks)}.")
    offered = {task: source.candidates(task) for task in tasks or source.tasks}
    chosen: list[Listed] = []
    for task, ids in selection.pick(offered, is_whole=not tasks).items():
        levels = [Listed(task, level_id) for level_id in ids]
        if levels and levels[0].stepwise and not episodes:
            say(f"Left out {task}, which is played step by step. `arena run` does that.")
            continue
        if blocked := {level.id: why for level in levels if (why := source.obstacle(level))}:
            first, why = next(iter(blocked.items()))
            say(f"Left out {counted(len(blocked), f'{task} level')}. {first}: {why}")
        chosen += [level for level in levels if level.id not in blocked]
    if not chosen:
        raise CommandError("No level is left to put to a model.")
    return chosen
