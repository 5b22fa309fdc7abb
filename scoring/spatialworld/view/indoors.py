"""The view from a body in a house."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from scoring.spatialworld.aliases import spoken
from scoring.spatialworld.view.furnishing import state_words
from scoring.spatialworld.view.hands import in_hand
from scoring.spatialworld.view.mesh import Array, Mesh, axes, joined
from scoring.spatialworld.view.recesses import BUILT_IN, SINKS
from scoring.spatialworld.view.rooms import floor_of, shell_of
from scoring.spatialworld.view.shapes.build import build
from scoring.spatialworld.view.shapes.parts import Fit
from scoring.spatialworld.view.sight import Sight
from scoring.spatialworld.view.stance import SHELL, kind_of
from scoring.spatialworld.view.supports import RAILS, STILL, drop_onto, settle_on, supports_of
from scoring.spatialworld.view.view import Label, Pinhole, Solid, View
from scoring.spatialworld.world.home import HomeWorld
from scoring.spatialworld.world.things import Thing, at_height, in_plan
from scoring.spatialworld.world.thor import ThorWorld

PERSON = (0.5, 1.72, 0.36)
DRAWER_TRAVEL = 0.6  # of its depth
DEEPEST_NESTING = 4
SMALL = 0.7  # metres


def indoor_view(world: HomeWorld) -> View:
    scene = _Scene(world)
    solids = [scene.shell(), scene.floor(), *scene.things(), *scene.hands(), *_partners(world)]
    return View(scene.camera, solids, caption=f"Agent {world.agent}" if len(world.bodies) > 1 else "")


class _Scene:
    def __init__(self, world: HomeWorld) -> None:
        self.camera = Pinhole.of(world.camera)
        self._world = world
        self._sight = Sight(in_plan(self.camera.eye), world.house.walls)
        self._supports = supports_of(world.house, isinstance(world, ThorWorld))
        self._furnishing = self._supports.furnishing
        self._shown = world.shown()
        self._in_reach = {thing.id for thing in world.in_reach()}

    def shell(self) -> Solid:
        meshes, centres, radii = shell_of(self._world.house)
        return Solid(joined(compress(meshes, self._may_see(centres, radii, radii))))

    def floor(self) -> Solid:
        """It is worth a label only as a place to put something."""
        floors = (one for one in self._shown if kind_of(one) == "floor" and one.id in self._in_reach)
        label = next(map(self._label, floors), None) if self._world.held else None
        return Solid(floor_of(self._world.house), label)

    def things(self) -> Iterator[Solid]:
        held = set(self._world.body.held)
        about = [
            thing
            for thing in self._shown
            if thing.id not in held and held.isdisjoint(thing.parents) and kind_of(thing) not in SHELL
        ]
        for thing in self._near_the_view(about):
            mesh = self._placed(thing)
            if not self._furnishing.has_moved(thing) and len((prop := self._supports.of(thing).prop).corners):
                yield Solid(prop)
            if thing.id in self._in_reach:
                yield Solid(mesh, self._label(thing), _shows_through(thing))
            else:
                yield Solid(mesh)

    def hands(self) -> Iterator[Solid]:
        for number, thing in enumerate(self._world.held):
            foot = np.array(at_height(in_plan(thing.box.centre), thing.box.low[1]))
            unturn = axes(self._furnishing.stance(thing).yaw).T
            load = [
                thing,
                *(one for one in self._shown if thing.id in one.parents and "pickupable" in one.can),
            ]
            upright = [self._furnishing.mesh(one).placed(-foot @ unturn, unturn) for one in load]
            hand, *meshes = in_hand(self.camera, upright, right=number == 0)
            yield Solid(hand)
            for one, mesh in zip(load, meshes, strict=True):
                label = self._label(one) if one.id in self._in_reach else None
                yield Solid(mesh, label, shows_through=label is not None)

    def _label(self, thing: Thing) -> Label:
        """Only the one of each type that an action would take is named. What can be handled comes first."""
        held = ["held"] if thing.id in self._world.body.held else []
        words = [thing.liquid if word == "filled" and thing.liquid else word for word in state_words(thing)]
        name = spoken(thing.type)
        usable = thing.can if self._world.held else thing.can - {"receptacle"}
        named = bool(held) or self._world.is_meant(thing)
        note = ", ".join(held + words)
        return Label(thing.id, name[:1].upper() + name[1:], note, priority=int(not usable) if named else None)

    def _near_the_view(self, things: Sequence[Thing]) -> Iterator[Thing]:
        numbers = chain.from_iterable(thing.box.centre + thing.box.size for thing in things)
        boxes = np.fromiter(numbers, float).reshape(-1, 2, 3)
        radii = np.linalg.norm(boxes[:, 1], axis=1) / 2
        # Some shapes outgrow their boxes: downwards to the floor, or by a door.
        seen = self._may_see(boxes[:, 0], radii + 1, radii + 0.3)
        return (thing for thing, kept in zip(things, seen, strict=True) if kept or thing.id in self._in_reach)

    def _may_see(self, centres: Array, radii: Array, radii_in_plan: Array) -> NDArray[np.bool_]:
        seen = self.camera.may_see(centres, radii)
        seen[seen] = self._sight.may_see(centres[seen], radii_in_plan[seen])
        return seen

    def _placed(self, thing: Thing, depth: int = 0) -> Mesh:
        shift, mesh = self._shift(thing, depth), self._furnishing.mesh(thing)
        return mesh if shift is STILL else mesh.placed(shift)

    def _shift(self, thing: Thing, depth: int) -> Array:
        """From an object's box to where it is drawn: at rest, and sliding out with an open drawer."""
        if "isPickedUp" in thing.states:  # by the other agent, whose face it would hide
            return np.array([0, -0.45, 0])
        parents = (
            self._world.parents_of(thing) if "pickupable" in thing.can and depth < DEEPEST_NESTING else []
        )
        holder = min(parents, key=lambda parent: sum(parent.box.size), default=None)
        if not self._furnishing.has_moved(thing):
            drawer = next((one for one in (thing, *parents) if _is_open_drawer(one)), None)
            shift = self._supports.of(thing).shift
            return shift if drawer is None else shift + self._travel(drawer)
        if holder is None or kind_of(holder) in SHELL:
            return STILL
        mesh = self._furnishing.mesh(thing)
        if kind_of(holder) in RAILS or "pickupable" in holder.can:
            carried = self._shift(holder, depth + 1)
            drop = drop_onto(self._furnishing.mesh(holder), mesh, np.inf)
            return carried if drop is None else carried + drop
        # A world puts it on the holder's box, whose top may be a headboard's, or lie over open floor.
        slid = self._travel(holder) if _is_open_drawer(holder) else STILL
        settled = settle_on(self._placed(holder, depth + 1), mesh.placed(slid), np.inf, np.inf)
        return slid if settled is None else slid + settled

    def _travel(self, drawer: Thing) -> Array:
        yaw, size = self._furnishing.stance(drawer)
        return np.asarray(axes(yaw)[2] * min(size[2] * DRAWER_TRAVEL, 0.3))


def _is_open_drawer(thing: Thing) -> bool:
    return "isOpen" in thing.states and kind_of(thing).endswith("drawer")


def _shows_through(thing: Thing) -> bool:
    """Hidden furniture keeps its label, but would only fog the picture."""
    if "pickupable" in thing.can:
        return max(thing.box.size) < 2 * SMALL
    return max(thing.box.size) < SMALL and kind_of(thing) not in (BUILT_IN - SINKS) | {"stoveburner"}


def _partners(world: HomeWorld) -> Iterator[Solid]:
    for number, body in world.bodies.items():
        if number != world.agent:
            width, height, depth = PERSON
            figure = build("agent", Fit((width, height * (0.6 if body.crouched else 1), depth)))
            label = Label(f"agent-{number}", f"Agent {number}", clickable=False)
            yield Solid(figure.placed(at_height(body.at, body.height), axes(body.yaw)), label)
