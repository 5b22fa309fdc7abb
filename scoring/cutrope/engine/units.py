"""Space and time. World units are the pixels of a 1920 × 1080 view, and y runs down."""

VIEW_WIDTH = 1920
VIEW_HEIGHT = 1080
LEVEL_SCALE = 2.25
"""World pixels to one unit of a level file."""

FRAME_RATE = 60
DT = 1 / FRAME_RATE
TIME_LIMIT = 30
FRAME_LIMIT = TIME_LIMIT * FRAME_RATE


def run_down(timer: float, seconds: float) -> float:
    return timer - seconds if timer > seconds else 0.0
