"""An outdoor goal: end near a point or an area."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from scoring.core.values import Record, quoted
from scoring.spatialworld.geometry import Position, distance, nearest_point, read_position
from scoring.spatialworld.goals.goal import Outcome

CARLA_RADII = {"strict": 3.0, "medium": 5.0, "loose": 10.0}


@dataclass(frozen=True, slots=True)
class Destination(ABC):
    corners: list[Position]
    """One for a point."""
    radius: float
    axes: ClassVar[str]

    @abstractmethod
    def nearest(self, position: Position) -> Position:
        """The point of the destination from which a position's distance is measured."""

    @abstractmethod
    def reached_at(self, metres: float) -> bool:
        """Whether this distance is near enough."""

    @property
    @abstractmethod
    def limit(self) -> str:
        """The distance allowed, in words."""

    def locate(self, state: Record) -> Position:
        return read_position(state.get("position"), self.axes, "position")

    def distance_from(self, position: Position) -> float:
        measured = position[: len(self.axes)]
        return distance(measured, self.nearest(measured))

    def check(self, state: Record) -> Outcome:
        metres = self.distance_from(self.locate(state))
        # A near miss keeps its decimals, or it would read as the limit itself.
        shown = f"{metres:.6g}" if abs(metres - self.radius) < 0.01 else f"{metres:,.2f}"
        clause = f"the agent is {shown} m from the goal, where the task asks for {self.limit}"
        return Outcome(self.reached_at(metres), clause, {"distance_m": metres})

    def describe(self) -> str:
        return f"the agent ends {self.limit} from the goal"

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        return [(self.describe(), self.reached_at(detail["distance_m"]))] if "distance_m" in detail else []


class GroundDestination(Destination):
    """CARLA ignores height, and the limit itself counts."""

    axes = "xy"

    def nearest(self, position: Position) -> Position:
        return nearest_point(self.corners, position)

    def reached_at(self, metres: float) -> bool:
        return metres <= self.radius

    @property
    def limit(self) -> str:
        return f"at most {self.radius:g} m"


class AirDestination(Destination):
    """EmbodiedCity counts height, and the limit itself is too far."""

    axes = "xyz"

    def nearest(self, position: Position) -> Position:
        return self.corners[0]

    def reached_at(self, metres: float) -> bool:
        return metres < self.radius

    @property
    def limit(self) -> str:
        return f"less than {self.radius:g} m"


def read_carla_destination(condition: Record) -> GroundDestination:
    radius = CARLA_RADII.get(condition.get("threshold_label", ""), CARLA_RADII["medium"])
    match condition.get("type"):
        case "distance_to_waypoint":
            corners = [read_position(condition["target_location"], "xy", "target_location")]
        case "polygon_area":
            # A corner with a number missing has its z where its y should be, far from the real goal.
            whole = [corner for corner in condition["target_polygon"] if len(corner) >= 3]
            if len(whole) < 3:
                raise ValueError("target_polygon should have at least 3 corners, each [x, y, z]")
            corners = [read_position(corner, "xy", "a corner of target_polygon") for corner in whole]
        case other:
            raise ValueError(
                f"the goal should be a polygon_area or distance_to_waypoint, not {quoted(other)}"
            )
    return GroundDestination(corners, radius)
