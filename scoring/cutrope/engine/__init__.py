"""The simulator. `load` builds a world, `frame` gives the order of one frame, and each mechanic has a module.

Results match the reference's to the last bit, so the order of operations in every formula matters: keep the
brackets, run timers by repeated subtraction, and use `math` rather than numpy for angles.
"""
