"""A level in its world: finding its scene, replaying an episode there, and playing one."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar, Generic, Self, TypeVar

from scoring.core.episode import CannotPlayError, Choice, Guide, Observation, data_url
from scoring.core.level import Prompt
from scoring.core.problems import InputError, Problem
from scoring.core.values import Record, printable, quoted
from scoring.core.verdict import Evidence
from scoring.drawing import Drawing
from scoring.drawing.svg import to_svg
from scoring.spatialworld.actions import card
from scoring.spatialworld.aliases import spoken
from scoring.spatialworld.episode import Crew, Episode, names_agent
from scoring.spatialworld.level import EpisodeLevel
from scoring.spatialworld.play import prompt
from scoring.spatialworld.play.controls import ENDINGS, WAIT, Controls
from scoring.spatialworld.play.run import Run, W
from scoring.spatialworld.play.turns import Turns, echo
from scoring.spatialworld.rules import Replay
from scoring.spatialworld.scenes.record import Scene, build_scene
from scoring.spatialworld.world.base import World
from scoring.spatialworld.world.home import HomeWorld

if TYPE_CHECKING:
    from scoring.spatialworld.view import Frame

S = TypeVar("S", bound=Scene)

LONGEST_REACH = 10.0
ADD_SCENES = (
    "Add it with `arena up --fetch` or `arena ingest FOLDER`, or give `arena score` the option --scenes."
)


class PlayableLevel(EpisodeLevel, Generic[W]):
    stepwise = True
    platform: ClassVar[str | None] = None
    """The first part of its scene's key. None for a world that needs no scene."""

    controls: Controls
    scenes: Mapping[str, Record] | None = None
    reach = 1.0
    goal_picture: bytes | None = None

    # The scene

    def configured(self, scenes: Mapping[str, Record] | None = None, reach: float = 1.0) -> Self:
        if not 0 < reach <= LONGEST_REACH:
            message = f"The reach must be above 0 and at most {LONGEST_REACH:g} m, not {quoted(reach)}."
            raise InputError(Problem(message))
        level = type(self)(self.record)
        level.scenes, level.reach = scenes, float(reach)
        return level

    def with_media(self, read: Callable[[str], bytes | None]) -> Self:
        level = copy(self)
        level.goal_picture = next((read(file.name) for file in self.media()), None)
        return level

    @property
    def scene_name(self) -> str | None:
        named = (source.get(self.scene_field) for source in (self.init, self.fields))
        return next((str(name) for name in named if name not in (None, "")), None)

    @property
    def scene_key(self) -> str | None:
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
    def missing_scene(self) -> str | None:
        if self.platform is None:
            return None
        if self.scene_name is None:
            return "The task names no scene."
        if self._scene_record is None:
            return f"The scene {self.scene_key} is not loaded. {ADD_SCENES}"
        try:
            build_scene(self._scene_record)
        except ValueError as error:
            return f"The stored scene {self.scene_key} cannot be read: {error}. {ADD_SCENES}"
        return None

    @property
    def has_start(self) -> bool:
        return True

    @property
    def cannot_play(self) -> str | None:
        if self.from_card:
            return (
                "The dataset's table has no start poses. Ingest the benchmark's repository, which has them."
            )
        if not self.has_start:
            return (
                "The task has no start pose. Put an init.json that gives one beside it, and ingest it again."
            )
        if self.budget is None:
            return "The task has no golden steps, and so no budget. Add them to its task.json."
        return self.missing_scene

    # Replaying

    @abstractmethod
    def new_world(self) -> W:
        """The world at the start of an episode. Only for a level that can be played."""

    @property
    def replay_settings(self) -> Record:
        """What a replay's outcome depends on, beside the scene."""
        return {}

    def run(self, episode: Episode) -> Run[W]:
        run = Run(self.new_world())
        for step in episode.steps:
            run.take(step)
        return run

    def golden_run(self) -> Run[W] | None:
        answer = self.golden_answer()
        return self.run(self.referee.rules.read(answer)) if answer and not self.cannot_play else None

    def simulate(self, episode: Episode) -> Replay:
        if missing := self.cannot_play:
            return Replay(None, missing=missing)
        run = self.run(episode)
        if self._scene_record is None:
            return Replay(run.world.state())
        detail = {
            **self.replay_settings,
            "scene_digest": self._scene_record["digest"],
            "failed_steps": [number for number, mark in enumerate(run.marks, 1) if mark.failure],
        }
        lacking = (action.name for action in episode.actions if action.name in run.world.unmodelled)
        return Replay(run.world.state(), detail, unmodelled="" if self.own_scene else next(lacking, ""))

    def calibrated(self) -> bool | None:
        if self.cannot_play or not self.golden_answer():
            return None
        return self.solution() is not None and not self.goal.check(self.new_world().state()).met

    # The viewer

    def replay(self, answer: object) -> Record:
        episode = self.referee.rules.read(answer)
        if missing := self.cannot_play:
            return {"missing": missing}
        assert isinstance(answer, dict)
        written = (item.get("action") if names_agent(item) else item for item in answer["actions"])
        steps = [
            {"agent": mark.step.agent, "action": echo(item), "failure": mark.failure}
            for mark, item in zip(self.run(episode).marks, written, strict=False)
        ]
        return {"steps": steps, "exact": self.simulation is Evidence.REPLAYED}

    def replay_step(self, answer: object, number: int) -> Record | None:
        episode = self.referee.rules.read(answer)
        if self.cannot_play or not 0 <= number <= len(episode.steps):
            return None
        assert isinstance(answer, dict)
        world = self.run(Episode(episode.steps[:number])).world
        path = self.draw_answer({"actions": answer["actions"][:number], "dialect": episode.dialect})
        return {
            "frame": data_url(_first_person(world, self.goal_picture)),
            "map": to_svg(path) if path else None,
            "checklist": self.checklist(self.goal.check(world.state()).detail),
        }

    # Playing

    def as_answer_item(self, written: object, world: W) -> object:
        """An action in either dialect, spelled as the harness would. May raise `ActionError`."""
        if not isinstance(written, str):
            return written
        text = printable(self.action_in(written))
        target = card.place_target(text)
        return self.spell_placing(target, world) if target else card.respell(self.dialect, text)

    def spell_placing(self, target: str, world: W) -> str:
        """The harness's spelling of a played `Place(target)`, which drops only if the target is held."""
        return f"Place({target})"

    @abstractmethod
    def draw_progress(self, run: Run[W]) -> Drawing:
        """The map for practice."""

    def _play(self, actions: Sequence[object]) -> Turns[W]:
        if missing := self.cannot_play:
            raise CannotPlayError(missing)
        turns = Turns(Run(self.new_world()), self.referee.rules, self.goal, self.as_answer_item)
        for item in actions:
            turns.offer(item)
        return turns

    def observe(
        self,
        actions: Sequence[object],
        *,
        frame: bool = True,
        agent: int | None = None,
        goal_picture: bytes | None = None,
    ) -> Observation:
        turns = self._play(actions)
        world, may_act, answer = turns.run.world, turns.may_act, {"actions": turns.taken}
        world.agent = agent if agent and agent in world.bodies else next(iter(may_act), world.agent)
        acting, home = world.agent in may_act, world if isinstance(world, HomeWorld) else None
        return Observation(
            steps=turns.reports,
            steps_used=len(turns.taken),
            budget=turns.budget,
            steps_left=turns.steps_left,
            agent=world.agent,
            may_act=sorted(may_act),
            held=[spoken(thing.type) for thing in home.held] if home else [],
            moves=self._moves() if acting else [],
            objects=self.controls.objects(home, self.dialect.read) if home and acting else [],
            verdict=None if may_act else self.judge(answer),
            answer=answer,
            draw_frame=partial(_first_person, world, goal_picture or self.goal_picture) if frame else None,
        )

    def _moves(self) -> list[Choice]:
        return [*self.controls.moves, *([WAIT] if self.crew is Crew.OWN_BUDGETS else []), *ENDINGS]

    def guide(self, actions: Sequence[object]) -> Guide:
        run = self._play(actions).run
        return Guide(self.draw_progress(run), self.checklist(self.goal.check(run.world.state()).detail))

    @property
    def agent_prompt(self) -> Prompt | None:
        if self.budget is None:
            return None
        return prompt.compose(
            self.controls, self.instruction, budget=self.budget, crew=self.crew, reach=self.reach
        )

    def action_in(self, reply: str) -> str:
        return prompt.action_in(reply)


def _first_person(world: World, goal_picture: bytes | None) -> "Frame":
    from scoring.spatialworld.view import first_person  # the renderer is slow to import

    return first_person(world, goal_picture)
