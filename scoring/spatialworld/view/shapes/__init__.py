"""The library of shapes. `catalogue.shape_of` finds the one for a kind of object."""
