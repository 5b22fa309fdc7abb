"""Sets of levels: the published benchmarks, the practice edition and generated editions."""
