"""A full SimVerse run at 400 kB a reply: the most memory that any one process takes to score it."""

import csv
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from itertools import islice
from pathlib import Path
from random import Random

import pyarrow
import pyarrow.parquet

from scoring.core.values import Record
from scoring.predictions.files.unpack import zipfile
from tests.speed.figures import Figure
from tests.speed.sites import simverse_site
from tests.speed.uploads import REASONING, SIMVERSE, Researcher, replies
from tests.support.database import temporary_data_dir

REPLY_CHARACTERS = 400_000
MOST_MB = 500
WORDS = [*REASONING.split(), '"so"', "→", "\\frac{1}{2}", "\n", *map(str, range(200))]


def figures(reference: Path) -> Iterator[Figure]:
    short = replies(reference, SIMVERSE)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "replies")
        path.write_bytes(short)
        expected = _score(reference, path)[0]
        for form, write in FORMS.items():
            write(_lengthened(short), path)
            if write in (_lines, _inspect_log):
                yield _on_the_site(reference, path, expected, form)
            tasks, megabytes, seconds = _score(reference, path)
            if tasks != expected:
                raise RuntimeError(f"Long replies in {form} change the score.")
            name = f"`arena score`, 1 GB as {form} ({seconds:.0f} s of CPU): memory"
            yield Figure(name, megabytes, "MB", at_most=MOST_MB)


def _lengthened(short: bytes) -> Iterator[Record]:
    """Each reply differs, and packs to about a third as prose does."""
    random = Random(0)
    thoughts = " ".join(random.choices(WORDS, k=REPLY_CHARACTERS))
    for row in map(json.loads, short.splitlines()):
        start = random.randrange(len(thoughts) - REPLY_CHARACTERS)
        yield row | {"reply": f"So {thoughts[start : start + REPLY_CHARACTERS]}{row['reply']}"}


def _score(reference: Path, path: Path) -> tuple[Record, float, float]:
    """Its figures, its peak memory in MB, and its CPU time."""
    command = [sys.executable, "-m", "benchmark_site", "score", reference / "data/simverse", path, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process, _watched(process.pid) as peaks:
        assert process.stdout
        printed = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    return json.loads(printed)["tasks"], max(peaks), usage.ru_utime + usage.ru_stime


def _on_the_site(reference: Path, path: Path, expected: Record, form: str) -> Figure:
    with (
        temporary_data_dir() as folder,
        simverse_site(reference, folder) as (site, researcher),
        _watched(site.process.pid) as peaks,
        path.open("rb") as file,
    ):
        entry = researcher.wait(researcher.send(file), pause=1)
        if entry["tasks"] != expected:
            raise RuntimeError("Long replies change the site's score.")
        researcher.get(f"/api/v1/submissions/{entry['id']}/results/?page_size=1000")
        for kind in ("csv", "parquet"):
            _download(researcher, f"{entry['url']}results.{kind}")
    return Figure(f"The site, 1 GB as {form} scored, listed and exported: memory", max(peaks), "MB", MOST_MB)


def _download(researcher: Researcher, address: str) -> None:
    """One such export can use up a visitor's rate, so the next may have to wait."""
    while True:
        with researcher.client.stream("GET", address) as export:
            if export.status_code != HTTPStatus.TOO_MANY_REQUESTS:
                sum(map(len, export.raise_for_status().iter_raw()))
                return
        time.sleep(int(export.headers["Retry-After"]))


@contextmanager
def _watched(pid: int) -> Iterator[set[float]]:
    """The peak memory in MB of a process and of each of its descendants, as Linux tells it."""
    peaks, done = set[float](), threading.Event()

    def watch() -> None:
        family = {str(pid)}
        while not done.wait(0.5):
            for path in sorted(Path("/proc").glob("[0-9]*/status"), key=lambda path: int(path.parent.name)):
                with suppress(OSError, KeyError):  # it has ended
                    status = dict(re.findall(r"(\w+):\s+(\d+)", path.read_text()))
                    if family & {status["Pid"], status["PPid"]}:
                        family.add(status["Pid"])
                        peaks.add(int(status["VmHWM"]) * 1024 / 1e6)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield peaks
    finally:
        done.set()


def _lines(rows: Iterable[Record], path: Path) -> None:
    with path.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def _map(rows: Iterable[Record], path: Path) -> None:
    with path.open("w") as file:
        file.write('{"model": "m"')
        file.writelines(f', "{row["task"]}__{row["id"]}": {json.dumps(row["reply"])}' for row in rows)
        file.write("}")


def _list(rows: Iterable[Record], path: Path) -> None:
    with path.open("w") as file:
        file.writelines(f"{',' if number else '['}{json.dumps(row)}" for number, row in enumerate(rows))
        file.write("]")


def _csv(rows: Iterable[Record], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["task", "id", "reply"])
        writer.writeheader()
        writer.writerows(rows)


def _parquet(rows: Iterable[Record], path: Path) -> None:
    schema, rest = pyarrow.schema(dict.fromkeys(("task", "id", "reply"), pyarrow.string())), iter(rows)
    with pyarrow.parquet.ParquetWriter(path, schema) as writer:
        while group := list(islice(rest, 64)):
            writer.write_table(pyarrow.Table.from_pylist(group, schema))


def _gzipped_batch(rows: Iterable[Record], path: Path) -> None:
    with gzip.open(path, "wt", compresslevel=0) as file:
        for row in rows:
            body = {"choices": [{"message": {"content": row["reply"]}, "finish_reason": "stop"}]}
            file.write(
                json.dumps({"custom_id": f"{row['task']}__{row['id']}", "response": {"body": body}}) + "\n"
            )


def _zipped_texts(rows: Iterable[Record], path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for row in rows:
            archive.writestr(f"{row['task']}/{row['id']}.txt", row["reply"])


def _inspect_log(rows: Iterable[Record], path: Path) -> None:
    """With a scorer, Inspect writes a reply into its sample nine times."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_ZSTANDARD, compresslevel=1) as archive:
        archive.writestr("header.json", json.dumps({"eval": {"model": "m"}}))
        for row in rows:
            name, reply = f"{row['task']}__{row['id']}", row["reply"]
            sample = {"id": name, "epoch": 1, "output": {"completion": reply}, "events": [reply] * 8}
            archive.writestr(f"samples/{name}_epoch_1.json", json.dumps(sample, ensure_ascii=False))


FORMS: dict[str, Callable[[Iterable[Record], Path], None]] = {
    "a JSON map": _map,
    "a JSON list": _list,
    "Parquet, 64 rows a group": _parquet,
    "JSON Lines": _lines,
    "CSV": _csv,
    "a zip of one file a level": _zipped_texts,
    "a gzipped batch output": _gzipped_batch,
    "an Inspect log": _inspect_log,
}
