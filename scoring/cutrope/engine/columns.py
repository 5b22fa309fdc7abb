"""The layout of the two tables that Python shares with the compiled kernels.

Numba's cache watches only `kernels.py`, so touch that file after a change here.
"""

MASS_COLUMNS = 11
X, Y, LAST_X, LAST_Y, SHIFT_X, SHIFT_Y, SPEED_X, SPEED_Y, LIGHTNESS, PINNED, WEIGHTLESS = range(MASS_COLUMNS)

LINK_COLUMNS = 4
OWNER, OTHER, LENGTH, SLACK = range(LINK_COLUMNS)
