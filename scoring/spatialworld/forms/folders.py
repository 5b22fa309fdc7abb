"""Tasks as files, `<platform>/tasks/<id>/task.json`: in the repository's `data/`, or in `benchmark/`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from scoring.core.text import decode, parse_json
from scoring.core.values import Record
from scoring.datasets.tree import SourceFile, Tree
from scoring.spatialworld.forms.form import Entry, Form, Kind
from scoring.spatialworld.record import make_record

PLATFORMS = ("ai2thor", "procthor", "virtualhome", "carla", "embodiedcity")
TWO_AGENT_PLATFORMS = ("ai2thor", "procthor")
TASK_LISTS = ("tasks", "task_mutil_procthor")  # sic
TWO_AGENT_FOLDER = "dual"
DRONE_SUFFIX = "_checked.json"

_PLATFORM_OF_ID = re.compile(rf"({'|'.join(PLATFORMS)})_?\d")


def find_forms(tree: Tree) -> Iterator[Form]:
    """A form for each folder that holds platforms' folders."""
    entries: defaultdict[PurePosixPath, list[Entry]] = defaultdict(list)
    for file, place, platform in _task_files(tree):
        if not _is_stray(place):
            read = partial(_read_record, tree, file, place, platform)
            entries[_root(place)].append(Entry(file.name, None, read))
    for root, found in entries.items():
        kind = Kind.BENCHMARK_FOLDER if root.stem == "benchmark" else Kind.REPOSITORY
        yield Form(kind, f"{root if root.name else found[0].file.partition('/')[0]}/", found)


def find_strays(tree: Tree, form: Form) -> list[str]:
    """Task files within a form that lie outside its lists, such as `procthor/tasks/test/<id>/task.json`."""
    files = _task_files(tree)
    return [file.name for file, place, _ in files if _is_stray(place) and file.name.startswith(form.name)]


def _task_files(tree: Tree) -> Iterator[tuple[SourceFile, PurePosixPath, str]]:
    """Each task's file, its place (the list's folder, then the id) and its platform."""
    for file in tree.values():
        if file.name.endswith("/task.json"):
            place = file.path.parent
        elif file.name.endswith(DRONE_SUFFIX):
            place = PurePosixPath(file.name.removesuffix(DRONE_SUFFIX))
        else:
            continue
        if named := _PLATFORM_OF_ID.match(place.name):
            yield file, place, named[1]
        elif (folder := place.parent.parent.name) in PLATFORMS:
            yield file, place, folder


def _is_stray(place: PurePosixPath) -> bool:
    return place.parent.name not in (*TASK_LISTS, "")


def _root(place: PurePosixPath) -> PurePosixPath:
    root = place.parent.parent
    if root.name == TWO_AGENT_FOLDER:
        root = root.parent
    return root.parent if root.name in PLATFORMS else root


def _read_record(tree: Tree, file: SourceFile, place: PurePosixPath, platform: str) -> Record:
    task = _read_json(file)
    init = tree.get(f"{place}/init.json")
    two_agents = platform in TWO_AGENT_PLATFORMS and _is_for_two(place, task)
    env = f"multi-{platform}" if two_agents else platform
    return make_record(env, place.name, "files", task, _read_json(init) if init else None)


def _is_for_two(place: PurePosixPath, task: object) -> bool:
    owner = place.parent.parent.name
    if owner in (TWO_AGENT_FOLDER, *PLATFORMS):
        return owner == TWO_AGENT_FOLDER
    # The source begins below the folder that would tell. Only two-agent tasks count steps without a list.
    match task:
        case {"golden_actions": {"steps": _} as golden}:
            return "actions" not in golden
    return False


def _read_json(file: SourceFile) -> Any:
    return parse_json(decode(file.read(), file.name), file.name)
