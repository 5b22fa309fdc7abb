"""The files that the benchmarks' own harnesses write. Each family describes its own as `Format`s."""

from scoring.games import logs as games
from scoring.simverse import logs as simverse
from scoring.spatialworld.logs import formats as spatialworld

LOG_FORMATS = (*simverse.FORMATS, *games.FORMATS, *spatialworld.FORMATS)
"""The first that recognises a record reads it."""
