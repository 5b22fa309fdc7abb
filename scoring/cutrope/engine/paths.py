"""Things that stand in the world, and the closed routes that some of them follow."""

import math
import re
from dataclasses import dataclass

from scoring.core.values import quoted
from scoring.cutrope.engine.entries import Entry, read_number
from scoring.cutrope.engine.geometry import Point, distance, minus, norm, plus, round_half_up, times
from scoring.cutrope.engine.units import DT, LEVEL_SCALE

_CIRCLE = re.compile(r"R([CW])([1-9][0-9]{0,3})")


class Path:
    """A follower on a loop of points. It passes at most one point a frame, and saves the time left over."""

    def __init__(self, points: list[Point], speed: float, spin: float) -> None:
        self.points, self.speed, self.spin = points, speed, spin
        self.at = points[0]
        self._aim = 0
        self._spare = 0.0
        self._aim_at_next()

    def advance(self, seconds: float) -> None:
        aim = self.points[self._aim]
        if self.at == aim:
            self._aim_at_next()
            return
        (x, y), (speed_x, speed_y), seconds = self.at, self._velocity, seconds + self._spare
        self.at = x, y = x + speed_x * seconds, y + speed_y * seconds
        self._spare = 0.0
        if (speed_x < 0) != (aim[0] - x < 0) or (speed_y < 0) != (aim[1] - y < 0):
            self._spare = distance(self.at, aim) / (norm(self._velocity) or 1)
            self.at = aim
            self._aim_at_next()

    def _aim_at_next(self) -> None:
        self._aim = (self._aim + 1) % len(self.points)
        way = minus(self.points[self._aim], self.at)
        self._velocity = times(times(way, 1 / (norm(way) or 1)), self.speed)


@dataclass(eq=False)
class Prop:
    """Anything with a place that is not a mass."""

    at: Point
    angle: float = 0
    """Degrees clockwise."""
    path: Path | None = None
    fading_for: int | None = None
    """Frames since the ghost that made it changed form."""

    def follow(self, path: Path, seconds: float = DT) -> None:
        path.advance(seconds)
        self.at = path.at
        self.angle += path.spin * seconds


def read_path(entry: Entry) -> Path | None:
    text = entry.attributes.get("path")
    if not text or not isinstance(text, str):
        return None
    circle = _CIRCLE.fullmatch(text)
    offsets = _circle(int(circle[2]), clockwise=circle[1] == "C") if circle else _corners(entry, text)
    origin = entry.at
    points = [plus(origin, offset) for offset in offsets]
    return Path(points, entry.length("moveSpeed", 0), entry.number("rotateSpeed", 0))


def _circle(radius: int, *, clockwise: bool) -> list[Point]:
    count = round_half_up(radius * 3 / 2)
    offsets, angle = [], 0.0
    for _ in range(count):
        offsets.append(times((math.cos(angle), math.sin(angle)), radius * LEVEL_SCALE))
        angle += (math.tau if clockwise else -math.tau) / count
    return offsets


def _corners(entry: Entry, text: str) -> list[Point]:
    words = text.removesuffix(",").split(",")
    numbers = [number * LEVEL_SCALE for number in map(read_number, words) if number is not None]
    if len(numbers) != len(words) or len(numbers) % 2:
        raise entry.refusal(f"has the unreadable path {quoted(text)}")
    return [(0, 0), *zip(numbers[::2], numbers[1::2], strict=True)]
