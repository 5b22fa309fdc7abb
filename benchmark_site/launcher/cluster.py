"""A private PostgreSQL cluster, shared by whichever commands are running and stopped by the last to leave.

It has no TCP port: its socket is in a folder that only its own account can enter.
"""

import contextlib
import fcntl
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.account import SYSTEM_FOLDER, Account
from benchmark_site.launcher.binaries import find_binaries
from benchmark_site.launcher.console import say
from benchmark_site.launcher.folders import PASSABLE, make_passable, prepare_data_dir
from benchmark_site.launcher.locks import locked, open_lock, try_lock
from benchmark_site.launcher.processes import PidFile, wait_until
from benchmark_site.launcher.signals import uninterrupted
from benchmark_site.launcher.socket_folder import PORT, SocketFolder

NAME = "arena"  # of the role and of the database
SERVER_SETTINGS = {
    "listen_addresses": "",
    "max_connections": "300",
    "jit": "off",
    "random_page_cost": "1.1",  # The default suits spinning disks, and scans all results for one level's.
}
START_SECONDS = 300.0  # Recovery after a crash can be slow.
STOP_SECONDS = 60.0


class Cluster:
    def __init__(self, data_dir: Path, *, durable: bool = True) -> None:
        self._durable = durable
        self._home = data_dir / "postgres"
        self._files = self._home / "data"
        self._log = self._home / "server.log"
        self._socket = SocketFolder(self._home / "socket")
        self._server = PidFile(self._home / "server.pid")
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def connection(self) -> dict[str, str]:
        """libpq's parameters. They change when the cluster starts, so read them while it is in use."""
        return {"host": str(self._socket.path), "port": str(PORT), "user": NAME, "dbname": NAME}

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        """Create, start or adopt the cluster, and stop it afterwards unless somebody else still uses it."""
        self._make_home()
        with open_lock(self._home / "users.lock") as users:
            try:
                with self._in_control():
                    fcntl.flock(users, fcntl.LOCK_SH)
                self.ensure_running()
                yield
            finally:
                with self._in_control():
                    if try_lock(users):
                        self._stop()
                        self._socket.remove()
                    fcntl.flock(users, fcntl.LOCK_UN)

    def ensure_running(self) -> None:
        with self._in_control():
            if not self._files.exists():
                self._create()
            if not self.is_running():
                self._stop()  # Whatever outlived the server's main process, or its socket.
                self._start()
            self._wait_until_ready()

    def is_running(self) -> bool:
        return self._server.is_alive() and self._socket.answers()

    def destroy(self) -> None:
        """Stop the cluster and delete its files, wherever they are kept."""
        if self._home.exists():
            self._stop()
            self._socket.remove()
            shutil.rmtree(self._home.resolve())
        self._home.unlink(missing_ok=True)

    @contextlib.contextmanager
    def _in_control(self) -> Iterator[None]:
        """Starts and stops take turns, and none is left half done."""
        with uninterrupted(), locked(self._home / "control.lock"):
            yield

    def _make_home(self) -> None:
        data_dir = self._home.parent
        prepare_data_dir(data_dir)
        with locked(data_dir / "postgres.lock"):
            if self._home.exists():
                return
            if self._home.is_symlink():
                raise LaunchError(
                    f"The database in {self._home.readlink()} is gone: restore it, or delete {self._home}."
                )
            if Account.for_new_cluster().can_reach(data_dir):
                make_passable(self._home)
                return
            make_passable(SYSTEM_FOLDER)
            elsewhere = Path(tempfile.mkdtemp(prefix="cluster-", dir=SYSTEM_FOLDER))
            elsewhere.chmod(PASSABLE)
            self._home.symlink_to(elsewhere)
            say(f"PostgreSQL cannot run as root or enter {data_dir}, so its files are in {elsewhere}")

    def _create(self) -> None:
        """Build the cluster under another name, so that half of one is never mistaken for a whole."""
        account = Account.for_new_cluster()
        binaries = find_binaries(account)
        say("Creating the database")
        for abandoned in self._home.glob("new-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        staged = Path(tempfile.mkdtemp(prefix="new-", dir=self._home.resolve()))
        account.take(staged)
        initdb = ["-U", NAME, "-E", "UTF8", "--locale=C", "--auth-local=trust", "--auth-host=reject"]
        if not self._durable:
            initdb.append("--no-sync")
        _run(account, [binaries / "initdb", "-D", staged, *initdb])
        single_user = ["--single", "-D", str(staged), "-c", "exit_on_error=on", "postgres"]
        _run(account, [binaries / "postgres", *single_user], f"CREATE DATABASE {NAME}\n")
        staged.rename(self._files)

    def _start(self) -> None:
        account = Account.owning(self._files)
        binaries = find_binaries(account, int((self._files / "PG_VERSION").read_text()))
        self._socket.create(account)
        settings = SERVER_SETTINGS | {"fsync": "on" if self._durable else "off"}
        options = ["-k", str(self._socket.path), "-p", str(PORT)]
        options += [f"--{name}={value}" for name, value in settings.items()]
        with self._log.open("ab") as log:
            self._log.chmod(0o600)  # Errors quote the data that caused them.
            command: list[str | Path] = [binaries / "postgres", "-D", self._files.resolve(), *options]
            self._process = self._server.start(command, stdout=log, stderr=log, **account.process_options)

    def _wait_until_ready(self) -> None:
        wait_until(lambda: "ready" in self._server_notes() or not self._server.is_alive(), START_SECONDS)
        if "ready" not in self._server_notes() or not self.is_running():
            last_words = self._log.read_text(errors="replace").splitlines()[-3:]
            raise LaunchError("\n".join([f"PostgreSQL did not start. {self._log} ends:", *last_words]))

    def _stop(self) -> None:
        self._server.send(signal.SIGINT)  # PostgreSQL's fast, orderly shutdown
        self._server.wait_or_kill(STOP_SECONDS)
        if self._process:
            self._process.wait()
        self._forget_dead_server()

    def _server_notes(self) -> list[str]:
        """The lines of PostgreSQL's own lock file, among them its socket folder and its status."""
        try:
            return [line.strip() for line in (self._files / "postmaster.pid").read_text().splitlines()]
        except FileNotFoundError:
            return []

    def _forget_dead_server(self) -> None:
        """PostgreSQL will not start while any process has its old id. We know that our server has ended."""
        if str(self._socket.path) in self._server_notes():
            (self._files / "postmaster.pid").unlink()


def _run(account: Account, command: list[str | Path], script: str = "") -> None:
    result = subprocess.run(
        command,
        input=script,
        capture_output=True,
        text=True,
        check=False,
        start_new_session=True,
        **account.process_options,
    )
    if result.returncode:
        raise LaunchError(f"Could not create the database: {result.stderr.strip()}")
