"""Small voi levels and answers, written out."""

from scoring.voi import TASK

SQUARE = [(0, 0), (2, 0), (2, 2), (0, 2)]
HALF_SQUARE = [(0, 0), (2, 0), (0, 2)]
BAR = [(0, 0), (3, 0), (3, 1), (0, 1)]


def record(shapes, target, **fields):
    return {
        "ID": "voi-test",
        "gridSize": 6,
        "inventory": {
            f"S{number}": {f"V{vertex}": list(point) for vertex, point in enumerate(shape, 1)}
            for number, shape in enumerate(shapes, 1)
        },
        "target": [{"polygon": [list(point) for point in polygon]} for polygon in target],
        **fields,
    }


def level(shapes, target, **fields):
    return TASK.read(record(shapes, target, **fields))


def place(shape="S1", angle=0, vertex="V1", grid=(0, 0)):
    return {"shape": shape, "angle": angle, "vertex": vertex, "grid": list(grid)}


def answer(*placements):
    return {"placements": list(placements)}
