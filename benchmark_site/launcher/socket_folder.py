"""The folder that holds the private cluster's socket. Its mode is the database's only guard."""

import contextlib
import shutil
import socket
import tempfile
from pathlib import Path

from benchmark_site.launcher.account import Account
from benchmark_site.launcher.folders import PRIVATE

PORT = 5432  # only names the socket file
# A socket's path may have about 100 bytes and the broker's client allows it no spaces, which rules out both
# the data folder and TMPDIR.
PARENT = "/tmp"


class SocketFolder:
    def __init__(self, link: Path) -> None:
        self._link = link

    @property
    def path(self) -> Path:
        return self._link.readlink() if self._link.is_symlink() else self._link

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe, contextlib.suppress(OSError):
            probe.connect(str(self.path / f".s.PGSQL.{PORT}"))
            return True
        return False

    def create(self, account: Account) -> None:
        """Keep the earlier path if it is still free, since running processes will reconnect to it."""
        earlier = self.path if self._link.is_symlink() else None
        self.remove()
        if earlier and _make_if_free(earlier):
            self._link.symlink_to(earlier)
        else:
            self._link.symlink_to(tempfile.mkdtemp(prefix="arena-", dir=PARENT))
        account.take(self.path)

    def remove(self) -> None:
        if not self.answers():  # A copy of a running site's data folder links to the original's socket.
            shutil.rmtree(self.path, ignore_errors=True)
        self._link.unlink(missing_ok=True)


def _make_if_free(folder: Path) -> bool:
    try:
        folder.mkdir(PRIVATE)
    except FileExistsError:
        return False
    return True
