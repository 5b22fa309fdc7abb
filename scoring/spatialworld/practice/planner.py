"""A planner that knows the map: it meets a goal's conditions one by one, each by a shortest walk."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import TypeAlias

from scoring.spatialworld.actions.thor import DIALECT, STATES, TILT
from scoring.spatialworld.goals.conditions import Condition, HasFlag, InHand, InReceptacle
from scoring.spatialworld.goals.household import read_thor
from scoring.spatialworld.world.base import Body
from scoring.spatialworld.world.house import GRID, House, cell_of
from scoring.spatialworld.world.things import Thing
from scoring.spatialworld.world.thor import ThorWorld
from scoring.spatialworld.world.thor_states import CHANGES

Cell: TypeAlias = tuple[int, int]
Pose: TypeAlias = tuple[int, int, int]
"""A cell, and the quarter turns from +z."""
Ending: TypeAlias = Callable[[Body], list[str] | None]
"""The actions that finish an errand from a pose, if any do."""

DONE = "EndTask(DONE)"
HEADINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))
# Each stride with its quarter turns from the heading, and its length in cells.
STRIDES = (
    ("Move(forward, large)", 0, 4),
    ("Move(forward, medium)", 0, 2),
    ("Move(right, medium)", 1, 2),
    ("Move(left, medium)", 3, 2),
)
STATE_WORDS = {CHANGES[name]: word for word, name in reversed(STATES.items())}


class NoPlanError(Exception):
    """Some condition cannot be met from where the agent stands."""


def uses_for(condition: Condition) -> list[tuple[str, str]]:
    """The actions that meet a condition if nothing is shut, each with the type that it is aimed at."""
    match condition:
        case InHand(name):
            return [(f"Pick({name})", name)]
        case InReceptacle(name, receptacle):
            return [(f"Pick({name})", name), (f"Place({name}, {receptacle})", receptacle)]
        case HasFlag(name, flag, value, liquid):
            arguments = filter(None, (name, STATE_WORDS[flag, bool(value)], liquid))
            return [(f"ChangeState({', '.join(arguments)})", name)]
    return []


def blocked_cells(house: House) -> set[Cell]:
    """It errs on the safe side, by the corners of what stands in the way."""
    blocked: set[Cell] = set()
    for (west, south, east, north), _ in house.barriers:
        columns = range(math.ceil(west / GRID), math.floor(east / GRID) + 1)
        blocked.update(product(columns, range(math.ceil(south / GRID), math.floor(north / GRID) + 1)))
    return blocked


class Planner:
    def __init__(self, world: ThorWorld) -> None:
        self.world = world
        self.blocked = blocked_cells(world.house)
        self.actions: list[str] = []

    def plan(self, conditions: list[Condition]) -> list[str]:
        """Unified actions, with their ending. May raise `NoPlanError`."""
        for condition in conditions:
            if not condition.holds(read_thor(self.world.state())):
                for action, aim in uses_for(condition):
                    self._use(action, aim)
        house, places = read_thor(self.world.state()), [one for one in conditions if not uses_for(one)]
        self._walk(
            lambda body: [] if all(one.holds(replace(house, agent=body.at)) for one in places) else None
        )
        return [*self.actions, DONE]

    def _use(self, action: str, aim: str) -> None:
        things = [thing for thing in self.world.things.values() if thing.type == aim]
        for thing in things[:1]:
            in_the_way = [thing] if action.startswith("Place") else self.world.parents_of(thing)
            for container in in_the_way:
                if container.is_shut:
                    self._use(f"ChangeState({container.type}, open)", container.type)
        self._walk(lambda body: self._attempt(body, action, things))

    def _attempt(self, body: Body, action: str, things: list[Thing]) -> list[str] | None:
        if all(thing.box.footprint.distance_to(body.at) > self.world.reach for thing in things):
            return None
        for tilts in (0, 1, -1):
            trial = self.world.fork()
            trial.body = body._replace(pitch=body.pitch + tilts * TILT)
            if 0 <= trial.body.pitch <= TILT and any(map(trial.reaches, things)):
                look = [f"Tilt({'down' if tilts > 0 else 'up'})"] if tilts else []
                return [*look, action] if trial.act(DIALECT.parse(action)) is None else None
        return None

    def _walk(self, ending: Ending) -> None:
        body = self.world.body
        start = (*cell_of(body.at), round(body.yaw / 90) % 4)
        routes: dict[Pose, tuple[str, ...]] = {start: ()}
        queue = deque([start])
        while queue:
            x, z, heading = pose = queue.popleft()
            if (last := ending(body._replace(at=(x * GRID, z * GRID), yaw=90 * heading))) is not None:
                return self._perform([*routes[pose], *last])
            for action, reached in self._steps_from(pose):
                if reached not in routes:
                    routes[reached] = (*routes[pose], action)
                    queue.append(reached)
        raise NoPlanError

    def _steps_from(self, pose: Pose) -> Iterator[tuple[str, Pose]]:
        x, z, heading = pose
        yield "Rotate(right)", (x, z, (heading + 1) % 4)
        yield "Rotate(left)", (x, z, (heading - 1) % 4)
        for action, side, length in STRIDES:
            dx, dz = HEADINGS[(heading + side) % 4]
            if self.blocked.isdisjoint([(x + dx * n, z + dz * n) for n in range(1, length + 1)]):
                yield action, (x + dx * length, z + dz * length, heading)

    def _perform(self, actions: list[str]) -> None:
        for action in actions:
            if self.world.act(DIALECT.parse(action)):
                raise NoPlanError
        self.actions += actions
