"""The actions. Each reader takes the words after the action's name and gives what to do.

An action whose object is missing or unsuitable does nothing. Most ignore any words left over.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any

from scoring.core.values import quoted
from scoring.cutrope.engine import bubbles, discs, ghosts, grabs, lanterns, pumps, steam
from scoring.cutrope.engine.discs import Disc
from scoring.cutrope.engine.grabs import Grab
from scoring.cutrope.engine.world import World
from scoring.cutrope.script.controls import Controls
from scoring.cutrope.script.words import BadLineError, leading_real, numbered, object_number

Action = Callable[[Controls], object]
Reader = Callable[[Sequence[str]], Action]

LARGEST_TURN = 1e300
"""Degrees. Even a script full of such turns keeps every angle finite."""

WHEEL_DIRECTIONS = {
    **dict.fromkeys(("extend", "lengthen", "loosen", "unwind"), 1),
    **dict.fromkeys(("shorten", "tighten", "retract", "rewind"), -1),
}
DISC_DIRECTIONS = {
    **dict.fromkeys(("cw", "clockwise"), 1),
    **dict.fromkeys(("ccw", "counterclockwise", "counter_clockwise", "anticlockwise", "anti_clockwise"), -1),
}


def read_action(name: str, words: Sequence[str]) -> Action:
    if name not in READERS:
        raise BadLineError(f"{quoted(name)} is not an action")
    return READERS[name](words)


def _on(things: str, words: Sequence[str], act: Callable[[Controls, Any], object]) -> Action:
    """An action on the object that the first word numbers, in the world's list of that name."""
    if not words:
        raise BadLineError("the action needs an object’s number")
    number, list_of = object_number(words[0]), attrgetter(things)

    def action(controls: Controls) -> None:
        if thing := numbered(list_of(controls.world), number):
            act(controls, thing)

    return action


def _tap(things: str, act: Callable[[World, Any], object]) -> Reader:
    return lambda words: _on(things, words, lambda controls, thing: act(controls.world, thing))


def _plain(act: Callable[[World], object]) -> Reader:
    return lambda words: lambda controls: act(controls.world)


def _cut_rope(words: Sequence[str]) -> Action:
    digits = [part for word in words for part in word.split(",") if part]
    if not digits or not all(part.isascii() and part.isdigit() for part in digits):
        raise BadLineError("cut_rope takes rope numbers, such as 0 or 0,2, and nothing more")
    numbers = list(map(object_number, digits))

    def action(controls: Controls) -> None:
        for number in numbers:
            grab = numbered(controls.world.grabs, number)
            if grab and grabs.cut_rope(controls.world, grab):
                controls.ropes_cut.add(number)

    return action


def _pop_bubble(words: Sequence[str]) -> Action:
    if words and object_number(words[0]) >= 0:
        return _tap("bubbles", bubbles.pop_named)(words)
    return lambda controls: bubbles.pop_first(controls.world)


def _move_grab(words: Sequence[str]) -> Action:
    values = list(map(leading_real, words[1:3]))
    if not values:
        raise BadLineError("move_grab takes a grab’s number and a position")
    return _on("grabs", words, lambda _, grab: grabs.slide(grab, values[0], values[-1]))


def _drag_conveyor(words: Sequence[str]) -> Action:
    if len(words) < 2:
        raise BadLineError("drag_conveyor takes a belt’s number and a distance")
    leading_real(words[1])  # it must be a number, although it moves nothing
    return _on("belts", words, lambda _, belt: belt.drag())


def _rotate_wheel(words: Sequence[str]) -> Action:
    if len(words) != 2:
        raise BadLineError("rotate_wheel takes a grab’s number and 'extend' or 'shorten', and nothing more")
    direction = _direction(words[1], WHEEL_DIRECTIONS)

    def start(controls: Controls, grab: Grab) -> None:
        if grab.is_wheel and grab.rope:
            controls.spinning_wheels[grab] = direction

    return _on("grabs", words, start)


def _rotate_circle(words: Sequence[str]) -> Action:
    if len(words) not in (2, 3):
        raise BadLineError("rotate_circle takes a disc’s number, 'cw' or 'ccw', and perhaps degrees")
    direction = _direction(words[1], DISC_DIRECTIONS)

    def start(controls: Controls, disc: Disc) -> None:
        controls.spinning_discs[disc] = direction

    if len(words) == 2:
        return _on("discs", words, start)
    if abs(degrees := direction * leading_real(words[2])) > LARGEST_TURN:
        raise BadLineError(f"a turn of {quoted(words[2])} degrees is too large")
    return _on("discs", words, lambda controls, disc: discs.turn(controls.world, disc, degrees))


def _stop_wheel(words: Sequence[str]) -> Action:
    return _on("grabs", words, lambda controls, grab: controls.spinning_wheels.pop(grab, None))


def _stop_circle(words: Sequence[str]) -> Action:
    return _on("discs", words, lambda controls, disc: controls.spinning_discs.pop(disc, None))


def _direction(word: str, directions: Mapping[str, int]) -> int:
    if word.lower() not in directions:
        raise BadLineError(f"{quoted(word)} is not a direction")
    return directions[word.lower()]


READERS: dict[str, Reader] = {
    "cut_rope": _cut_rope,
    "pop_bubble": _pop_bubble,
    "pop_bubble_left": _plain(lambda world: bubbles.pop_side(world, world.left, world.right)),
    "pop_bubble_right": _plain(lambda world: bubbles.pop_side(world, world.right, world.left)),
    "pop_lightbulb_bubble": _tap("bulbs", bubbles.burst),
    "activate_pump": _tap("pumps", pumps.puff),
    "move_grab": _move_grab,
    "toggle_gravity": _plain(World.toggle_gravity),
    "kick_rope": _tap("grabs", grabs.kick),
    "fire_gun": _tap("grabs", grabs.fire_gun),
    "rotate_wheel": _rotate_wheel,
    "stop_rotate_wheel": _stop_wheel,
    "rotate_circle": _rotate_circle,
    "stop_rotate_circle": _stop_circle,
    "tap_ghost": _tap("ghosts", ghosts.tap),
    "toggle_steam_tube": _tap("pipes", steam.toggle),
    "release_lantern": _tap("lanterns.all", lanterns.release),
    "tap_mouse": _plain(lambda world: world.mouse.drop()),
    "drag_conveyor": _drag_conveyor,
}
