"""Token counts without a tokeniser: rough ones before a run spends, and a floor that a server must meet."""

import io
from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image as Pillow

from scoring.core.episode import Image, Observation
from scoring.core.values import Record, counted

CHARACTERS_PER_TOKEN = 4
PIXELS_PER_TOKEN = 750  # Anthropic's rule. Other providers charge from a third of that to twice as much.
MAX_PICTURE_TOKENS = 1600
TOKENS_PER_WORD_AT_LEAST = 0.9


@dataclass(slots=True)
class Estimate:
    """The most that some episodes can ask, if each takes every step of its budget."""

    requests: int = 0
    input_tokens: int = 0
    is_upper_bound: bool = False

    def add(self, seen: Observation, episodes: int, *, budget: int, history: int) -> None:
        """Count so many episodes that begin like this one. Earlier turns are sent again at each step."""
        pictures_sent = sum(1 + min(step, history) for step in range(budget))
        each = budget * input_tokens(seen.text, []) + pictures_sent * input_tokens("", seen.images)
        self.requests += episodes * budget
        self.input_tokens += episodes * each
        self.is_upper_bound |= budget > 1

    def sentence(self, max_tokens: int | None) -> str:
        out = f"at most {self.requests * max_tokens:,} out" if max_tokens else "no limit on those out"
        tokens_in = f"about {rounded(self.input_tokens):,.0f} tokens in"
        told = f"{counted(self.requests, 'request')}, with {tokens_in} and {out}"
        return (
            f"If every episode uses all its steps: about {told}."
            if self.is_upper_bound
            else f"To ask: {told}."
        )


def rounded(amount: float) -> float:
    """To two significant figures."""
    return float(f"{amount:.2g}")


def input_tokens(text: str, images: Iterable[Image]) -> int:
    return len(text) // CHARACTERS_PER_TOKEN + sum(map(_picture_tokens, images))


def fewest_tokens(messages: Iterable[Record]) -> int:
    """A floor for any tokeniser. The model's own turns add nothing, since templates drop their thinking."""
    contents = (message["content"] for message in messages if message["role"] != "assistant")
    parts = (part for each in contents for part in ([{"text": each}] if isinstance(each, str) else each))
    return int(TOKENS_PER_WORD_AT_LEAST * sum(len(part.get("text", "").split()) for part in parts))


def _picture_tokens(image: Image) -> int:
    try:
        width, height = Pillow.open(io.BytesIO(image.content)).size
    except OSError:  # a video
        return MAX_PICTURE_TOKENS
    return min(width * height // PIXELS_PER_TOKEN, MAX_PICTURE_TOKENS)
