"""A level in its world: finding its scene, replaying an episode there, and playing one."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from scoring.core.episode import FRAME_CAPTION, CannotPlayError, Image, Prompt
from scoring.core.level import Page
from scoring.core.problems import InputError, Problem
from scoring.core.values import Record, printable, quoted
from scoring.core.verdict import Evidence
from scoring.drawing import Drawing
from scoring.drawing.svg import to_svg
from scoring.spatialworld.actions import Action, card
from scoring.spatialworld.episode import ActionList, Crew, names_agent
from scoring.spatialworld.level import EpisodeLevel
from scoring.spatialworld.play import prompt
from scoring.spatialworld.play.controls import ENDINGS, WAIT, Choice, Controls
from scoring.spatialworld.play.episode import SceneEpisode, SceneObservation, echo
from scoring.spatialworld.play.run import Mark, Run, W
from scoring.spatialworld.play.wording import in_words
from scoring.spatialworld.rules import Replay
from scoring.spatialworld.scenes.record import Scene, build_scene
from scoring.spatialworld.world.base import World

if TYPE_CHECKING:
    from scoring.spatialworld.view import Frame

S = TypeVar("S", bound=Scene)
LevelT = TypeVar("LevelT", bound="SceneLevel[Any]")

MAX_REACH = 10.0
ADD_SCENES = (
    "Add it with `arena up --fetch` or `arena ingest FOLDER`, or give `arena score` the option --scenes."
)


class Lack(NamedTuple):
    reason: str
    remedy: str = ""
    """For whoever runs the site or the command, and never for a visitor."""


class Guide(NamedTuple):
    """Help for practice, which a ranked attempt must never see."""

    map: Drawing
    checklist: list[tuple[str, bool]]


class SceneLevel(EpisodeLevel, Generic[W]):
    stepwise = True
    platform: ClassVar[str | None] = None
    """The first part of its scene's key. None for a world that needs no scene."""

    controls: Controls
    scenes: Mapping[str, Record] | None = None
    reach = 1.0
    uses_reach: ClassVar[bool] = False
    has_start = True
    suits_baseline = True
    """Whether play on this kind of level measures anything. It must also be calibrated."""

    # The scene

    def configured(self, scenes: Mapping[str, Record] | None = None, reach: float = 1.0) -> Self:
        """The level with these scenes and this reach in metres. `scenes` is asked only when it is needed."""
        if not 0 < reach <= MAX_REACH:
            message = f"The reach must be above 0 and at most {MAX_REACH:g} m, not {quoted(reach)}."
            raise InputError(Problem(message))
        level = type(self)(self.record)
        level.scenes, level.reach, level.files = scenes, float(reach), self.files
        return level

    @property
    def scene_key(self) -> str | None:
        """The key in `load_scenes` of the scene that the level needs and does not carry itself."""
        needed = self.platform and self.scene_name and not self.own_scene
        return f"{self.platform}/{self.scene_name}" if needed else None

    @cached_property
    def _scene_record(self) -> Record | None:
        if self.scenes is None or self.scene_key is None:
            return self.own_scene
        return self.scenes.get(self.scene_key)

    def built_scene(self, kind: type[S]) -> S:
        assert self._scene_record
        scene = build_scene(self._scene_record)
        assert isinstance(scene, kind)
        return scene

    @property
    def missing_scene(self) -> Lack | None:
        if self.platform is None:
            return None
        if self.scene_name is None:
            return Lack("The task names no scene.")
        if self._scene_record is None:
            return Lack(f"The scene {self.scene_key} is not loaded.", ADD_SCENES)
        try:
            build_scene(self._scene_record)
        except ValueError as error:
            return Lack(f"The stored scene {self.scene_key} cannot be read: {error}.", ADD_SCENES)
        return None

    @property
    def lack(self) -> Lack | None:
        """What keeps the level from being played, if anything does."""
        if self.from_card:
            return Lack(
                "The dataset's table has no start poses.", "Ingest the benchmark's repository for them."
            )
        if not self.has_start:
            remedy = "Put an init.json with one beside it, and ingest it again."
            return Lack("The task has no start pose.", remedy)
        if self.budget is None:
            return Lack("The task has no golden steps, and so no budget.", "Add them to its task.json.")
        return self.missing_scene

    @property
    def cannot_play(self) -> str | None:
        """A sentence for anyone that says what is missing, if anything is."""
        return lack.reason if (lack := self.lack) else None

    # Replaying

    @abstractmethod
    def new_world(self) -> W:
        """The world at the start of an episode. Only for a level that can be played."""

    def run(self, episode: ActionList) -> Run[W]:
        run = Run(self.new_world())
        for step in episode.steps:
            run.take(step)
        return run

    def golden_run(self) -> Run[W] | None:
        answer = self.golden_answer()
        return self.run(self.rules.read(answer)) if answer and not self.cannot_play else None

    def simulate(self, episode: ActionList) -> Replay:
        if missing := self.cannot_play:
            return Replay(None, missing=missing)
        run = self.run(episode)
        if self._scene_record is None:
            return Replay(run.world.state())
        detail = {
            **({"reach": self.reach} if self.uses_reach else {}),
            "scene_digest": self._scene_record["digest"],
            "failed_steps": [number for number, mark in enumerate(run.marks, 1) if mark.failure],
        }
        lacking = (action.name for action in episode.actions if action.name in run.world.unmodelled)
        return Replay(run.world.state(), detail, unmodelled="" if self.own_scene else next(lacking, ""))

    def calibrated(self) -> bool | None:
        """Whether our world passes the golden actions and fails doing nothing. None if it cannot be tried."""
        if self.cannot_play or not self.golden_answer():
            return None
        return self.solution() is not None and not self.goal.check(self.new_world().state()).met

    # Playing

    def as_answer_item(self, written: object, world: W) -> object:
        """An action in either dialect, spelled as the harness would. May raise `ActionError`."""
        if not isinstance(written, str):
            return written
        text = printable(prompt.action_in(written))
        target = card.place_target(text)
        return self.spell_placing(target, world) if target else card.respell(self.dialect, text)

    def spell_placing(self, target: str, world: W) -> str:
        """The harness's spelling of a played `Place(target)`, which drops only if the target is held."""
        return f"Place({target})"

    @abstractmethod
    def draw_progress(self, run: Run[W]) -> Drawing:
        """The map for practice."""

    def start(self) -> SceneEpisode[W]:
        if lack := self.lack:
            raise CannotPlayError(" ".join(filter(None, lack)))
        return SceneEpisode(self)

    def observe(self, actions: Iterable[object], *, frame: bool = True) -> SceneObservation:
        """What the agent is told after some actions from the start. May raise `CannotPlayError`."""
        return self.start().play(actions).observe(images=frame)

    def guide(self, actions: Iterable[object]) -> Guide:
        """The map and the goal's checklist after some actions. May raise `CannotPlayError`."""
        run = self.start().play(actions).run
        return Guide(self.draw_progress(run), self.page.checklist(self.goal.check(run.world.state()).detail))

    @property
    def moves(self) -> list[Choice]:
        return [*self.controls.moves, *([WAIT] if self.crew is Crew.OWN_BUDGETS else []), *ENDINGS]

    @cached_property
    def _move_labels(self) -> dict[Action, str]:
        world = self.new_world()
        return {
            self.rules.read_action(self.as_answer_item(one.action, world)): one.label for one in self.moves
        }

    def logged(self, mark: Mark) -> Record:
        """A step for people to read. A move has the words of its button."""
        agent, action = mark.step.agent, mark.step.action
        return {
            "agent": agent,
            "words": self._move_labels.get(action) or echo(in_words(action)),
            "failure": mark.failure,
        }

    def notes(self) -> list[str]:
        """What `agent_prompt` tells a model, for a person."""
        budget = prompt.BUDGETS_FOR_PEOPLE[self.crew].format(self.budget)
        return [*(note.format(reach=self.reach) for note in self.controls.notes), budget]

    @cached_property
    def agent_prompt(self) -> Prompt:
        """Our instructions for a model that plays the level."""
        return prompt.compose(
            self.controls, self.instruction, budget=self.budget or 0, crew=self.crew, reach=self.reach
        )

    def draw_frame(self, world: World, *, labels: bool = True) -> "Frame":
        """The view of a world's present agent, with the goal's picture set into it if there is one."""
        from scoring.spatialworld.view import first_person  # the renderer is slow to import

        return first_person(world, self._goal_picture, labels=labels)

    @cached_property
    def _goal_picture(self) -> bytes | None:
        return next((read() for read in self.files.values()), None)


