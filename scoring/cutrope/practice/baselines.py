"""The built-in strategies. The first two never run the simulator."""

from random import Random

from scoring.core.values import Record
from scoring.cutrope.engine.units import FRAME_RATE
from scoring.cutrope.engine.world import World
from scoring.cutrope.practice.generate import stored_levels
from scoring.cutrope.practice.phrasing import timer, write_script
from scoring.cutrope.practice.plans import puffs
from scoring.cutrope.practice.solve import MOST_PUFFS, find_plan

PATIENCE = 2 * FRAME_RATE
"""The longest that a baseline holds on to a rope, or pauses."""
CLEARANCE = 100
"""Pixels beyond which the candy is clearly above or below the target."""


def random_script(world: World, random: Random) -> str:
    actions = [f"cut_rope {number}" for number in range(len(world.grabs))]
    actions += [
        f"move_grab {number} {random.uniform(grab.rail.low, grab.rail.high):.0f}"
        for number, grab in enumerate(world.grabs)
        if grab.rail
    ]
    actions += [puffs(number, random.randint(1, MOST_PUFFS)) for number in range(len(world.pumps))]
    actions += ["pop_bubble"] * len(world.bubbles) + ["toggle_gravity"] * bool(world.gravity_switch)
    random.shuffle(actions)
    return "\n".join(f"{action} when {timer(random.randint(1, PATIENCE))}" for action in actions)


def aimed_script(world: World) -> str:
    """Swing from the rope nearest the target, and from each automatic grab, and let go on the way there."""
    target_x, target_y = world.target.at
    roped = [number for number, grab in enumerate(world.grabs) if grab.rope]
    nearest_last = sorted(roped, key=lambda number: -abs(world.grabs[number].at[0] - target_x))
    lines = [f"cut_rope {number}" for number in nearest_last[:-1]] + [puffs(0, 1)] * bool(world.pumps)
    for number, grab in enumerate(world.grabs):
        if grab.rail:
            lines.append(f"move_grab {number} {target_x}")
        if number in nearest_last[-1:] or not grab.rope:
            release = grab.at[0] + (target_x - grab.at[0]) / 3
            passed = f"candy_x {'>' if target_x > release else '<'} {release:.0f}"
            lines.append(f"cut_rope {number} when {passed} or {timer(PATIENCE)}")
    lines += [f"pop_bubble when candy_in_bubble and candy_y < {target_y - CLEARANCE}"] * len(world.bubbles)
    if world.gravity_switch:
        lines.append(f"toggle_gravity when candy_y > {target_y + CLEARANCE}")
    return "\n".join(lines)


def solved_script(layout: Record) -> str:
    """The solver is deterministic, so for a stored level its answer is read back rather than sought again."""
    for stored in stored_levels():
        if stored["layout"] == layout:
            return str(stored["script"])
    plan = find_plan(layout)
    return write_script(layout, plan) if plan else "# The search found nothing."
