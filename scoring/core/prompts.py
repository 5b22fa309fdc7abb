"""The frame of the prompts that we write for our own levels."""

from collections.abc import Iterable, Mapping, Sequence

from scoring.core.benchmarks import PRACTICE
from scoring.core.extraction import MARKER
from scoring.core.values import Record

SYSTEM = (
    "You are solving a spatial reasoning puzzle. You get its rules, its facts and one or more pictures. "
    "Think for as long as you need, then commit to a single answer: you will not see its effect, and there "
    "is no second try. If you are unsure, give your best guess."
)
CLOSING = (
    f"Reason first if you wish. Make your last line {MARKER} and then your answer as one JSON object, with "
    "no code fence round it and nothing after it."
)


def compose_prompt(
    seed: str,
    *,
    goal: str,
    rules: Sequence[str],
    pictures: str,
    facts: Mapping[str, str],
    vocabulary: Sequence[str],
    constraints: Sequence[str],
    advice: str,
    answer_form: str,
) -> Record:
    """A record's `prompt` field, under SimVerse's nine headings, for a level that is made from `seed`.

    `rules` must be enough to solve the level; those that `vocabulary` repeats stand only there.
    `answer_form` is a one-line template of the answer's JSON.

    The practice edition's seed gives five shorter sections. A prompt is part of its level, so any change to
    those would start every site's practice boards afresh.
    """
    fields = _bullets(f"{label}: {value}" for label, value in facts.items())
    if seed == PRACTICE.slug:
        sections = {
            "Goal": goal,
            "Rules": _bullets(rules),
            "Pictures": pictures,
            "This level": fields,
            "Your answer": f"End your reply with one line in this form:\n\n{MARKER} {answer_form}",
        }
    else:
        sections = {
            "1. TASK": goal,
            "2. WORLD MODEL": _bullets(rule for rule in rules if rule not in vocabulary),
            "3. VISUAL LEGEND": pictures,
            "4. INPUT FIELDS": fields,
            "5. ACTION VOCABULARY": _bullets(vocabulary),
            "6. CONSTRAINTS": _bullets(constraints),
            "7. SOLVING ADVICE": advice,
            "8. OUTPUT SCHEMA": f"{MARKER} {answer_form}",
            "9. FINAL INSTRUCTION": CLOSING,
        }
    return {"system": SYSTEM, "user": "\n\n".join(f"## {title}\n{text}" for title, text in sections.items())}


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)
