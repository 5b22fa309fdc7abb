"""Finding every scene under some paths."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from scoring.core.problems import InputError, Problem, collecting
from scoring.core.values import Record, listed
from scoring.datasets.tree import SourceFile, read_tree
from scoring.spatialworld.scenes import ai2thor, opendrive, procthor, virtualhome
from scoring.spatialworld.scenes.files import Kind, blaming, content_of, lines_of, number_in, sort_files
from scoring.spatialworld.scenes.record import Scene, scene_record
from scoring.spatialworld.scenes.sources import SCENE_SOURCES
from scoring.spatialworld.world.town import Town

Files: TypeAlias = dict[Kind, list[SourceFile]]

VIRTUALHOME_FLAT = "0"
"""The tasks name ten scenes, but the benchmark never loads one by number, and all of them fit this one."""

# Of the 10,000 houses in ProcTHOR's training file, those in which SpatialWorld has a task.
_HOUSES = (
    "3 4 5 6 7 9 10 11 15 17 18 19 20 22 31 35 65 68 73 74 84 91 93 94 99 100 101 103 105 110 111 122 "
    "123 125 126 127 128 129 130 135 151 152 154 155 157 200 201 221 300 330 332 333 334 335 343 345 400 "
    "401 403 404 406 407 408 410 411 419 602"
)
HOUSES_IN_USE = frozenset(map(int, _HOUSES.split()))


def load_scenes(*paths: str | os.PathLike[str]) -> dict[str, Record]:
    """The scenes in some folders, zips or files, as JSON records by key. Empty if there are none.

    Raises `InputError`, which names every bad file, and any file that lacks the one that it needs.
    """
    files = sort_files(file for path in paths for file in read_tree(Path(path).expanduser()).values())
    readers = {"ai2thor": _rooms, "procthor": _houses, "virtualhome": _flat, "carla": _towns}
    records: dict[str, Record] = {}
    problems: list[Problem] = []
    for platform, read in readers.items():
        credit = listed(f"{source.title} ({source.licence})" for source in SCENE_SOURCES[platform])
        with collecting(problems):
            for name, scene in read(files, problems):
                records[f"{platform}/{name}"] = scene_record(scene, credit)
    if problems:
        raise InputError(*problems)
    return records


def _companion(files: Files, kind: Kind, dependant: SourceFile) -> SourceFile:
    if kind not in files:
        name = kind.published_name.pattern.replace("\\", "")
        raise InputError(Problem(f"This scene needs {name} too. Put both in one folder.", dependant.name))
    return files[kind][0]


def _rooms(files: Files, problems: list[Problem]) -> Iterator[tuple[str, Scene]]:
    if not (layouts := files.get(Kind.LAYOUT)):
        return
    with blaming(dump_file := _companion(files, Kind.DUMP, layouts[0])):
        dumps = ai2thor.read_dumps(content_of(dump_file))
    for file in layouts:
        with collecting(problems), blaming(file):
            number, layout = number_in(file), ai2thor.read_layout(content_of(file))
            if number not in dumps:
                raise ValueError(f"{dump_file.path.name} has no FloorPlan{number}")
            with blaming(dump_file):
                yield f"FloorPlan{number}", ai2thor.build_room(number, *dumps[number], layout)


def _houses(files: Files, problems: list[Problem]) -> Iterator[tuple[str, Scene]]:
    lists, singles = files.get(Kind.HOUSES, []), files.get(Kind.HOUSE, [])
    if not lists and not singles:
        return
    with blaming(database := _companion(files, Kind.ASSETS, (lists + singles)[0])):
        assets = procthor.read_assets(content_of(database))
    for file in singles:
        with collecting(problems), blaming(file):
            yield str(number_in(file)), procthor.read_house(content_of(file), assets)
    for file in lists:
        with blaming(file):
            for index, line in enumerate(islice(lines_of(file), max(HOUSES_IN_USE) + 1)):
                if index in HOUSES_IN_USE:
                    with collecting(problems), blaming(file, index + 1):
                        yield str(index), procthor.read_house(line, assets)


def _flat(files: Files, _problems: list[Problem]) -> Iterator[tuple[str, Scene]]:
    for graph in files.get(Kind.GRAPH, [])[:1]:
        with blaming(table := _companion(files, Kind.PROPERTIES, graph)):
            properties = virtualhome.read_properties(content_of(table))
        with blaming(graph):
            yield VIRTUALHOME_FLAT, virtualhome.read_flat(content_of(graph), properties)


def _towns(files: Files, problems: list[Problem]) -> Iterator[tuple[str, Scene]]:
    towns: list[tuple[str, Town]] = []
    for file in files.get(Kind.TOWN, []):
        with collecting(problems), blaming(file):
            towns.append((file.path.name.partition(".")[0], opendrive.read_town(content_of(file))))
    yield from sorted(towns, key=lambda pair: bool(pair[1].lights))  # of two copies, one with lights wins
