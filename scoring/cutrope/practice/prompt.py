"""The prompt of a level of ours. It teaches the language, and each mechanic that the level uses."""

from scoring.core.prompts import compose_prompt
from scoring.core.values import Record
from scoring.cutrope import inventory
from scoring.cutrope.engine.geometry import Point
from scoring.cutrope.engine.grabs import Grab
from scoring.cutrope.engine.ropes import SEGMENT
from scoring.cutrope.engine.world import World
from scoring.cutrope.rules import RULES

BASICS = (
    "Positions are pixels: x runs right and y runs down. There are 60 frames a second. Gravity is about "
    "860 px/s², with no air resistance. There are no walls, and the candy is lost below y = 1380 or above "
    "y = -300.",
    "The candy collects a star when it comes within about 70 px of it on both axes. It reaches the target "
    "when it comes within about 80 px of the mouth in x and 40 px in y, from any side.",
)
LANGUAGE = (
    "A line is `ACTION` or `ACTION when CONDITION`. Only the first unfinished line is looked at, and at most "
    "one finishes in a frame. One line that cannot be read makes the whole script invalid.",
    "Conditions: `candy_x > N`, `candy_x < N` and the same for `candy_y`; `candy_velocity_y > N` or `< N`; "
    "`candy_near X,Y,RADIUS`, which may end with `times N` (the Nth entry) or `for SECONDS`; "
    "`candy_still for SECONDS`; `rope_cut N`. Join them with `and`, `or` and round brackets. There is no "
    "`=`, `>=` or `not`, and numbers are plain, like 0.5.",
    "To wait for a time, use `grab_near 0,960,540,9999 for SECONDS`, which counts from the line before.",
)

LESSONS = {
    "rope": (
        "`cut_rope N` cuts the rope of grab RN, and `cut_rope 0,2` cuts several at once. A rope stretches a "
        "little, and lets go three frames after it is cut."
    ),
    "automatic grab": (
        "A grab in a dashed circle has no rope until the candy enters the circle. It then ties the candy, "
        "once only. Cutting it before that does nothing."
    ),
    "bubble": (
        "A bubble captures a candy that comes within 64 px on both axes, slows it and then lifts it. "
        "`pop_bubble` pops it. The condition `candy_in_bubble` holds while the candy is inside."
    ),
    "pump": (
        "`activate_pump N` puffs once, and `activate_pump N times K every SECONDS` several times. A puff "
        "reaches 475 px ahead and 225 px to each side. It adds 950 px/s close up, falling evenly to "
        "nothing."
    ),
    "rail": "`move_grab N X` moves a grab along its rail, to x = X, in one jump. Its rope jerks the candy.",
    "hat": (
        "A candy that enters a hat’s opening comes out of the other hat with the same letter, the way that "
        "hat faces and at 0.9 of its speed. Its ropes are cut. Halves pass through hats untouched."
    ),
    "bouncer": (
        "A bouncer throws the candy off at right angles to its face, with two thirds of the speed that it "
        "came with and at least 510 px/s. The candy keeps its motion along the face."
    ),
    "gravity switch": "`toggle_gravity` reverses gravity, as often as you like.",
    "split candy": (
        "The candy is in two halves, which join when they touch and keep their ropes. Halves collect stars, "
        "but only the whole candy can win. Before they join, `candy_` conditions are false: use "
        "`left_candy_x`, `right_candy_near` and so on."
    ),
}

STILLS = (
    "The level at its start, then after one, two and three seconds with no commands, on a grid of pixel "
    "positions. The candy is pink, and a thin pink line shows its last second of travel. The target is the "
    "blue creature. Black tags number the grabs (R), bubbles (B), pumps (P), hats (H) and bouncers (BN)."
)
"""What a record says of its pictures, which are those that an exported edition holds."""
CLIP = (
    "A three-second clip of the level with no commands, or frames of it in order. It begins a second after "
    "the start, and has a grid of pixel positions. The candy is pink, and the target is the "
    "blue creature. Black tags number the grabs (R), bubbles (B), pumps (P), hats (H) and bouncers (BN)."
)
HEADINGS = ("up", "up and right", "right", "down and right", "down", "down and left", "left", "up and left")


def write_prompt(seed: str, world: World) -> Record:
    lessons = [LESSONS[name] for name in inventory.mechanics(world)]
    return compose_prompt(
        seed,
        goal="Write a script that takes the candy through all three stars and into the target’s mouth.",
        rules=[*RULES, *BASICS, *LANGUAGE, *lessons],
        pictures=STILLS,
        facts=_facts(world),
        vocabulary=[*LANGUAGE, *(lesson for lesson in lessons if "`" in lesson)],
        constraints=[
            "`commands` is one string, with a line break between its lines.",
            "Use only the actions above, on the objects that this level has.",
        ],
        advice="Plan the candy’s path through the stars first. Then tie each command to a place on that "
        "path, since a condition on position forgives more than a wait does.",
        answer_form='{"commands": "<first line>\\n<second line>"}',
    )


def _facts(world: World) -> dict[str, str]:
    left, mouth_y, right, _ = world.target.box
    names = ("Left half", "Right half") if world.split else ("Candy",)
    facts = {name: _place(piece.at) for name, piece in zip(names, world.pieces, strict=True)}
    facts["Target’s mouth"] = _place(((left + right) / 2, mouth_y))
    facts["Stars"] = ", ".join(_place(star.at) for star in world.stars)
    for number, grab in enumerate(world.grabs):
        facts[f"Grab R{number}"] = _describe_grab(world, grab)
    for number, bubble in enumerate(world.bubbles):
        facts[f"Bubble B{number}"] = _place(bubble.at)
    for number, pump in enumerate(world.pumps):
        facts[f"Pump P{number}"] = f"{_place(pump.at)}, blowing {_heading(pump.angle)}"
    for number, hat in enumerate(world.hats):
        facts[f"Hat H{number}"] = f"{_place(hat.at)}, facing {_heading(hat.angle)}"
    for number, bouncer in enumerate(world.bouncers):
        tilt = f"{abs(bouncer.angle):g}° {'clockwise' if bouncer.angle > 0 else 'anticlockwise'}"
        facts[f"Bouncer BN{number}"] = f"{_place(bouncer.at)}, {bouncer.shape[0]:.0f} px long, tilted {tilt}"
    return facts


def _describe_grab(world: World, grab: Grab) -> str:
    parts = [_place(grab.at)]
    if rope := grab.rope:
        load = "left half" if rope.load is world.left else "right half" if world.split else "candy"
        parts.append(f"with a rope of {rope.rest_length:.0f} px to the {load}")
    if grab.reach is not None:
        parts.append(f"catching within {grab.reach:.0f} px with a rope of {grab.reach + SEGMENT:.0f} px")
    if rail := grab.rail:
        parts.append(f"on a rail from x = {rail.low:.0f} to {rail.high:.0f}")
    return ", ".join(parts)


def _place(at: Point) -> str:
    return "({:.0f}, {:.0f})".format(*at)


def _heading(angle: float) -> str:
    return HEADINGS[round(angle / 45) % len(HEADINGS)]
