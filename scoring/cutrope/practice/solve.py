"""A search for a three-star plan. It knows the level and the simulator, but not how the level was made.

It keeps the few plans that came nearest to the stars and the target, and varies them: it shifts a move in
time, or keeps a plan's beginning and improvises the rest.
"""

from bisect import insort
from random import Random

import numpy as np

from scoring.core.values import Record
from scoring.cutrope.engine.world import World
from scoring.cutrope.practice.plans import Move, Plan, Play, delayed, puffs, without

TRIALS = 500
FIRST_GUESSES = 30
KEPT = 8
PAUSES = range(8, 130)
RAIL_STOPS = 6
MOST_PUFFS = 4
FARTHEST = 400
"""A miss by more than this many pixels tells the search nothing."""
MISS_PENALTY = 80


def find_plan(layout: Record) -> Plan | None:
    random = Random(0)
    best: list[tuple[float, list[Move]]] = []
    for trial in range(TRIALS):
        if trial < FIRST_GUESSES:
            play = improvise(layout, [], random)
        else:
            play = _vary(layout, best[int(len(best) * random.random() ** 2)][1], random)
        if play.is_perfect:
            return _hurried(layout, _shortened(layout, play.made))
        shortfall = _shortfall(play)
        if all(shortfall != known for known, _ in best):
            insort(best, (shortfall, play.made))
            del best[KEPT:]
    return None


def improvise(layout: Record, opening: Plan, random: Random) -> Play:
    """After the opening, take any action that would do something, at random intervals."""
    play = Play(layout, opening)
    due = (opening[-1].frame if opening else 0) + random.choice(PAUSES)
    for world in play.frames():
        if world.frame >= due:
            actions = _useful_actions(world, random)
            if actions:
                play.pending.append(Move(world.frame, random.choice(actions)))
            due = world.frame + (random.choice(PAUSES) if actions else random.choice(PAUSES) // 2)
    return play


def _useful_actions(world: World, random: Random) -> list[str]:
    """Only what a player could do on screen: no gravity without a switch, no popping of empty bubbles."""
    held = {number: grab for number, grab in enumerate(world.grabs) if grab.rope and not grab.rope.is_cut}
    actions = [f"cut_rope {number}" for number in held]
    if len(held) > 1:
        actions.append("cut_rope {},{}".format(*sorted(random.sample(list(held), 2))))
    for number, grab in held.items():
        if rail := grab.rail:
            stop = rail.low + (rail.high - rail.low) * random.randint(0, RAIL_STOPS) / RAIL_STOPS
            actions.append(f"move_grab {number} {stop:.0f}")
    if any(piece.bubble for piece in world.pieces):
        actions.append("pop_bubble")
    if world.gravity_switch:
        actions.append("toggle_gravity")
    return actions + [puffs(number, random.randint(1, MOST_PUFFS)) for number in range(len(world.pumps))]


def _vary(layout: Record, plan: Plan, random: Random) -> Play:
    if not plan or random.random() < 0.45:
        return improvise(layout, plan[: random.randint(0, len(plan))], random)
    shift = random.choice((-1, 1)) * random.choice((1, 2, 3, 5, 8, 13, 21))
    return Play(layout, delayed(plan, random.randrange(len(plan)), shift)).finish()


def _shortfall(play: Play) -> float:
    world = play.world
    path = np.array([at for places in play.places for at in places.values()])
    missed = [star.at for star in world.stars if not star.collected]
    if world.eaten_in is None:
        missed.append(world.target.at)
    gaps = [float(np.sqrt(((path - goal) ** 2).sum(axis=1).min())) for goal in missed]
    return round(sum(MISS_PENALTY + min(gap, FARTHEST) for gap in gaps), 1)


def _shortened(layout: Record, plan: Plan) -> Plan:
    """Drop the moves that are not needed, and the pairs that undo each other."""
    for count in (2, 1):
        for index in reversed(range(len(plan) - count + 1)):
            if Play(layout, shorter := without(plan, index, count)).finish().is_perfect:
                plan = shorter
    return plan


def _hurried(layout: Record, plan: Plan) -> Plan:
    """Drop the waits that make no difference, so that fewer lines need a condition."""
    for index in range(len(plan)):
        wait = plan[index].frame - (plan[index - 1].frame if index else 0) - 1
        if Play(layout, sooner := delayed(plan, index, -wait)).finish().is_perfect:
            plan = sooner
    return plan
