"""Our instructions for a model that plays an episode, and its budget in words for people."""

import re

from scoring.core.episode import Prompt
from scoring.spatialworld.actions.syntax import CLOSING_TAG, OPENING_TAG
from scoring.spatialworld.episode import Crew
from scoring.spatialworld.play.controls import Controls

_END_OF_REASONING = re.compile("</think(?:ing)?>", re.IGNORECASE)
_REASONING = re.compile(rf"<think(?:ing)?>.*?(?:{_END_OF_REASONING.pattern}|\Z)", re.IGNORECASE | re.DOTALL)

_BUDGETS = {
    Crew.SOLO: "You have {} steps, and the ending takes one of them.",
    Crew.SHARED_BUDGET: (
        "You drive two agents, which share {} steps. Either may end the task. To change to the other and its "
        "camera, begin an action with its number, as in Agent 2: Rotate(left)."
    ),
    Crew.OWN_BUDGETS: "You drive two agents, in turn, with {} steps each. Move(forward, 0) waits.",
}
BUDGETS_FOR_PEOPLE = {
    Crew.SOLO: "You have {} steps, and Done takes one of them.",
    Crew.SHARED_BUDGET: "You are two agents, who share {} steps. Switching is free. Either may end it.",
    Crew.OWN_BUDGETS: "You are two agents, who take turns with {} steps each. Wait passes a turn.",
}


def compose(controls: Controls, instruction: str, *, budget: int, crew: Crew, reach: float) -> Prompt:
    actions = [
        *(line.format(reach=reach) for line in controls.manual),
        "EndTask(DONE) says that the task is complete, and only then is it judged. EndTask(FAIL) gives up.",
    ]
    system = [
        f"You are {controls.role}. Each turn you get a schematic picture from your own camera and the "
        "outcome of your last action, and you choose one action. An action that fails still costs a step.",
        "\n".join(f"- {line}" for line in actions),
        "Think as much as you need, then end your reply with exactly one action between tags:",
        f"{OPENING_TAG}Move(forward, large){CLOSING_TAG}",
    ]
    return Prompt("\n\n".join(system), f"Your task: {instruction}\n\n{_BUDGETS[crew].format(budget)}")


def action_in(reply: str) -> str:
    """The text between the last pair of tags outside the reasoning. Without tags, all that is outside it."""
    said = _END_OF_REASONING.split(_REASONING.sub("", reply))[-1]  # some servers leave out the opening tag
    before, closed, _ = said.rpartition(CLOSING_TAG)
    _, opened, action = before.rpartition(OPENING_TAG)
    return (action if opened and closed else said).strip()
