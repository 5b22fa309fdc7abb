"""Closed-loop episodes: a model sees a frame, names an action, and sees what came of it."""

from collections import deque
from collections.abc import Callable
from dataclasses import asdict

from scoring import CannotPlayError, Level
from scoring.core.episode import MOST_SLIPS
from scoring.core.values import Record, listed
from spatial_arena.batches import Image
from spatial_arena.batches.providers import chat_content
from spatial_arena.site import RefusedError, Site


class LocalEpisode:
    """`seen` is what the agent is told now, in the form that a site gives."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._actions: list[str] = []
        self.seen = self._observe()

    def step(self, reply: str) -> None:
        self._actions.append(self._level.action_in(reply))
        self.seen = self._observe()

    def _observe(self) -> Record:
        seen, prompt = self._level.observe(self._actions), self._level.agent_prompt
        assert prompt, "a level that can be played has one"
        ended = seen.ended or len(self._actions) - seen.steps_used >= MOST_SLIPS
        return seen.as_record() | {"prompt": asdict(prompt), "ended": ended, "answer": seen.answer}


class SiteEpisode:
    """The site keeps one episode for a model and a level, so starting again carries on where it stood."""

    def __init__(self, site: Site, **level: str) -> None:
        self._site = site
        try:
            self.seen: Record = site.api("POST", "episodes/", json=level, repeatable=True)
        except RefusedError as refusal:
            raise CannotPlayError(str(refusal)) from refusal

    def step(self, reply: str) -> None:
        move = {"reply": reply, "step": self.seen["step"]}  # with its number, it is safe to send twice
        self.seen = self._site.api("POST", f"episodes/{self.seen['id']}/step/", json=move, repeatable=True)


def play(episode: LocalEpisode | SiteEpisode, ask: Callable[[list[Record]], str], window: int) -> Record:
    """The last observation. The model is always told its task, and shown `window` earlier turns."""
    turns: deque[tuple[Record, str]] = deque(maxlen=window)
    while not (seen := episode.seen)["ended"]:
        reply = ask(_messages([*turns, (seen, None)]))
        turns.append((seen, reply))
        episode.step(reply)
    return seen


def _messages(turns: list[tuple[Record, str | None]]) -> list[Record]:
    prompt = turns[0][0]["prompt"]
    messages = [{"role": "system", "content": prompt["system"]}]
    for place, (seen, reply) in enumerate(turns):
        text = _report(seen) if place else f"{prompt['user']}\n\n{_report(seen)}"
        frame = Image.from_url("What you see now", seen["frame"])
        messages.append({"role": "user", "content": chat_content(text, [frame])})
        if reply is not None:
            messages.append(
                {"role": "assistant", "content": reply or "(no reply)"}
            )  # some refuse an empty one
    return messages


def _report(seen: Record) -> str:
    lines = []
    if last := seen["last"]:
        outcome = f"It failed. {last['failure']}" if last["failure"] else "It worked."
        lines.append(f"Last action: {last['action']}\n{outcome}")
    lines.append(f"Steps used: {seen['steps_used']} of {seen['budget']}.")
    if seen["agent"] != 1 or len(seen["may_act"]) > 1 or (last and last["agent"] != 1):
        lines.append(f"You now act as agent {seen['agent']}.")
    if seen["held"]:
        lines.append(f"You hold: {listed(seen['held'])}.")
    return "\n".join(lines)
