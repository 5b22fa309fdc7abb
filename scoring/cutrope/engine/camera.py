"""The opening pan of a tall level. It stops the clock and, at first, locks the stars."""

from scoring.cutrope.engine.geometry import clamp, round_half_up
from scoring.cutrope.engine.units import DT, VIEW_HEIGHT

UNLOCKS_WITHIN = 75


class Pan:
    def __init__(self, world_height: float, candy_y: float) -> None:
        self._lowest = world_height - VIEW_HEIGHT
        self._y = 0 if candy_y > world_height / 2 else self._lowest
        self._speed = 10.0
        self._whole_way = abs(self._goal(candy_y) - self._y)
        self.locks_stars = True

    def advance(self, candy_y: float) -> bool:
        """Gives whether the pan is over."""
        goal = self._goal(candy_y)
        if way := goal - self._y:
            velocity = (way * (1 / abs(way))) * self._speed
            self._y = round_half_up(self._y + velocity * DT)
            if (velocity < 0) != (goal - self._y < 0):
                self._y = goal
        remaining = abs(goal - self._y)
        if remaining < UNLOCKS_WITHIN:
            self.locks_stars = False
        if remaining > self._whole_way / 2:
            self._speed = min(750, self._speed + DT * 600)
        else:
            self._speed = max(225, self._speed - DT * 300)
        return remaining < 1

    def _goal(self, candy_y: float) -> float:
        return clamp(candy_y - VIEW_HEIGHT / 2, 0, self._lowest)
