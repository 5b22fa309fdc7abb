import numpy as np
import pytest

from scoring.spatialworld.view.shapes.build import build
from scoring.spatialworld.view.shapes.catalogue import SHAPES
from scoring.spatialworld.view.shapes.parts import Fit

STATES = frozenset({"open", "on", "filled", "broken", "dirty", "cooked"})


@pytest.mark.parametrize("size", [(0.012, 0.012, 0.012), (0.5, 0.8, 0.4), (4, 2.5, 3)])
@pytest.mark.parametrize("states", [frozenset({"shut"}), STATES])
def test_every_shape_suits_any_box(size, states):
    for kind in (*SHAPES, "unheard of"):
        centre, radius = build(kind, Fit(size, states, (0.3, 0.99))).sphere()
        assert 0 < radius < 2 * max(size) + 0.5, kind
        assert np.linalg.norm(centre) < max(size) + 0.5, kind


def test_a_hole_leaves_no_face_inside_it():
    def faces_in_the_middle(mesh):
        low, high = mesh.corners.min(axis=1)[:, ::2], mesh.corners.max(axis=1)[:, ::2]
        return np.all((low < 0) & (high > 0), axis=1).sum()

    fit = Fit((2, 0.9, 1))
    assert faces_in_the_middle(build("countertop", fit))
    assert not faces_in_the_middle(build("countertop", fit, (((0.4, 0.6), (-9, 9), (0.4, 0.6)),)))
