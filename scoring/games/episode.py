"""A game in play: one picture and one action a turn."""

from typing import TYPE_CHECKING, Generic, TypeVar

from scoring.core.episode import FRAME_CAPTION, Episode, Image, Observation, StepReport
from scoring.core.values import Record
from scoring.drawing.indexed import to_indexed_png
from scoring.games.entries import FALLBACK, object_in, read_entry

if TYPE_CHECKING:
    from scoring.games.level import GameLevel

S = TypeVar("S")

PROTOCOL = "turn-by-turn"


class GameEpisode(Episode["GameLevel[S]"], Generic[S]):
    """Every action spends a turn, however bad it is, and no word tells the player what it did."""

    history = 29

    def __init__(self, level: "GameLevel[S]") -> None:
        super().__init__(level, level.cap)
        self.played_as = {"protocol": PROTOCOL}
        self.states = [level.first_state]
        """The first state, and the one after each turn."""
        self.actions: list[str] = []
        """Each turn as it was played, in the logs' form."""

    @property
    def state(self) -> S:
        return self.states[-1]

    @property
    def answer(self) -> Record:
        return {"actions": list(self.actions)}

    def observe(self, *, images: bool = True) -> Observation:
        report = f"Step {self.steps_used + 1}."
        return Observation(prompt=self.level.briefing, report=report, images=[self.frame()] if images else [])

    def frame(self) -> Image:
        """The picture that the player gets now."""
        return Image(FRAME_CAPTION, "image/png", to_indexed_png(self.level.draw(self.state)))

    def action_in(self, reply: str) -> str:
        return self._as_played(object_in(reply))

    def _as_played(self, given: object) -> str:
        entry = read_entry(given)
        action = self.level.action_for(entry)
        if action is None:
            return FALLBACK + self.level.fallback(self.state, readable=bool(entry.name))
        return FALLBACK + action if isinstance(given, str) and given.startswith(FALLBACK) else action

    def _take(self, action: object) -> StepReport:
        played = self._as_played(action)
        state = self.level.after(self.state, played.removeprefix(FALLBACK))
        self.actions.append(played)
        self.states.append(state)
        self._decided = self.level.is_over(state)
        return StepReport(action=played)
