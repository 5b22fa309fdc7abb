"""How a run is made, and the record of that which its lines and its entry carry. The record is public."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from scoring.core.episode import Shown
from scoring.core.values import Record, listed, quoted
from spatial_arena import __version__

OWN_PROMPT = "{system}"
WITHHELD = "[withheld]"
CHOSEN = ("model", "max_tokens", "temperature", "extra", "history", "shown", "system_prompt", "reach")
"""The settings that a user chooses, and that all of a run's answers must share."""
UNRECORDED: Record = {"shown": Shown.USUAL.value, "system_prompt": None}
"""All that is known of answers that record no settings, since those were made before there were ablations."""

_PRIVATE_NAME = re.compile(
    r"(?i)(key|(?<!thinking_)token|secret|password|credentials?|auth(orization)?|headers|url|base|host|endpoint)$"
)
_PRIVATE_TEXT = re.compile(r"://|^(Bearer |sk-)")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    model: str = ""
    max_tokens: int | None = None
    temperature: float | None = None
    extra: Record = field(default_factory=dict)
    """Further members of each request, in the provider's own words."""
    history: int | None = None
    """How many earlier turns of an episode the model is shown. None leaves that to the task."""
    shown: Shown = Shown.USUAL
    system_prompt: str | None = None
    """In place of the task's own, for which `OWN_PROMPT` stands."""
    reach: float = 1.0

    def system(self, own: str) -> str:
        """The system prompt to send, given the task's own."""
        return own if self.system_prompt is None else self.system_prompt.replace(OWN_PROMPT, own)

    def chosen(self) -> Record:
        """As JSON, with whatever may be a key or an address withheld."""
        values = {name: getattr(self, name) for name in CHOSEN}
        return values | {"shown": self.shown.value, "extra": public(self.extra)}

    def record(self, data_digest: str) -> Record:
        """What was chosen, and on which levels, with which version and when."""
        date = datetime.now(UTC).date().isoformat()
        return self.chosen() | {"data_digest": data_digest[:12], "arena_version": __version__, "date": date}


def public(value: Any) -> Any:
    """A JSON value without the members and texts that look like a credential or an address."""
    if isinstance(value, dict):
        return {
            name: WITHHELD
            if _PRIVATE_NAME.search(name) and isinstance(member, str | dict)
            else public(member)
            for name, member in value.items()
        }
    if isinstance(value, list):
        return [public(item) for item in value]
    return WITHHELD if isinstance(value, str) and _PRIVATE_TEXT.search(value) else value


def differences(earlier: Record, now: Record, names: tuple[str, ...] = CHOSEN) -> str:
    """A phrase that names each setting that two records give differently. Empty if there is none."""
    earlier = UNRECORDED | earlier
    differing = [name for name in names if name in earlier and name in now and earlier[name] != now[name]]
    phrases = [f"{name} {_worded(earlier[name])} (now {_worded(now[name])})" for name in differing]
    return listed(phrases) if phrases else ""


def tags(record: Record) -> list[str]:
    """The ways in which an entry's settings depart from what the benchmark gives a model."""
    shown = [each.value for each in Shown if each is not Shown.USUAL and each in _variants(record, "shown")]
    return shown + ["own system prompt"] * any(_variants(record, "system_prompt"))


def tagged(name: str, its_tags: list[str]) -> str:
    return f"{name} ({', '.join(its_tags)})" if its_tags else name


def _variants(record: Record, name: str) -> list[object]:
    match record.get(name):
        case {"varies": list(values)}:
            return values
        case value:
            return [value]


def _worded(value: object) -> str:
    return "unset" if value is None else quoted(value)
