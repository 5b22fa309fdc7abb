"""The frame of the prompts that we write for our own levels."""

from collections.abc import Iterable, Mapping

from scoring.core.extraction import MARKER
from scoring.core.values import Record

SYSTEM = (
    "You are solving a spatial reasoning puzzle. You get its rules, its facts and one or more pictures. "
    "Think for as long as you need, then commit to a single answer: you will not see its effect, and there "
    "is no second try. If you are unsure, give your best guess."
)


def compose_prompt(
    *, goal: str, rules: Iterable[str], pictures: str, facts: Mapping[str, str], answer_form: str
) -> Record:
    """A record's `prompt` field. `answer_form` is a one-line template of the answer's JSON."""
    sections = {
        "Goal": goal,
        "Rules": "\n".join(f"- {rule}" for rule in rules),
        "Pictures": pictures,
        "This level": "\n".join(f"- {label}: {value}" for label, value in facts.items()),
        "Your answer": f"End your reply with one line in this form:\n\n{MARKER} {answer_form}",
    }
    return {"system": SYSTEM, "user": "\n\n".join(f"## {title}\n{text}" for title, text in sections.items())}
