"""`arena run` against an endpoint that takes a second over every request."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tests.spatial_arena.mock_server import completion, serving
from tests.speed.figures import Figure, seconds
from tests.speed.uploads import read_lines

CONCURRENCY, REPEATS = 64, 100


def figures(reference: Path) -> Iterator[Figure]:
    """The whole command is timed, on lamp's levels that have a picture file, as all published ones do."""
    data = reference / "data/simverse/lamp"
    ids = [
        record["id"]
        for record in read_lines(data / "test.jsonl")
        if (data / record["images_relative_to_config"]["image"]).is_file()
    ]
    with serving() as model, tempfile.TemporaryDirectory() as folder:
        model.respond = lambda body: (time.sleep(1), completion("I do not know."))[1]
        (subset := Path(folder, "ids.txt")).write_text("\n".join(ids))
        command = [sys.executable, "-m", "benchmark_site", "run", str(data), f"--subset={subset}"]
        command += [f"--endpoint={model.url}", "--model=m", f"--concurrency={CONCURRENCY}"]
        command += [f"--repeats={REPEATS}", f"--out={folder}/m.jsonl"]
        taken = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    ideal = -(-len(model.requests) // CONCURRENCY)
    name = f"`arena run`, {len(model.requests):,} requests of 1 s, {CONCURRENCY} at a time, against the ideal"
    yield Figure(name, taken / ideal, "×", at_most=1.15)
