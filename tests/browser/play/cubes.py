"""What the two cube games' tests share."""

import pytest
from playwright.sync_api import expect

from scoring.cube.die import Face
from tests.browser.play.helpers import store_levels

EDITIONS = pytest.mark.parametrize("edition", ["practice", "simverse"])
CROWDED = "C498"  # ten rolls, six patterns and long ids: the hardest to fit on a phone
SECRET_FIELDS = (
    "legacy_answer",
    "net_faces",
    "net_patterns",
    "true_solution_faces",
    "bottom_faces",
    "slot_sequence",
    "required_slots",
    "required_count",
    "rollSequence",
    "stepNumber",
    "targetRotationOffset",
)

# Reads the page as drawn: which face looks at the sky, its tile, and where that tile's top points.
TOP_FACE = """() => {
  const matrix = (element) => new DOMMatrix(getComputedStyle(element).transform);
  for (const face of document.querySelectorAll(".cube-face")) {
    const tile = face.querySelector("svg");
    const turn = parseFloat(getComputedStyle(tile).rotate) || 0;
    const pose = matrix(face.parentElement).multiply(matrix(face)).rotate(turn);
    const angle = Math.round((Math.atan2(pose.m12, pose.m11) * 180) / Math.PI + 360) % 360;
    if (pose.m33 > 0.999) return [tile.ariaLabel.split(",")[0], angle];
  }
}"""


def load_level(edition, task):
    """One hard level, alone in its edition, so that a baseline attempt gets it too."""
    return store_levels(edition, task, [CROWDED])


def top_face(page):
    """The face on top of the 3D cube, once it has come to rest."""
    expect(page.locator(".cube-stage.rolling")).to_have_count(0)
    page.wait_for_function("() => document.getAnimations().length === 0")
    return Face(*page.evaluate(TOP_FACE))
