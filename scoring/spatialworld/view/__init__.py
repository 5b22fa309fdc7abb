"""First-person pictures of the world models."""

from scoring.spatialworld.view.frame import Frame, Rectangle, Region
from scoring.spatialworld.view.indoors import indoor_view
from scoring.spatialworld.view.outdoors import outdoor_view
from scoring.spatialworld.view.render import render, warm_up
from scoring.spatialworld.world.base import World
from scoring.spatialworld.world.city import CityWorld
from scoring.spatialworld.world.home import HomeWorld

__all__ = ["Frame", "Rectangle", "Region", "first_person", "warm_up"]


def first_person(world: World, goal_picture: bytes | None = None, *, labels: bool = True) -> Frame:
    """What the world's current agent sees. Outdoors, the task's picture of the goal is set into a corner."""
    if isinstance(world, HomeWorld):
        return render(indoor_view(world), labels=labels)
    if isinstance(world, CityWorld):
        return render(outdoor_view(world, goal_picture), labels=labels)
    raise TypeError(f"there is no first-person view of a {type(world).__name__}")
