"""First-person pictures of the world models.

Positions and boxes come from the scene; every shape and colour is ours. To add a type of object, give it a
line in `shapes/catalogue.py`, whose parts are in fractions of the object's box. Any other is a banded box.

- A shut container's contents are left out. A small object in reach shows faintly through what hides it.
- Of each type in reach, only the one that an action would take is labelled: first what can be handled, then
  what is nearest the middle. Letters are 1/32 of the picture's width, so that a phone can show them.
- AI2-THOR's walls are not public, so a rectangle stands round the scene. Floor that is blocked is grey.
- Where a scene does not say which way furniture faces, it faces the most floor.
- Outdoors the goal is marked: by a pin or an arrow in a town, and by a mast over a 5 m grid for a drone.
"""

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
