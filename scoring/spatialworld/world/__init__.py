"""Light world models: bodies that move among boxes and lanes, and end in a state that the goals can judge.

Every world uses THOR's frame. Lengths are in metres and y is up; a point in plan is (x, z). Yaw is in degrees
from +z towards +x, which is a turn to the right, and pitch is positive downwards.
"""
