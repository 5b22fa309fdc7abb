"""Fresh mazes, and a walker that has no map."""

from collections import Counter
from random import Random

from scoring.core.values import Record
from scoring.games.maze.grid import EXIT, HEADINGS, OPEN, STAIRS, START, WALL
from scoring.games.maze.level import CLIMBS, FORWARD, MazeLevel

Cell = tuple[int, int]
Floor = dict[Cell, str]
"""The cells that are not wall."""

BRIDGE_SHARE = 0.35
THREE_FLOORS_FROM = 0.75


def maze(random: Random, difficulty: float) -> list[list[str]]:
    side = 5 + 2 * round(4 * difficulty)
    floor = _carve(random, _rooms(1, side, side), 0.85 - 0.5 * difficulty, 0.5 - 0.4 * difficulty)
    floor[1, 1], floor[side - 2, side - 2] = START, EXIT
    return _written(random, [floor], side)


def pro_maze(random: Random, difficulty: float) -> list[list[str]] | None:
    """The exit is on the top floor or, in a bridge level, in the half of the ground floor that is cut off."""
    side = 5 + 2 * round(3 * difficulty)
    rooms = _rooms(1, side, side)

    def carve(part: list[Cell]) -> Floor:
        return _carve(random, part, 0.9 - 0.6 * difficulty, 0.6 - 0.5 * difficulty)

    # Each leg of the way is a floor, and the rooms in which that leg may end.
    if side > 5 and random.random() < BRIDGE_SHARE:
        near, far = _rooms(1, divide := side // 4 * 2, side), _rooms(divide + 1, side, side)
        floors, legs = [carve(near) | carve(far), carve(rooms)], [(0, near), (1, far), (0, far)]
    else:
        floors = [carve(rooms) for _ in range(2 + (difficulty >= THREE_FLOORS_FROM))]
        legs = [(z, rooms) for z in range(len(floors))]
    entry = (1, 1)
    floors[0][entry] = START
    for number, (z, part) in enumerate(legs, 1):
        is_last = number == len(legs)
        touched = [z] if is_last else [z, legs[number][0]]
        fit = [
            (x, y)
            for x, y in part
            if abs(x - entry[0]) + abs(y - entry[1]) > (side / 3 if is_last else 3)
            and all(floors[each][x, y] == OPEN for each in touched)
        ]
        if not fit:
            return None
        entry = random.choice(fit)
        for each in touched:
            floors[each][entry] = EXIT if is_last else STAIRS
    return _written(random, floors, side)


def _rooms(left: int, right: int, side: int) -> list[Cell]:
    return [(x, y) for x in range(left, right, 2) for y in range(1, side, 2)]


def _carve(random: Random, rooms: list[Cell], straightness: float, looping: float) -> Floor:
    """Join the rooms depth first, then open a further wall of a share of the dead ends."""
    floor, trail, heading = {rooms[0]: OPEN}, [rooms[0]], HEADINGS[0]

    def ways(x: int, y: int) -> list[Cell]:
        return [(dx, dy) for dx, dy in HEADINGS if (x + 2 * dx, y + 2 * dy) in rooms]

    while trail:
        x, y = trail[-1]
        if fresh := [(dx, dy) for dx, dy in ways(x, y) if (x + 2 * dx, y + 2 * dy) not in floor]:
            dx, dy = heading = (
                heading if heading in fresh and random.random() < straightness else random.choice(fresh)
            )
            trail.append((x + 2 * dx, y + 2 * dy))
            floor[x + dx, y + dy] = floor[trail[-1]] = OPEN
        else:
            trail.pop()
    for x, y in rooms:
        walls = [(x + dx, y + dy) for dx, dy in ways(x, y) if (x + dx, y + dy) not in floor]
        if walls and len(ways(x, y)) - len(walls) == 1 and random.random() < looping:
            floor[random.choice(walls)] = OPEN
    return floor


def _written(random: Random, floors: list[Floor], side: int) -> list[list[str]]:
    """The floors as rows of text, mirrored and transposed at random."""
    xs, ys = (range(side)[:: random.choice((1, -1))] for _ in range(2))
    transposed = random.random() < 0.5
    return [
        ["".join(floor.get((y, x) if transposed else (x, y), WALL) for x in xs) for y in ys]
        for floor in floors
    ]


def explore(level: MazeLevel, random: Random) -> Record:
    """It looks only at the cells ahead and beside, and at the notice on stairs."""
    episode, grid = level.start(), level.grid
    visits = Counter([grid.start])
    while not episode.ended:
        pose = episode.state
        options = [[*turn, FORWARD[0]] for turn in ([], ["turn_left"], ["turn_right"])]
        options += [[climb] for climb in CLIMBS if climb in level.actions]
        ends = []
        for option in options:
            end = pose
            for action in option:
                end = level.after(end, action)
            if end[:3] != pose[:3]:
                ends.append((visits[end.x, end.y, end.z], random.random(), option))
        episode.play(min(ends)[2] if ends else ["turn_right"])
        visits[episode.state[:3]] += 1
    return episode.answer
