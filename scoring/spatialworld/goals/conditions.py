"""The success conditions of the indoor tasks. Each picks its own object, and each can say what it asks."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from scoring.core.values import Record, quoted, required_integer, required_number
from scoring.spatialworld.aliases import spoken
from scoring.spatialworld.geometry import Position, contains, distance
from scoring.spatialworld.goals.household import Household, Thing

# How each flag reads when it is true, and when it is false.
FLAG_WORDS = {
    "isOpen": ("open", "closed"),
    "isToggled": ("switched on", "switched off"),
    "isPickedUp": ("held", "not held"),
    "isDirty": ("dirty", "clean"),
    "isFilledWithLiquid": ("filled", "empty"),
    "isSliced": ("sliced", "not sliced"),
    "isBroken": ("broken", "unbroken"),
    "isCooked": ("cooked", "uncooked"),
}
POSITION_TYPES = ("agent_near_object", "agent_in_room", "object_in_room", "object_not_in_room")


class IncompleteStateError(Exception):
    """The state lacks what a condition reads. The message names it."""


class Condition(ABC):
    @abstractmethod
    def holds(self, house: Household) -> bool:
        """May raise `IncompleteStateError`."""

    @abstractmethod
    def describe(self) -> str:
        """The condition as a clause."""


@dataclass(frozen=True, slots=True)
class HasFlag(Condition):
    object_type: str
    flag: str
    value: object
    liquid: str = ""

    def holds(self, house: Household) -> bool:
        return any(map(self._met_by, house.matching(self.object_type)))

    def _met_by(self, thing: Thing) -> bool:
        found, liquid = thing.flags.get(self.flag), thing.flags.get("fillLiquid")
        right_liquid = not self.liquid or (isinstance(liquid, str) and liquid.lower() == self.liquid)
        return found is not None and found == self.value and right_liquid

    def describe(self) -> str:
        subject = f"the {spoken(self.object_type)}"
        if self.liquid:
            return f"{subject} is filled with {self.liquid}"
        if self.flag in FLAG_WORDS and isinstance(self.value, bool):
            return f"{subject} is {FLAG_WORDS[self.flag][0 if self.value else 1]}"
        return f"{subject} has {self.flag} set to {quoted(self.value)}"


@dataclass(frozen=True, slots=True)
class InHand(Condition):
    object_type: str
    """Empty for any object."""
    wanted: bool = True

    def holds(self, house: Household) -> bool:
        return (house.holds(self.object_type) if self.object_type else bool(house.held)) == self.wanted

    def describe(self) -> str:
        return f"{_subject(self.object_type, self.wanted) if self.object_type else 'something'} is held"


@dataclass(frozen=True, slots=True)
class InReceptacle(Condition):
    object_type: str
    receptacle_type: str
    wanted: bool
    count: int

    def holds(self, house: Household) -> bool:
        inside = sum(self.receptacle_type in thing.parents for thing in house.matching(self.object_type))
        return inside >= self.count if self.wanted else inside == 0

    def describe(self) -> str:
        several = f" (at least {self.count} of them)" if self.wanted and self.count > 1 else ""
        place = spoken(self.receptacle_type)
        return f"{_subject(self.object_type, self.wanted)} is in or on the {place}{several}"


@dataclass(frozen=True, slots=True)
class AgentNear(Condition):
    object_type: str
    metres: float

    def holds(self, house: Household) -> bool:
        agent = _agent(house)
        return _any_at(house, self.object_type, lambda position: distance(agent, position) <= self.metres)

    def describe(self) -> str:
        return f"the agent is within {self.metres:g} m of the {spoken(self.object_type)}"


@dataclass(frozen=True, slots=True)
class AgentInRoom(Condition):
    room_type: str

    def holds(self, house: Household) -> bool:
        _need_rooms(house)
        agent = _agent(house)
        around = (room_type for room_type in house.rooms if _in_room(house, room_type, agent))
        return next(around, None) == self.room_type.lower()  # where rooms overlap, the first type wins

    def describe(self) -> str:
        return f"the agent is in the {spoken(self.room_type)}"


@dataclass(frozen=True, slots=True)
class InRoom(Condition):
    object_type: str
    room_type: str
    wanted: bool

    def holds(self, house: Household) -> bool:
        _need_rooms(house)
        inside = _any_at(house, self.object_type, lambda position: _in_room(house, self.room_type, position))
        return inside == self.wanted

    def describe(self) -> str:
        return f"{_subject(self.object_type, self.wanted)} is in the {spoken(self.room_type)}"


@dataclass(frozen=True, slots=True)
class Unreadable(Condition):
    """Its type is unknown on this platform, or it lacks a name. The benchmark counts it as false."""

    type: str

    def holds(self, house: Household) -> bool:
        return False

    def describe(self) -> str:
        return f"a condition of type {quoted(self.type)} holds, which this platform cannot check"


def read_condition(entry: Record, *, procthor: bool) -> Condition:
    """Only ProcTHOR's verifier knows positions, and only it looks in the inventory for `isPickedUp`."""
    kind = _name(entry, "type") or "object_state"
    target, receptacle, room = (_name(entry, f"{part}_type") for part in ("object", "receptacle", "room"))
    if kind in POSITION_TYPES and not procthor:
        return Unreadable(kind)
    match kind:
        case "object_state" if target:
            return _read_state_condition(entry, target, procthor=procthor)
        case "object_in_receptacle" if target and receptacle:
            count = required_integer(entry.get("count", 1), "count")
            return InReceptacle(target, receptacle, bool(entry.get("value", True)), count)
        case "object_in_hand":
            return InHand(target)
        case "agent_near_object" if target:
            return AgentNear(target, required_number(entry.get("distance", 1), "distance"))
        case "agent_in_room" if room:
            return AgentInRoom(room)
        case "object_in_room" | "object_not_in_room" if target and room:
            return InRoom(target, room, wanted=kind == "object_in_room")
    return Unreadable(kind)


def _read_state_condition(entry: Record, target: str, *, procthor: bool) -> Condition:
    flag, value = _name(entry, "state") or _name(entry, "field") or "isOpen", entry.get("value", True)
    if procthor and flag == "isPickedUp":
        return InHand(target, bool(value))
    liquid = _name(entry, "liquid").lower() if flag == "isFilledWithLiquid" and value is True else ""
    return HasFlag(target, flag, value, liquid)


def _name(entry: Record, key: str) -> str:
    if not isinstance(name := entry.get(key) or "", str):
        raise ValueError(f"a condition's {key} should be text, not {quoted(name)}")
    return name


def _agent(house: Household) -> Position:
    if house.agent is None:
        raise IncompleteStateError("the agent's position")
    return house.agent


def _need_rooms(house: Household) -> None:
    if not house.rooms:
        raise IncompleteStateError("the house's rooms")


def _in_room(house: Household, room_type: str, position: Position) -> bool:
    return any(contains(polygon, position) for polygon in house.rooms.get(room_type.lower(), []))


def _any_at(house: Household, object_type: str, test: Callable[[Position], bool]) -> bool:
    positions = [thing.position for thing in house.matching(object_type)]
    if any(test(position) for position in positions if position is not None):
        return True
    if None in positions:
        raise IncompleteStateError(f"the position of the {spoken(object_type)}")
    return False


def _subject(object_type: str, wanted: bool) -> str:
    return f"{'the' if wanted else 'no'} {spoken(object_type)}"
