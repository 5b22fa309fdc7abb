"""The simulator against the reference's own frame-by-frame traces, to the last bit."""

import gzip
import json

from scoring.cutrope.rules import read_commands
from scoring.cutrope.run import Run
from tests.reference import reference_path

PLACES = {
    "grab": lambda world: [grab.at for grab in world.grabs],
    "star": lambda world: [None if star.collected else star.at for star in world.stars],
    "bubble": lambda world: [bubble.at for bubble in world.bubbles],
    "pump": lambda world: [pump.at for pump in world.pumps],
    "hat": lambda world: [hat.at for hat in world.hats],
    "bouncer": lambda world: [bouncer.at for bouncer in world.bouncers],
    "spike": lambda world: [spikes.at for spikes in world.spikes],
    "valve": lambda world: [pipe.valve for pipe in world.pipes],
    "lantern": lambda world: [lantern.at for lantern in world.lanterns.all],
    "ghost": lambda world: [ghost.at for ghost in world.ghosts],
    "mouse": lambda world: [hole.at for hole in world.mouse.holes],
    "circle": lambda world: [disc.at for disc in world.discs],
    "conveyor": lambda world: [belt.at for belt in world.belts],
    "target": lambda world: [world.target.at],
}


def as_tuples(value):
    return tuple(map(as_tuples, value)) if isinstance(value, list) else value


def observe(run, kinds, with_ropes):
    world = run.world
    seen = {name: getattr(world, name).at for name in ("candy", "left", "right")}
    seen = {name: at for name, at in seen.items() if getattr(world, name) in world.pieces}
    if "candy" in seen:
        seen["vy"] = world.candy.velocity[1]
    if world.bulbs:
        seen["bulbs"] = tuple(bulb.at for bulb in world.bulbs)
    if with_ropes:
        seen["ropes"] = tuple(
            grab.rope and tuple(mass.at for mass in grab.rope.masses) for grab in world.grabs
        )
    seen |= {kind: tuple(PLACES[kind](world)) for kind in kinds}
    return seen | {"f": world.frame, "attached": world.attachments, "done": len(run.script.finished_in)}


def first_difference(path):
    header, *lines = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    run = Run(header["level"], read_commands(header["commands"].strip()))
    objects, lasting = {}, {"done": 0}
    for line, _ in zip(lines, run.frames(), strict=True):
        objects |= {kind: as_tuples(places) for kind, places in line.pop("objects", {}).items()}
        lasting["attached"] = line.pop("attached", lasting.get("attached"))
        lasting["done"] += sum(event["type"] == "command_done" for event in line.pop("events", []))
        expected = {key: as_tuples(value) for key, value in line.items()} | objects | lasting
        if (seen := observe(run, objects, "ropes" in line)) != expected:
            keys = [key for key in expected | seen if expected.get(key) != seen.get(key)]
            return line["f"], {key: (expected.get(key), seen.get(key)) for key in keys}
    return None


def test_every_trace_agrees_in_every_frame():
    paths = sorted(reference_path("conformance/cutrope-traces").glob("*.jsonl.gz"))
    differences = {path.name: difference for path in paths if (difference := first_difference(path))}
    assert len(paths) == 317
    assert differences == {}
