"""What SpatialWorld's own harness writes: its files, which account of an episode counts, and its faults."""
