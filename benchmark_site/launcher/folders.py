"""Where the site keeps its state."""

import os
import secrets
import tempfile
from pathlib import Path

from benchmark_site.launcher import LaunchError
from benchmark_site.launcher.locks import locked

# Others may pass through but not look inside: under root, PostgreSQL runs as another account.
PASSABLE = 0o711
PRIVATE = 0o700
SECRET_KEY_FILE = "secret-key"


def user_data_home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")


def data_dir() -> Path:
    chosen = os.environ.get("ARENA_DATA_DIR") or user_data_home() / "spatial-arena"
    return Path(chosen).expanduser().absolute()


def make_passable(folder: Path) -> None:
    """Create a folder whatever the umask. One that exists keeps its mode."""
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(PASSABLE)


def prepare_data_dir(folder: Path) -> None:
    """Create the data folder and prove that it can be written to."""
    try:
        make_passable(folder)
        tempfile.TemporaryFile(dir=folder).close()
        (folder / "media").mkdir(PRIVATE, exist_ok=True)
    except OSError as error:
        reason = "Not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise LaunchError(
            f"Cannot write to the data folder {folder} ({reason}): set ARENA_DATA_DIR to another one."
        ) from error


def stored_secret_key(folder: Path) -> str:
    """The key kept in the data folder, generated on first use."""
    prepare_data_dir(folder)
    with locked(folder / SECRET_KEY_FILE) as file:
        if not (key := file.read().strip()):
            key = secrets.token_urlsafe(50)
            file.write(key)
    return key
