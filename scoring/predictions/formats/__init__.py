"""One reader a format, each told by the keys of a record."""

from scoring.log_formats import LOG_FORMATS
from scoring.predictions.files.document import NotPredictionsError
from scoring.predictions.formats import batches, inspect_ai, lm_eval, plain
from scoring.predictions.formats.bystanders import RUN_SUMMARY, is_named_summary, why_no_answers
from scoring.predictions.formats.record import Format, Item

TOOL_FORMATS = (  # the first that recognises a record reads it
    inspect_ai.INSPECT,
    batches.VERTEX,
    batches.ANTHROPIC,
    batches.OPENAI,
    batches.GEMINI,
    lm_eval.LM_EVAL,
    lm_eval.LMMS_EVAL,
    *LOG_FORMATS,
)


def format_of(item: Item) -> Format:
    """Raises `NotPredictionsError` for a record of a known kind that holds no answer."""
    if item.fields.keys() <= plain.OWN_KEYS:  # the usual case, which no tool's format could claim
        return plain.PLAIN
    if is_named_summary(item):
        raise NotPredictionsError(RUN_SUMMARY)
    for candidate in TOOL_FORMATS:
        if candidate.recognises(item):
            return candidate
    if reason := why_no_answers(item):
        raise NotPredictionsError(reason)
    return plain.VLMEVALKIT if plain.VLMEVALKIT.recognises(item) else plain.PLAIN
