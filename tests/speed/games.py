"""The games: a step with and without its picture, and how near the pictures are to the benchmark's."""

import time
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import fmean

from PIL import Image

import scoring
from tests.scoring.games.frames import matching_shares
from tests.speed.figures import Figure

PICTURES_A_LEVEL = 5


def figures(reference: Path) -> Iterator[Figure]:
    data = scoring.load(reference / "data/spatialworld/data/game")
    shares = defaultdict(list)
    for task, share in matching_shares(data, reference / "data/spatialworld-games/frames"):
        shares[task].append(100 * share)
    for task, levels in data.items():
        ours, pillows = _picture_milliseconds(levels.values())
        yield Figure(f"{task}, a step with its PNG", ours, "ms", at_most=round(pillows, 1))
        yield Figure(
            f"{task}, steps without pictures", _steps_a_second(levels.values()), "a second", at_least=25_000
        )
        yield Figure(f"{task}, pixels that match a real frame, least", min(shares[task]), "%")


def _picture_milliseconds(levels) -> tuple[float, float]:
    """A step and its observation along each solution, and Pillow's default encoding of that picture alone."""
    ours, pillows = [], []
    for level in levels:
        episode = level.start()
        for action in level.shortest[:PICTURES_A_LEVEL]:
            start = time.process_time()
            episode.step(action)
            png = episode.observe().images[0].content
            ours.append(time.process_time() - start)
            picture = Image.open(BytesIO(png)).convert("RGB")
            start = time.process_time()
            picture.save(BytesIO(), "PNG")
            pillows.append(time.process_time() - start)
    return 1000 * fmean(ours), 1000 * fmean(pillows)


def _steps_a_second(levels) -> float:
    """Random play, with each episode's start and each step's observation."""
    random, steps, start = Random(0), 0, time.process_time()
    for level in list(levels) * 20:
        episode = level.start()
        while not episode.ended:
            episode.step(random.choice(level.actions))
            episode.observe(images=False)
        steps += episode.steps_used
    return steps / (time.process_time() - start)
