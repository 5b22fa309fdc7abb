"""Our pictures beside the benchmark's own."""

import json
from io import BytesIO

import numpy as np
from PIL import Image

TOLERANCE = 8


def matching_shares(levels, folder):
    """For each real frame, its task and the share of pixels whose channels are all near ours."""
    for line in map(json.loads, (folder / "index.jsonl").read_text().splitlines()):
        ours = levels[line["env"]][line["id"]].start().play(line["actions"]).observe().images[0].content
        pair = [
            np.asarray(Image.open(one).convert("RGB"), int) for one in (BytesIO(ours), folder / line["file"])
        ]
        yield line["env"], float((np.abs(pair[0] - pair[1]).max(axis=2) <= TOLERANCE).mean())
