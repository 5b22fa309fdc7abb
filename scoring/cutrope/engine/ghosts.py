"""Ghosts, which turn into a bubble, an automatic grab or a bouncer.

Each form is a new object at the end of its kind's list. Removing it renumbers those that came after.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from scoring.cutrope.engine.bouncers import Bouncer
from scoring.cutrope.engine.bubbles import Bubble
from scoring.cutrope.engine.entries import Entry
from scoring.cutrope.engine.grabs import Grab, read_reach
from scoring.cutrope.engine.paths import Prop

if TYPE_CHECKING:
    from scoring.cutrope.engine.world import World

FORMS = ("bubble", "grab", "bouncer")
FADE_FRAMES = 10
ROPE_LINGER = 0.36


@dataclass(eq=False, kw_only=True)
class Ghost(Prop):
    forms: list[str]
    reach: float | None
    form: str | None = None
    locked: bool = False
    """Its bubble holds something."""
    made: dict[str, Prop] = field(default_factory=dict)
    """The latest object of each form, until that has faded."""

    def go_idle(self, world: World) -> None:
        self.locked = False
        _change(world, self, None)


def add_ghost(world: World, entry: Entry) -> None:
    forms = [form for form in FORMS if entry.flag(form)]
    world.ghosts.append(Ghost(entry.at, entry.number("angle", 0), forms=forms, reach=read_reach(entry)))


def tap(world: World, ghost: Ghost) -> None:
    if ghost.forms and not ghost.locked:
        following = ghost.forms.index(ghost.form) + 1 if ghost.form else 0
        _change(world, ghost, ghost.forms[following % len(ghost.forms)])


def update_ghosts(world: World) -> None:
    for ghost in world.ghosts:
        for form, prop in list(ghost.made.items()):
            if prop.fading_for is not None and prop.fading_for >= FADE_FRAMES:
                _remove(world, ghost, form)
        grab = ghost.made.get("grab")
        if isinstance(grab, Grab) and grab.fading_for is None and grab.rope and grab.rope.is_cut:
            ghost.go_idle(world)


def _change(world: World, ghost: Ghost, new_form: str | None) -> None:
    for form, prop in list(ghost.made.items()):
        if prop.fading_for is None:
            _start_fading(prop)
        else:
            _remove(world, ghost, form)
    ghost.form = new_form
    if new_form:
        if new_form in ghost.made:  # the old object is forgotten, and so is never removed
            _forget(ghost, new_form)
        ghost.made[new_form] = _make(world, ghost, new_form)


def _make(world: World, ghost: Ghost, form: str) -> Prop:
    if form == "bubble":
        world.bubbles.append(Bubble(ghost.at, ghost=ghost))
        return world.bubbles[-1]
    if form == "grab":
        world.grabs.append(Grab(ghost.at, reach=ghost.reach))
        return world.grabs[-1]
    world.bouncers.append(Bouncer(ghost.at, ghost.angle, armed=False))
    return world.bouncers[-1]


def _start_fading(prop: Prop) -> None:
    prop.fading_for = 0
    match prop:
        case Bubble():
            prop.used = True
        case Bouncer():
            prop.armed = False
        case Grab(rope=rope) if rope:
            rope.cut(rope.cut_link or 0, ROPE_LINGER)


def _forget(ghost: Ghost, form: str) -> Prop:
    prop = ghost.made.pop(form)
    if isinstance(prop, Bubble):
        prop.ghost = None
    return prop


def _remove(world: World, ghost: Ghost, form: str) -> None:
    match _forget(ghost, form):
        case Bubble() as bubble:
            world.bubbles.remove(bubble)
        case Grab() as grab:
            world.grabs.remove(grab)
        case Bouncer() as bouncer:
            world.bouncers.remove(bouncer)
