"""The system account that PostgreSQL runs as: ours, unless we are root, which PostgreSQL refuses."""

import contextlib
import os
import pwd
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from benchmark_site.launcher import LaunchError

UNPRIVILEGED_ACCOUNTS = ("postgres", "nobody")
# Where root keeps what that account cannot reach below a private home folder.
SYSTEM_FOLDER = Path("/var/lib/spatial-arena")


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_new_cluster(cls) -> Self:
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        for name in UNPRIVILEGED_ACCOUNTS:
            with contextlib.suppress(KeyError):
                entry = pwd.getpwnam(name)
                return cls(entry.pw_uid, entry.pw_gid)
        raise LaunchError("PostgreSQL cannot run as root, and there is no account named postgres or nobody.")

    @classmethod
    def owning(cls, path: Path) -> Self:
        status = path.stat()
        return cls(status.st_uid, status.st_gid)

    @property
    def is_borrowed(self) -> bool:
        return self.uid != os.geteuid()

    @property
    def process_options(self) -> dict[str, Any]:
        """What `subprocess` needs to run a program as this account."""
        identity = {"user": self.uid, "group": self.gid, "extra_groups": []} if self.is_borrowed else {}
        # The user's PGPORT, PGDATA and locale are meant for other servers.
        return {"cwd": "/", "env": {"PATH": os.defpath, "LC_ALL": "C"}, **identity}

    def can_reach(self, path: Path) -> bool:
        return subprocess.run(["test", "-x", path], check=False, **self.process_options).returncode == 0

    def take(self, path: Path) -> None:
        if self.is_borrowed:
            os.chown(path, self.uid, self.gid)
