"""The order of one frame. Commands come after all of this.

Ropes are relaxed before the candy moves, so commands see it one step of free flight past where its ropes
hold it. The tests for empty lists only save time.
"""

from scoring.cutrope.engine import (
    bouncers,
    bubbles,
    bulbs,
    conveyors,
    ghosts,
    grabs,
    halves,
    hats,
    lanterns,
    mice,
    outcome,
    spikes,
    stars,
    steam,
    timers,
)
from scoring.cutrope.engine.units import DT
from scoring.cutrope.engine.world import World


def advance(world: World) -> None:
    world.frame += 1
    _run_the_scenery(world)
    grabs.update_grabs(world)
    _move_the_candy(world)
    _collect(world)
    if world.mouse.holes or world.hats or world.pipes or world.lanterns.all:
        _handle_the_candy(world)
    if world.spikes and spikes.update_spikes(world):
        return
    if world.bouncers:
        bouncers.update_bouncers(world)
    if world.bubbles:
        bubbles.lift(world)
    outcome.check(world)


def wait(world: World) -> None:
    """A frame in which only the report draws nearer: all that matters once no candy is left in play."""
    world.frame += 1
    timers.tick(world.timers)


def _run_the_scenery(world: World) -> None:
    if world.timers:
        timers.tick(world.timers)
    if world.bulbs:
        bulbs.update_bulbs(world)
    if world.night:
        bulbs.update_night(world)
    if world.belts:
        conveyors.update_belts(world)
    if not world.pan:
        world.clock += DT
    elif world.pan.advance(world.followed_y):
        world.pan = None


def _move_the_candy(world: World) -> None:
    if world.split:
        halves.move_halves(world)
    elif world.pieces:
        world.space.integrate(world.candy)
        if world.lanterns.taken:
            lanterns.glide_spot(world)
        else:
            world.candy.mark_spot()


def _collect(world: World) -> None:
    if not (world.pan and world.pan.locks_stars):
        stars.collect_stars(world)
    if world.bubbles:
        bubbles.capture(world)
    if world.ghosts:
        ghosts.update_ghosts(world)


def _handle_the_candy(world: World) -> None:
    if world.mouse.holes:
        mice.update_mouse(world)
    if world.hats:
        hats.update_hats(world)
    if world.pipes:
        steam.update_pipes(world)
    if world.lanterns.all:
        lanterns.update_lanterns(world)
