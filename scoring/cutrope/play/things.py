"""What players are told of the things in a level."""

from scoring.cutrope.engine.units import TIME_LIMIT
from scoring.cutrope.inventory import mechanics
from scoring.cutrope.level import CutropeLevel

# Both are keyed by the names of `inventory.mechanics`.
COMMON = {
    "rope": "A rope holds the candy to a peg until you swipe across it.",
    "automatic grab": "A peg in a dashed circle ties a rope to the candy, once, when the candy comes inside.",
    "bubble": "A bubble catches the candy and lifts it, until you tap the bubble.",
    "pump": "A green pump blows one puff of air for each tap, the way that it points.",
    "rail": "A peg on a grey rail can be dragged along it, and takes its rope with it.",
    "hat": "A candy that goes into a purple hat comes out of the other with the same letter, still moving.",
    "bouncer": "An amber bouncer throws the candy back off its side.",
    "gravity switch": "The round switch turns gravity over at each tap. Its arrow shows how things fall.",
    "split candy": "A candy in two halves joins up when they touch. The creature eats only a whole one.",
}
RARE = {
    "spike row": "Spikes break the candy.",
    "wheel": "A wheel cannot be turned by hand here. Its rope can be cut like any other.",
    "gun": "Tap a gun to shoot a rope at the candy. It fires once.",
    "suction cup": "Tap a suction cup to pull it off the wall.",
    "disc": "Tap a disc’s left or right rim to turn it, with all that is on it.",
    "ghost": "Tap a ghost to change it into its next form.",
    "steam pipe": "Steam lifts the candy. Tap the pipe to change how high it blows.",
    "lantern": "A lantern catches the candy, and a candy that it has caught can no longer win.",
    "mouse hole": "A mouse carries the candy from hole to hole. Tap the mouse to make it let go.",
    "light bulb": "In the dark, the creature wakes and stars count only in a bulb’s light.",
    "conveyor": "A running conveyor carries what lies on it. Dragging one does nothing.",
}
MOVING_STAR = "A moving star can only be collected at its dashed ring."

RULES = (
    f"Get the candy into the creature’s mouth within {TIME_LIMIT} seconds of starting. It is lost if it "
    "leaves by the top or the bottom.",
    "Any win passes. It scores a third for each star, and a third if it has none.",
    *COMMON.values(),
    "Anything on a dashed grey line travels along it.",
    MOVING_STAR,
)


def notes(level: CutropeLevel) -> list[str]:
    """A sentence for each kind of thing that the level holds."""
    if not (world := level.initial_world):
        return []
    told = [(COMMON | RARE)[name] for name in mechanics(world)]
    return [*told, MOVING_STAR] if any(star.path for star in world.stars) else told
