"""A small edition, and uploads made in memory."""

import csv
import io
import json
import tarfile
from functools import cache, partial

import openpyxl
import pyarrow.parquet

from scoring import TASKS
from scoring.datasets.tree import SourceFile
from scoring.predictions import Options, examine
from scoring.predictions.files.unpack import zipfile
from tests.scoring.spatialworld.records import make_level

REPLY = 'First, "turn"; 30° or so.\nFINAL_JSON: {"actions": []}'
PRIVATE = "/home/ada/run https://10.0.0.7/v1 sk-secret"
WAYPOINT = {"type": "distance_to_waypoint", "target_location": [100, 210, 0], "threshold_label": "strict"}


@cache
def edition():
    def generated(name, ids):
        records = TASKS[name].practice.generate("tests", len(ids))
        return {level_id: TASKS[name].read(record) for level_id, record in zip(ids, records, strict=True)}

    def episodes(env, *ids, **changes):
        return {level_id: make_level(env, level_id=level_id, **changes) for level_id in ids}

    return {
        "lamp": generated("lamp", ["lamp-000", "lamp-001", "lamp-002"]),
        "voi": generated("voi", ["voi-000"]),
        "cube1": generated("cube1", ["C001", "C002"]),
        "cube2": generated("cube2", ["C001", "C002"]),
        "ai2thor": episodes("ai2thor", "ai2thor001", "ai2thor002", "ai2thor500"),
        "multi-ai2thor": episodes("multi-ai2thor", "ai2thor500"),
        "procthor": episodes("procthor", "procthor001", "procthor002"),
        "multi-procthor": episodes("multi-procthor", "procthor200", "procthor906"),
        "virtualhome": episodes("virtualhome", "virtualhome001"),
        "carla": episodes("carla", "carla001") | episodes("carla", "carla400", success_conditions=WAYPOINT),
        "embodiedcity": episodes("embodiedcity", "embodiedcity_1"),
    }


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content, indent=2)
    return content.encode() if isinstance(content, str) else content


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def table(*rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def parquet(records):
    content = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_struct_array(pyarrow.array(records)), content)
    return content.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, member in files.items():
            archive.writestr(zipfile.ZipInfo(name), as_bytes(member), method)
    return content.getvalue()


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        for name, member in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(as_bytes(member))
            archive.addfile(info, io.BytesIO(as_bytes(member)))
    return content.getvalue()


def sources(files):
    return [SourceFile(name, partial(io.BytesIO, as_bytes(content))) for name, content in files.items()]


def read(*contents, **options):
    """The reading of some files, whose names give nothing away."""
    files = {f"upload{number}": content for number, content in enumerate(contents, 1)}
    return examine(sources(files), edition(), Options(**options))


def rows_of(*contents, **options):
    reading = read(*contents, **options)
    assert not reading.problems, "\n".join(map(str, reading.problems[:3]))
    return reading.rows


def replies(*contents, **options):
    return [(row.id, row.repeat, row.state.value, row.reply) for row in rows_of(*contents, **options)]


def refusal(*contents, **options):
    problems = read(*contents, **options).problems
    assert problems
    return "\n".join(map(str, problems))
