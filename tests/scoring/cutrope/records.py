"""Small levels of our own. Positions are in level units: the world's x is 600 + 2.25 x, its y is 2.25 y."""

from scoring.cutrope import TASK
from scoring.cutrope.engine.entries import Kind
from scoring.cutrope.rules import read_commands
from scoring.cutrope.run import Run


def thing(kind, x, y, **attributes):
    return {"name": int(kind), "x": x, "y": y, **attributes}


def layout(*things, height=480, **rules):
    settings = [{"name": 0, "width": 320, "height": height}, {"name": 1, "ropePhysicsSpeed": 1, **rules}]
    return {"settings": settings, "objects": list(things)}


def level(source, **fields):
    return TASK.read({"level_id": "test", "level_json_without_solution": source, **fields})


def start(source, script=""):
    return Run(source, read_commands(script))


def after(frames, source, script=""):
    """The world after so many frames."""
    run = start(source, script)
    for _ in range(frames):
        run.step()
    return run.world


def moves_of(source, script):
    """Each action that a script begins, with its frame."""
    run, lines = start(source, script).finish(), script.split("\n")
    begun = zip(run.script.started_in, run.script.commands, strict=False)
    return [(frame, lines[command.line - 1].partition(" when ")[0]) for frame, command in begun]


def wait(frames):
    """A line that fills so many frames and does nothing."""
    return f"activate_pump 99 times {frames} every 0.01"


CANDY = thing(Kind.CANDY, 160, 100)
GRAB = thing(Kind.GRAB, 160, 40, length=30)
TARGET = thing(Kind.TARGET, 160, 430)
FAR_TARGET = thing(Kind.TARGET, 10, 10)
STARS = [thing(Kind.STAR, 160, y) for y in (220, 280, 340)]
DROP = layout(CANDY, GRAB, TARGET, *STARS)
"""Cutting the one rope wins with three stars."""
