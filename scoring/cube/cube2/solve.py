"""A cube has only 24 orientations, so a table of routes to them solves every level."""

from collections import deque
from random import Random

from scoring.cube.die import DIRECTIONS, LABELLED, Cube, Face, rolled


def _shortest_routes() -> dict[Face, str]:
    routes: dict[Face, str] = {}
    queue = deque([("", LABELLED)])
    while queue:
        route, cube = queue.popleft()
        for direction in DIRECTIONS:
            after = rolled(cube, direction)
            if after["TOP"] not in routes:
                routes[after["TOP"]] = route + direction
                queue.append((route + direction, after))
    return routes


ROUTES = _shortest_routes()
"""For each slot and gain in rotation, the shortest route of one roll or more to the top. Shortest first."""


def outcomes(cube: Cube) -> dict[str, Face]:
    """The top face at the end of each of `ROUTES`."""
    return {route: cube[slot].turned(gained) for (slot, gained), route in ROUTES.items()}


def passing_routes(cube: Cube, target: Face) -> list[str]:
    return [route for route, top in outcomes(cube).items() if top == target]


def route_to_pattern(cube: Cube, target: Face) -> str:
    """The quickest way to the target's pattern, however that ends up turned."""
    return next((route for route, top in outcomes(cube).items() if top.pattern == target.pattern), "")


def random_route(random: Random) -> str:
    return random.choice(list(ROUTES.values()))
