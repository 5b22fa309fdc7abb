"""A run as JSON for the browser's viewer, which knows no rules and no artwork of its own.

A track has an entry `[frame, value, ...]` for each frame in which its values change, and an entry with no
values hides the thing. A figure's values are its sprite, x, y and turn. A rope's are 1 if it is cut, then
its points. Each number is sent as its difference from the same place in the entry before, which is short.
"""

from collections.abc import Hashable, Iterable, Mapping
from itertools import chain, pairwise, repeat
from operator import sub

from scoring.core.values import Record, printable
from scoring.cutrope.draw.scene import Layer, Sprite, figures, strands
from scoring.cutrope.draw.view import View
from scoring.cutrope.engine.units import FRAME_RATE
from scoring.cutrope.engine.world import World
from scoring.cutrope.rules import read_commands
from scoring.cutrope.run import Run
from scoring.drawing import Drawing, Group
from scoring.drawing.svg import to_svg

Values = list[int]


class Tracks:
    def __init__(self) -> None:
        self._entries: dict[Hashable, list[Values]] = {}
        self._latest: Mapping[Hashable, Values] = {}

    def add(self, frame: int, now: Mapping[Hashable, Values]) -> None:
        for key, values in now.items():
            if values != self._latest.get(key):
                self._entries.setdefault(key, []).append([frame, *values])
        for key in self._latest.keys() - now.keys():
            self._entries[key].append([frame])
        self._latest = now

    def packed(self) -> list[list[Values]]:
        return [
            [list(map(sub, entry, chain(before, repeat(0)))) for before, entry in pairwise([[], *entries])]
            for entries in self._entries.values()
        ]


class Recorder:
    """Shown a world after each frame, it keeps what changed."""

    def __init__(self, view: View, layers: Iterable[Layer] = Layer) -> None:
        self._view = view
        self._sprites: dict[Sprite, int] = {}
        self._layers = {layer: Tracks() for layer in layers}
        self._gauges = Tracks()

    def add(self, world: World) -> None:
        now: dict[Layer, dict[Hashable, Values]] = {layer: {} for layer in self._layers}
        for owner, layer, sprite, (x, y), turn in figures(world):
            if layer in now:
                number = self._sprites.setdefault(sprite, len(self._sprites))
                now[layer][owner, sprite.paint] = [number, round(x), round(y), round(turn % 360)]
        for owner, points, cut in strands(world):
            now[Layer.ROPES][owner] = [int(cut), *(round(value) for point in points for value in point)]
        for layer, tracks in self._layers.items():
            tracks.add(world.frame, now[layer])
        candy = [round(value) for piece in world.pieces for value in piece.at]
        self._gauges.add(world.frame, {"stars": [world.stars_collected], "candy": candy})

    def as_json(self) -> Record:
        view, (stars, candy) = self._view, self._gauges.packed()
        sheet = [Group(view.backdrop()), *(Group(sprite.shapes()) for sprite in self._sprites)]
        return {
            "view": [view.left, view.top, view.width, view.height],
            "sprites": to_svg(Drawing(0, 0, sheet, "The backdrop, then each sprite in order")),
            "layers": {layer.name.lower(): tracks.packed() for layer, tracks in self._layers.items()},
            "stars": stars,
            "candy": candy,
        }


def record(layout: Record, script: str) -> Record:
    run = Run(layout, read_commands(script))
    recorder = Recorder(View.of(run.world))
    for world in run.frames():
        recorder.add(world)
    started, finished = iter(run.script.started_in), iter(run.script.finished_in)
    return {
        "rate": FRAME_RATE,
        "frames": run.world.frame,
        "ending": run.ending.value,
        "script": printable(script).split("\n"),
        "commands": [
            {"line": command.line, "started": next(started, None), "finished": next(finished, None)}
            for command in run.script.commands
        ],
        **recorder.as_json(),
    }
