"""Actions in plain words, for the log that people read."""

from scoring.spatialworld.actions import Action
from scoring.spatialworld.aliases import spoken

# By each platform's own name for an action. The braces take its objects in turn.
_PHRASES = {
    name: phrase
    for names, phrase in {
        "PickupObject Grab": "Pick up the {}",
        "PutObject PutHeld": "Put it on or in the {}",
        "PutBack": "Put the {} on the {}",
        "PutIn": "Put the {} in the {}",
        "DropHandObject": "Drop it",
        "ToggleObjectOn SwitchOn": "Switch on the {}",
        "ToggleObjectOff SwitchOff": "Switch off the {}",
        "DirtyObject": "Make the {} dirty",
        "FillObjectWithLiquid": "Fill the {}",
        "EmptyLiquidFromObject": "Empty the {}",
        "DirectionalPush": "Push the {}",
        "ThrowObject": "Throw it",
        "Sit": "Sit on the {}",
        "MoveAhead WalkForward FollowLane GoStraight TeleportForward": "Forward",
        "MoveBack WalkBackward": "Backward",
        "MoveLeft": "Left",
        "MoveRight": "Right",
        "RotateLeft": "Turn left",
        "RotateRight": "Turn right",
    }.items()
    for name in names.split()
}


def in_words(action: Action) -> str:
    """Such as "Fill the mug with coffee" or "Forward 0.75 m"."""
    verb = spoken(action.name.removesuffix("Object")).capitalize()
    phrase = _PHRASES.get(action.name) or (f"{verb} the {{}}" if action.objects else verb)
    parts = (
        phrase.format(*map(spoken, action.objects)),
        action.liquid and f"with {action.liquid}",
        action.metres and f"{action.metres:g} m",
        action.degrees and f"{action.degrees:g}°",
    )
    return " ".join(part for part in parts if part)
