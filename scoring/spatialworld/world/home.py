"""What the household worlds share: objects, and which of them an action by type would take."""

import copy
from abc import abstractmethod
from collections.abc import Iterable
from typing import Self

from scoring.core.values import printable
from scoring.spatialworld.actions import Action
from scoring.spatialworld.aliases import spoken
from scoring.spatialworld.world.base import Body, RefusedError, World
from scoring.spatialworld.world.house import House
from scoring.spatialworld.world.plan import Segment
from scoring.spatialworld.world.things import AFFORDANCES, Thing

LONGEST_NAME = 40
UNSEEN_OBSTACLE = "Something out of view is in the way. Look down, or turn to face it."

# How a state reads in a refusal: what cannot be done, then the state when true and when false.
_WORDS = {
    "isPickedUp": ("picked up", "held", "not held"),
    "isOpen": ("opened or closed", "open", "closed"),
    "isToggled": ("switched", "on", "off"),
    "isSliced": ("sliced", "sliced", "whole"),
    "isBroken": ("broken", "broken", "whole"),
    "isCooked": ("cooked", "cooked", "raw"),
    "isDirty": ("cleaned or dirtied", "dirty", "clean"),
    "isFilledWithLiquid": ("filled or emptied", "full", "empty"),
    "isUsedUp": ("used up", "used up", "unused"),
}


class HomeWorld(World):
    def __init__(self, house: House, body: Body) -> None:
        super().__init__(body)
        self.house = house
        self.things = {thing.id: thing for thing in house.things}
        """Every object as it is now, hidden ones too."""
        self.taken_away: frozenset[str] = frozenset()
        """Objects that have been picked up, and so no longer stand in the way."""

    def fork(self) -> Self:
        """A copy on which to try an action."""
        twin = copy.copy(self)
        twin.bodies, twin.things = dict(self.bodies), dict(self.things)
        return twin

    @property
    def held(self) -> list[Thing]:
        return [self.things[name] for name in self.body.held]

    def shown(self) -> list[Thing]:
        """All that a picture may hold."""
        return [thing for thing in self.things.values() if not self.is_hidden(thing)]

    def in_reach(self) -> list[Thing]:
        (x, z), limit = self.body.at, self.longest_reach
        near = (  # spelt out, since a large house has hundreds and nearly all are far away
            thing
            for thing in self.things.values()
            if abs((box := thing.box).centre[0] - x) - box.size[0] / 2 <= limit
            and abs(box.centre[2] - z) - box.size[2] / 2 <= limit
        )
        return list(filter(self.reaches, near))

    @property
    @abstractmethod
    def longest_reach(self) -> float:
        """Metres along either axis beyond which nothing is in reach or in the hand."""

    @abstractmethod
    def is_hidden(self, thing: Thing) -> bool:
        """Whether it is in a shut container, or no longer there."""

    @abstractmethod
    def reaches(self, thing: Thing) -> bool:
        """Whether it is held, or near enough and in view."""

    @abstractmethod
    def target(self, action: Action) -> Thing:
        """The object that the action's last name stands for. May raise `RefusedError`."""

    def parents_of(self, thing: Thing) -> list[Thing]:
        return [self.things[name] for name in thing.parents if name in self.things]

    def update(self, *things: Thing) -> None:
        self.things.update((thing.id, thing) for thing in things)

    def first_in_reach(self, name: str, candidates: Iterable[Thing]) -> Thing:
        if (found := next(filter(self.reaches, candidates), None)) is None:
            raise RefusedError(f"No {spoken(printable(name[:LONGEST_NAME]))} is in view and within reach.")
        return found

    def is_meant(self, thing: Thing) -> bool:
        """Whether an action that names this object's type would take this very object."""
        try:
            return self.target(Action("", (thing.type,))).id == thing.id
        except RefusedError:
            return False

    def blocked(self, path: Segment) -> RefusedError:
        """The refusal of a walk, which names what stops it if that is a wall, a door or an object in view."""
        match self.house.first_obstacle(path, self.taken_away):
            case Thing() as thing if any(self.camera.in_view(thing.box.points())):
                return RefusedError(f"You would bump into the {spoken(thing.type)}.")
            case Thing():
                return RefusedError(UNSEEN_OBSTACLE)
            case str(part):
                return RefusedError(f"You would bump into a {part}.")
        return RefusedError("There is no room to stand there.")


def changed(thing: Thing, state: str, value: bool) -> Thing:
    """The object in another state. Raises `RefusedError` if it has no such state, or is in it already."""
    impossible, when_true, when_false = _WORDS[state]
    if AFFORDANCES[state] not in thing.can:
        raise refusal(thing, f"cannot be {impossible}")
    if (state in thing.states) == value:
        raise refusal(thing, f"is already {when_true if value else when_false}")
    return thing.with_state(state, value)


def refusal(thing: Thing, why: str) -> RefusedError:
    return RefusedError(f"The {spoken(thing.type)} {why}.")
