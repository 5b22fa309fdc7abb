"""What the household worlds share: objects, and which of them an action by type would take."""

import copy
from abc import abstractmethod
from collections.abc import Iterable
from typing import Self

from scoring.spatialworld.actions import Action
from scoring.spatialworld.aliases import spoken
from scoring.spatialworld.world.base import Body, RefusedError, World
from scoring.spatialworld.world.house import House
from scoring.spatialworld.world.things import AFFORDANCES, Thing

BLOCKED = "Something is in the way."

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
        return list(filter(self.reaches, self.things.values()))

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

    def first_in_reach(self, candidates: Iterable[Thing]) -> Thing:
        if (found := next(filter(self.reaches, candidates), None)) is None:
            raise RefusedError("Nothing of that type is in view and within reach.")
        return found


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
