"""How much one upload may hold. Every limit lies well above real use."""

MAX_UNPACKED_BYTES = 2_500_000_000
MAX_ARCHIVE_DEPTH = 8
MAX_NESTING = 100
MAX_ROWS = 250_000
MAX_REPEATS = 100
MAX_PROBLEMS = 5_000
