"""The city levels, whose tasks hold coordinates: CARLA and EmbodiedCity."""

from contextlib import suppress

from scoring.core.level import Finding, MediaFile
from scoring.core.values import Record, quoted, required_number
from scoring.core.verdict import Evidence
from scoring.drawing import Drawing
from scoring.spatialworld import draw
from scoring.spatialworld.actions import carla, embodiedcity
from scoring.spatialworld.episode import ActionList, EpisodeRules
from scoring.spatialworld.geometry import Position, distance, read_position
from scoring.spatialworld.goals.outdoor import AirDestination, Destination, read_carla_destination
from scoring.spatialworld.level import SPARE_STEPS
from scoring.spatialworld.motion import Pose, trace
from scoring.spatialworld.play import controls
from scoring.spatialworld.play.level import SceneLevel, ScenePage
from scoring.spatialworld.play.run import Run
from scoring.spatialworld.record import read_conditions
from scoring.spatialworld.world.city import CityWorld, DroneWorld, VehicleWorld, WalkerWorld
from scoring.spatialworld.world.town import Town

DRONE_RADIUS = 5.0
TOLERATED_DRIFT = 3.0
LIGHTS = (
    "A red light stops you at a junction. The lights start red, and change after every third action that "
    "they did not stop, so press Wait rather than trying again."
)


class CityPage(ScenePage["CityLevel"]):
    def cover(self) -> Drawing:
        return draw.task(self.level.goal, self.level.start_pose, town=self.level.town)

    def draw_wanted(self) -> Drawing:
        level = self.level
        return draw.task(level.goal, level.start_pose, level.golden_path(), town=level.town)

    def draw_answer(self, answer: object) -> Drawing | None:
        level, end = self.level, None
        path = level.path(level.rules.read(answer))
        match answer:
            case {"final_state": dict(state)}:
                with suppress(ValueError):  # the verdict names the fault, and the path is still worth seeing
                    end = level.goal.locate(state)
        if not path and not end:
            return None
        return draw.answer(level.goal, level.start_pose, path, end, level.golden_path(), town=level.town)


class CityLevel(SceneLevel[CityWorld]):
    goal: Destination
    start_pose: Pose | None
    page = property(CityPage)

    @property
    def town(self) -> Town | None:
        return None

    def path(self, episode: ActionList) -> list[Position]:
        """Where the actions lead in empty space, from the start on. Empty if we cannot tell."""
        return [pose.position for pose in trace(self.start_pose, episode.actions)] if self.start_pose else []

    def golden_path(self) -> list[Position]:
        answer = self.golden_answer()
        return self.path(self.rules.read(answer)) if answer else []

    def notes(self) -> list[str]:
        pictured = " The picture in the corner shows the real place." if self.media() else ""
        return [
            f"No buildings are drawn. A pink pin stands for the place that the task names.{pictured}",
            f"End {self.goal.limit} from the goal. The pin gives the distance. Out of view, it is an arrow.",
            *super().notes(),
        ]

    def draw_progress(self, run: Run[CityWorld]) -> Drawing:
        path = self.path(ActionList([mark.step for mark in run.marks]))
        return draw.answer(self.goal, self.start_pose, path, None, (), town=self.town)


