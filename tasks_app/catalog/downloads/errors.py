"""How a download fails."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CARRY_ON = "run the command again to carry on"


class DownloadError(Exception):
    """A download cannot go on. The message is one sentence: the cause and the way out."""


class StaleListingError(DownloadError):
    """A file that the listing names is not there, so the listing must not be used again."""


@contextmanager
def explaining_disk_faults(cache: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in {errno.ENOSPC, errno.EDQUOT}:
            raise DownloadError(
                f"The disk that holds {cache} is full; free some space, then {CARRY_ON}."
            ) from error
        raise DownloadError(
            f"{error.filename or cache} cannot be written ({error.strerror or error}); "
            "mend that, or set ARENA_DATA_DIR to another folder."
        ) from error
