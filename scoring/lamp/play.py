"""How people play lamp."""

from scoring.core.play import Play
from scoring.core.values import Record
from scoring.lamp.level import LampLevel
from scoring.lamp.rules import read_angles


def setup(level: LampLevel) -> Record:
    arm = level.arm
    return {
        "base": arm.base,
        "lengths": arm.lengths,
        "angles": {"min": arm.angles[0], "max": arm.angles[-1], "step": arm.angles.step},
        "startAngles": level.start_angles,
        "target": arm.target,
        "lightRadius": arm.light_radius,
        "walls": [{"id": wall.id, "parts": [part._asdict() for part in wall.parts]} for wall in arm.walls],
        "facts": list(level.page.facts().items()),
    }


def preview(level: LampLevel, answer: object) -> Record:
    pose = level.arm.pose(read_angles(level.arm, answer))
    return {"lit": pose.lit, "collisions": [{"rod": rod, "wall": wall} for rod, wall in pose.collisions]}


PLAY = Play(
    element="lamp-player",
    setup=setup,
    preview=preview,
    tutorial=(
        "Bring the bulb’s light onto the pink target, with no rod touching a wall.",
        "Drag a numbered joint to swing its rod, or type the rod’s angle: 0° points right and 90° up.",
        "With a keyboard, Tab to a joint and turn it with the arrow keys. Shift takes bigger steps.",
        "A rod that touches a wall turns red and dashed. When the light turns green, press Check.",
    ),
    baseline_tutorial=(
        "Find an angle for each rod that brings the light onto the pink target, with no rod touching a wall.",
        "The arm stays in its starting pose, as it does for a model. Its measurements are listed with it.",
        "Type each angle or turn its dial: 0° points right and 90° up, whatever the rod before it does.",
        "Press Answer when you are sure. You have one try.",
    ),
)
