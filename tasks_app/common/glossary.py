"""The site's own terms. A page marks one with `{% term %}`, and a tap or a click then says what it means."""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import slugify

EVIDENCE = {
    "replayed": "Our engine ran the answer exactly.",
    "state-checked": "The submitter ran the simulator and sent its final state, which we judged.",
    "reported": "The submitter sent a verdict. We checked its ids, syntax, step budget and ending.",
    "approximate": "Only actions were sent, and no simulator vouches for where they lead.",
}
MEANINGS = EVIDENCE | {
    "step efficiency": (
        "The benchmark’s reference steps divided by the steps taken, at most 1, averaged over the episodes "
        "that passed. 0.5 means twice as many steps as the reference."
    ),
    "steps": "The mean for an episode. An invalid action is a turn with no action that could be taken.",
    "cost a level": (
        "The mean for an answered level: its input and output tokens, as the run recorded them, in US "
        "dollars at the price that the entry’s owner states."
    ),
    "coverage": "The share of the levels that have an answer. The others count as failed.",
}


def term(name: str) -> SafeString:
    """A button that opens the term's meaning."""
    return format_html(
        '<button type="button" class="term" popovertarget="term-{}">{}</button>', slugify(name), name
    )


def meanings() -> SafeString:
    """What the buttons open. Every page holds them once, so that cached tables can use them too."""
    return format_html_join(
        "",
        '<p popover class="meaning panel" id="term-{}"><strong>{}</strong> {}</p>',
        ((slugify(name), name.capitalize(), meaning) for name, meaning in MEANINGS.items()),
    )


def evidence_meanings() -> SafeString:
    return format_html_join("", "<dt>{}</dt><dd>{}</dd>", EVIDENCE.items())
