"""Small cube levels, written out, and values that no answer should hold."""

import math

from scoring.cube.die import SLOTS


def face(pattern, rotation=0):
    return {"patternId": pattern, "rotation": rotation}


def faces(**known):
    return dict.fromkeys(SLOTS, face("?")) | known


# Rolling E puts RIGHT down, turned by 90°; N then puts BACK down, turned by 90°.
GOLD = faces(RIGHT=face("K", 180), BACK=face("7", 90))
CUBE1 = {
    "sample_id": "one",
    "roll_sequence": ["E", "N"],
    "observed_path_faces": [face("K", 0), face("7", 0)],
    "answer": {"faces": GOLD},
}
# Rolling E puts LEFT on top, turned by 90°.
CUBE2 = {
    "code": "two",
    "initialCube": {"solutionFaces": {"TOP": face("A"), "LEFT": face("F", 90)}},
    "targetTopFace": face("F", 180),
    "answer": {"directions": ["N"]},
}


def hostile_values():
    nested = []
    for _ in range(50_000):
        nested = [nested]
    return [None, True, math.nan, math.inf, 10**5000 + 1, "\0\ud800" * 999, "", nested, {"\0": nested}]
