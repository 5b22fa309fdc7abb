"""What a level holds, in words."""

from scoring.core.values import counted, listed
from scoring.cutrope.engine.world import World


def mechanics(world: World) -> dict[str, int]:
    """How many there are of each thing that the level uses, from the most ordinary to the least."""
    grabs = world.grabs
    counts = {
        "rope": len(world.ropes),
        "automatic grab": sum(grab.reach is not None for grab in grabs),
        "bubble": len(world.bubbles),
        "pump": len(world.pumps),
        "rail": sum(grab.rail is not None for grab in grabs),
        "hat": len(world.hats),
        "bouncer": len(world.bouncers),
        "gravity switch": int(world.gravity_switch is not None),
        "split candy": int(world.split),
        "spike row": len(world.spikes),
        "wheel": sum(grab.is_wheel for grab in grabs),
        "gun": sum(grab.is_gun for grab in grabs),
        "suction cup": sum(grab.is_cup for grab in grabs),
        "disc": len(world.discs),
        "ghost": len(world.ghosts),
        "steam pipe": len(world.pipes),
        "lantern": len(world.lanterns.all),
        "mouse hole": len(world.mouse.holes),
        "light bulb": len(world.bulbs),
        "conveyor": len(world.belts),
    }
    return {name: count for name, count in counts.items() if count}


def main_mechanic(world: World) -> str:
    return next(reversed(mechanics(world)), "none")


def contents(world: World) -> str:
    things = [
        name if name == "split candy" else counted(count, name) for name, count in mechanics(world).items()
    ]
    return listed(things or ["the candy alone"])
