"""Finding the answer in a model's reply, exactly as SimVerse does. Nothing is repaired."""

import json
from contextlib import suppress

from scoring.core.values import Record
from scoring.core.verdict import InvalidAnswerError

MARKER = "FINAL_JSON:"
FENCE = "```"
ENCLOSING_MARKERS_TRIED = 8
FENCES_TRIED = 2_000  # a model that loops can write a million

_decoder = json.JSONDecoder()


def extract_answer(reply: str) -> Record:
    """The JSON object that a reply gives as its answer. Raises `InvalidAnswerError` if there is none."""
    text = reply.strip()
    if MARKER in text:
        return _after_last_marker(text)
    if text.startswith(FENCE):
        for piece in map(str.strip, text.split(FENCE, FENCES_TRIED)[:FENCES_TRIED]):
            if piece.startswith("{"):
                with suppress(InvalidAnswerError):
                    return _first_object(piece, 0, "in the code fence")[0]
    if not text:
        raise InvalidAnswerError("no_answer_found", "The reply is empty.")
    return _first_object(text, 0, f"in the reply, which has no {MARKER} marker,")[0]


def _after_last_marker(text: str) -> Record:
    last = earlier = text.rindex(MARKER)
    # The last marker may be a mere quotation, inside a string of the answer that an earlier one opens.
    for _ in range(ENCLOSING_MARKERS_TRIED):
        if (earlier := text.rfind(MARKER, 0, earlier)) < 0:
            break
        if answer := _enclosing(text, earlier, last):
            return answer
    try:
        return _first_object(text, last, f"after the last {MARKER}")[0]
    except InvalidAnswerError:
        # Or it is quoted inside an answer that no marker opens.
        if answer := _enclosing(text, 0, last):
            return answer
        raise


def _enclosing(text: str, start: int, marker: int) -> Record | None:
    """The first object from `start` on, if the marker lies inside it."""
    if 0 <= text.find("{", start) < marker:
        with suppress(InvalidAnswerError):
            answer, end = _first_object(text, start, "")
            if end > marker:
                return answer
    return None


def _first_object(text: str, start: int, place: str) -> tuple[Record, int]:
    """The object that opens at the first brace from `start` on, and where it ends."""
    if (opening := text.find("{", start)) < 0:
        raise InvalidAnswerError("no_answer_found", f"There is no JSON object {place.rstrip(',')}.")
    try:
        return _decoder.raw_decode(text, opening)
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text) or error.msg.startswith("Unterminated string")
        fault = "is cut off" if cut_off else f"is not valid JSON at {text[error.pos : error.pos + 20]!r}"
    except RecursionError:
        fault = "is nested too deeply to read"
    except ValueError:
        fault = "holds a number too long to read"
    raise InvalidAnswerError("answer_not_json", f"The first object {place} {fault}.")