class ScenePage(Page[LevelT]):
    def public_fields(self) -> Record:
        level = self.level
        return level.facets() | {name: getattr(level, name) for name in ("instruction", "scene", "budget")}

    def facts(self) -> dict[str, str]:
        share = {Crew.SOLO: "", Crew.SHARED_BUDGET: " for both agents", Crew.OWN_BUDGETS: " for each agent"}
        each = "" if self.level.crew is Crew.SOLO else share[Crew.OWN_BUDGETS]
        facts = {
            "Scene": self.level.scene,
            "Goal": _capitalised(self.level.goal.describe()),
            "Budget": f"{self.level.budget} steps{share[self.level.crew]}" if self.level.budget else None,
            "Golden steps": f"{self.level.golden_steps}{each}" if self.level.golden_steps else None,
        }
        return {label: fact for label, fact in facts.items() if fact}

    @property
    def headline(self) -> str:
        return self.level.instruction

    def checklist(self, detail: Record) -> list[tuple[str, bool]]:
        return [(_capitalised(clause), met) for clause, met in self.level.goal.checklist(detail)]

    @property
    def cannot_play(self) -> str | None:
        return self.level.cannot_play

    @property
    def remedy(self) -> str:
        return lack.remedy if (lack := self.level.lack) else ""

    def replay(self, answer: object) -> Record:
        episode = self.level.rules.read(answer)
        if missing := self.level.cannot_play:
            return {"missing": missing}
        assert isinstance(answer, dict)
        written = (item.get("action") if names_agent(item) else item for item in answer["actions"])
        steps = [
            self.level.logged(mark) | {"action": echo(item)}
            for mark, item in zip(self.level.run(episode).marks, written, strict=False)
        ]
        return {"steps": steps, "exact": self.level.simulation is Evidence.REPLAYED}

    def replay_step(self, answer: object, number: int) -> Record | None:
        episode = self.level.rules.read(answer)
        if self.level.cannot_play or not 0 <= number <= len(episode.steps):
            return None
        assert isinstance(answer, dict)
        world = self.level.run(ActionList(episode.steps[:number])).world
        frame = self.level.draw_frame(world)
        path = self.draw_answer({"actions": answer["actions"][:number], "dialect": episode.dialect})
        return {
            "frame": Image(FRAME_CAPTION, frame.content_type, frame.picture).url,
            "map": to_svg(path) if path else None,
            "checklist": self.checklist(self.level.goal.check(world.state()).detail),
        }


def _capitalised(clause: str) -> str:
    return clause[:1].upper() + clause[1:]
