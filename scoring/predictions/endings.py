"""How a reply ended, by one rule for every provider and tool."""

import re

from scoring.core.extraction import MARKER
from scoring.core.values import Record
from scoring.core.verdict import ReplyState
from scoring.predictions.records import as_flag, count, dig, text
from scoring.predictions.shelf import whole

ENDING_NAMES = ("finish_reason", "finish_reasons", "done_reason", "completion_reason", "stop_reason")

_FAILED = re.compile(r"(?i)error(ed)?|failed|cancell?ed|expired|timeout")
_OUTAGE = re.compile(r"(?i)rate.?limit|timed?.?out|connect|overload|quota|unavailable|api|\b(429|5\d\d)\b")
_ENDINGS = {
    ReplyState.COMPLETE: r"(stop|stop_sequence|end_turn|end|eos|eos_token|completed?|finish(ed)?|none|)$",
    ReplyState.TRUNCATED: r"length|max_(output_|new_)?tokens|model_(length|context)|token_limit|incomplete",
    ReplyState.REFUSED: (
        r"content_filter|refusal|(image_)?safety|recitation|blocklist|prohibited|spii|model_armor|guardrail"
    ),
}
_FAILURE_TEXT = re.compile(
    r"\[LMMS_EVAL_(REQUEST_FAILED|BUDGET_EXCEEDED)|Failed to obtain answer|Error code: \d|Traceback \(most"
    r"|[\w.]+(Error|Exception)([:(]|$)|(?i:[\W_]*((api|request)[ _])?(error|exception)([:\]>]|[\W_]*$))"
)


def state_of(ending: str) -> ReplyState:
    """Only a known normal ending, or none, is complete. An unknown one is a failed request."""
    word = ending.strip().lower().removeprefix("finishreason.")
    return next((state for state, known in _ENDINGS.items() if re.match(known, word)), ReplyState.ERROR)


def replied(reply: str, ending: str = "", *, failed: object = False, refused: object = False) -> Record:
    """A row's reply and state. A failure keeps its text only if that has an answer: it may be private."""
    words = whole(reply)
    has_marker = MARKER in words
    state = state_of("" if has_marker and ending == "unknown" else ending)  # some tools' word for none
    if failed or state is ReplyState.ERROR or (not has_marker and _FAILURE_TEXT.match(reply)):
        return {"reply": reply if has_marker else "", "state": ReplyState.ERROR}
    if refused or reply.startswith("[SAFETY_BLOCKED"):
        state = ReplyState.REFUSED
    elif state is ReplyState.COMPLETE and words.rfind("<think>") > words.rfind("</think>"):
        state = ReplyState.TRUNCATED
    return {"reply": reply, "state": state}


def ending_in(facts: Record) -> str:
    """The word for how a reply ended, among what a record says of it."""
    if facts.get("status") == "incomplete":
        return "content_filter" if facts.get("reason") == "content_filter" else "length"
    ending = next(filter(None, map(facts.get, ENDING_NAMES)), "")
    return text(dig(ending, "type") or ending)


def has_failed(facts: Record, reply: str) -> bool:
    """Whether a record says that its request failed. Scripts also call a reply with no answer an error."""
    error = as_flag(
        next(filter(None, map(facts.get, ("error", "exception", "error_message", "is_error"))), "")
    )
    is_outage = (
        isinstance(error, dict) or _OUTAGE.search(text(error)) or (count(facts.get("status_code")) or 0) > 299
    )
    has_sign = error or any(_FAILED.fullmatch(text(facts.get(name))) for name in ("status", "type"))
    is_failure = is_outage or (has_sign and (" " not in reply or reply in text(error)))
    return bool(is_failure) and "{" not in whole(reply)