class CarlaLevel(CityLevel):
    task = "carla"
    platform = "carla"

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        conditions = read_conditions(self.fields)
        if len(conditions) != 1:
            raise ValueError(f"a CARLA task has one success condition, not {len(conditions)}")
        self.condition = conditions[0]
        self.goal = read_carla_destination(self.condition)
        self.executor = self.fields.get("executor")
        if self.executor not in ("walker", "vehicle", None):
            raise ValueError(f"executor should be walker or vehicle, not {quoted(self.executor)}")
        self.start_pose = _read_carla_start(self.init) if "initial_location" in self.init else None
        self.has_start = self.start_pose is not None
        self.controls = controls.WALKER if self.executor == "walker" else controls.VEHICLE
        self.suits_baseline = self.executor != "walker"  # with no buildings, it only heads for the marker
        # An unknown body counts as a vehicle, which accepts every action that a walker does.
        self.dialect = carla.WALKER if self.executor == "walker" else carla.VEHICLE

    def path(self, episode: ActionList) -> list[Position]:
        if self.executor == "walker":
            return super().path(episode)
        return [] if self.cannot_play else [(z, x) for x, z in self.run(episode).trail(1)]

    @property
    def town(self) -> Town | None:
        return None if self.missing_scene else self.built_scene(Town)

    def new_world(self) -> CityWorld:
        assert self.start_pose
        body = WalkerWorld if self.executor == "walker" else VehicleWorld
        return body(self.built_scene(Town), self.start_pose, self.goal)

    def notes(self) -> list[str]:
        obeys_lights = self.executor != "walker" and self.town and self.town.lights
        return super().notes() + ([LIGHTS] if obeys_lights else [])

    def facets(self) -> dict[str, str]:
        return super().facets() | ({"executor": self.executor.title()} if self.executor else {})

    def media(self) -> list[MediaFile]:
        path = self.fields.get("image_url")
        return [MediaFile("goal", "The goal", path)] if isinstance(path, str) and not self.from_card else []

    def _defects(self) -> list[Finding]:
        findings = super()._defects() + self._missing_start("it starts at the map's first spawn point")
        if len(self.condition.get("target_polygon") or []) > len(self.goal.corners):
            message = "A corner of the goal area lacks a coordinate, so it is left out."
            findings.append(Finding("malformed goal", message))
        return findings


class EmbodiedCityLevel(CityLevel):
    task = "embodiedcity"
    simulation = Evidence.REPLAYED
    controls = controls.DRONE
    suits_baseline = False  # there is no city to find one's way in, only the marker
    dialect = embodiedcity.UNIFIED

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        fields = self.fields
        self.start_pose = Pose(
            read_position(fields["start"], "xyz", "start"), required_number(fields["start_yaw"], "start_yaw")
        )
        self.goal = AirDestination([read_position(fields["end"], "xyz", "end")], DRONE_RADIUS)
        rows = fields.get("trajectory") or []
        self.recorded_path = [read_position(row, "xyz", "a trajectory row") for row in rows]
        self._golden_items = [_logged_action(row) for row in rows if row["action"] != "Start Point"]
        self.golden_actions = [" ".join(item.values()).removesuffix(" none") for item in self._golden_items]

    @property
    def budget(self) -> int | None:
        return SPARE_STEPS + 2 * len(self.recorded_path) if self._golden_items else None

    @property
    def rules(self) -> EpisodeRules:
        return EpisodeRules(embodiedcity.read, self.budget)

    def as_answer_item(self, written: object, world: CityWorld) -> object:
        return embodiedcity.as_logged(super().as_answer_item(written, world))

    def new_world(self) -> CityWorld:
        assert self.start_pose
        return DroneWorld(self.start_pose, self.goal)

    def golden_answer(self) -> Record | None:
        return {"actions": self._golden_items} if self._golden_items else None

    def _defects(self) -> list[Finding]:
        messages, reckoned = [], self.golden_path()
        if len(self.recorded_path) == len(self._golden_items) > 0:
            reckoned = reckoned[1:]
            messages.append("The golden trajectory has no Start Point row, so the budget is 2 steps smaller.")
        drift = max(map(distance, self.recorded_path, reckoned), default=0)
        if drift > TOLERATED_DRIFT:
            messages.append(f"The recorded positions stray up to {drift:.0f} m from where the actions lead.")
        if self.fields.get("check_status") == "Unqualified":
            messages.append("The authors' review marks this task Unqualified, yet the paper counts it.")
        return super()._defects() + [Finding("irregular golden record", message) for message in messages]


def _read_carla_start(init: Record) -> Pose:
    _pitch, yaw, _roll = init["initial_rotation"]
    return Pose(
        read_position(init["initial_location"], "xyz", "initial_location in init.json"),
        required_number(yaw, "the yaw in init.json"),
    )


def _logged_action(row: Record) -> dict[str, str]:
    name, size = embodiedcity.runtime_name(row["action"]), str(row.get("granularity")).lower()
    return {"action": name, "granularity": size}
