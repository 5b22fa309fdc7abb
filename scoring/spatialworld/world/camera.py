"""What a body sees. The rules and the picture use the same camera, so what is drawn is what can be used."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scoring.spatialworld.world.things import Vector


@dataclass(frozen=True, slots=True)
class Camera:
    position: Vector
    yaw: float
    pitch: float
    width: int
    height: int
    field: float = 60.0
    """The vertical field of view, in degrees."""

    def in_view(self, points: Iterable[Vector]) -> Iterator[Vector]:
        sin_yaw, cos_yaw = math.sin(math.radians(self.yaw)), math.cos(math.radians(self.yaw))
        sin_pitch, cos_pitch = math.sin(math.radians(self.pitch)), math.cos(math.radians(self.pitch))
        slope_up = math.tan(math.radians(self.field / 2))
        slope_across = slope_up * self.width / self.height
        eye_x, eye_y, eye_z = self.position
        for point in points:
            x, y, z = point[0] - eye_x, point[1] - eye_y, point[2] - eye_z
            right, forward = x * cos_yaw - z * sin_yaw, x * sin_yaw + z * cos_yaw
            depth, up = forward * cos_pitch - y * sin_pitch, forward * sin_pitch + y * cos_pitch
            if depth > 0 and abs(up) <= depth * slope_up and abs(right) <= depth * slope_across:
                yield point


def vertical_field(across: float, width: int, height: int) -> float:
    return 2 * math.degrees(math.atan(math.tan(math.radians(across / 2)) * height / width))
