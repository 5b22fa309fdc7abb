"""From the name of a source to a folder of checked files."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cache as memoised
from pathlib import Path

from django.template.defaultfilters import filesizeformat

from scoring.core.values import counted
from scoring.spatialworld.scenes.sources import SceneSource
from spatial_arena.console import CommandError
from tasks_app.catalog.downloads.cache import Cache, Listing, RemoteFile
from tasks_app.catalog.downloads.sources import (
    CHECK_THE_NETWORK,
    PUBLICATIONS,
    UNKNOWN,
    DownloadError,
    Publication,
    Source,
    is_media,
)

WHEEL_HOST = "pypi"
PIP_DOWNLOAD = [
    *(sys.executable, "-P", "-m", "pip", "download", "--quiet", "--no-deps", "--no-input"),
    *("--disable-pip-version-check", "--ignore-requires-python"),
    "--only-binary=:all:",  # pip would run a source package's own code
]
PIP_DEFAULTS = {"PIP_RESUME_RETRIES": "5"}  # not an option, which an older pip would refuse


@dataclass(frozen=True)
class Download:
    path: Path
    source: str
    """With the commit that its revision resolved to."""
    verified: bool
    """Whether the folder holds a benchmark's own published files, and nothing else."""


def download(
    address: str,
    root: Path,
    say: Callable[[str], None],
    *,
    publication: Publication | None = None,
    with_media: bool = True,
) -> Download:
    """Fetch what the cache at `root` lacks of `hf:OWNER/NAME[@REV]` or `github:OWNER/NAME[@REV]`.

    `publication` chooses the files, and is by default found from the address. Without `with_media`, pictures
    and videos that cost a request each are left for later. A revision is resolved once and then remembered,
    so a complete copy costs no request. Raises `DownloadError`.
    """
    from tasks_app.catalog.downloads.hosts import HOSTS, Host  # slow to import, and most ingests are local

    source = Source.parse(address)
    publication = publication or PUBLICATIONS.get(source.key, UNKNOWN)
    cache, kind = Cache(root, source), HOSTS[source.host]
    say(f"Fetching {publication.title} ({source}). Licence: {publication.licence}.")
    with cache.locked(say), ExitStack() as stack:

        @memoised
        def host() -> Host:
            stack.enter_context((opened := kind(source, cache)).client)
            return opened

        try:
            listing = cache.recall(source.revision)
            lacking = _lacking(cache, listing, publication) if listing else []
            if not listing or (kind.serves_only_lfs_files and {"git-sha1"} & {f.algorithm for f in lacking}):
                listing = host().listing(listing.commit if listing else source.revision, publication.needs)
                lacking = _lacking(cache, listing, publication)
                cache.remember(source.revision, listing)
            if wanted := [file for file in lacking if with_media or not is_media(file.path)]:
                _announce(cache, wanted, say)
                host().fetch(listing.commit, sorted(wanted, key=lambda file: is_media(file.path)))
        except CommandError as error:
            raise DownloadError(f"The connection to {kind.title} failed.", str(error)) from error
    folder = cache.folder(listing.commit)
    if strays := cache.strays(listing):
        say(f"This copy counts as unverified: {folder / strays[0]} is not from the repository.")
    pinned = replace(source, revision=listing.commit)
    return Download(folder, str(pinned), verified=publication is not UNKNOWN and not strays)


def _lacking(cache: Cache, listing: Listing, publication: Publication) -> list[RemoteFile]:
    """The needed files of which the cache has no true copy. A spoilt copy is deleted, so is never read."""
    if not (needed := [file for file in listing.files if publication.needs(file.path)]):
        raise DownloadError("The repository holds none of the files needed.", "Check its name and revision.")
    lacking = [file for file in needed if not file.matches(cache.place(listing.commit, file.path))]
    for file in lacking:
        cache.place(listing.commit, file.path).unlink(missing_ok=True)
    return lacking


def _announce(cache: Cache, files: list[RemoteFile], say: Callable[[str], None]) -> None:
    needed, free = sum(file.size for file in files), shutil.disk_usage(cache.home).free
    if needed > free:
        raise DownloadError(
            f"The download needs {filesizeformat(needed)}, and {filesizeformat(free)} is free.",
            f"Free some space in {cache.home}, or set ARENA_DATA_DIR to another disk.",
        )
    say(f"Downloading {counted(len(files), 'file')}, {filesizeformat(needed)}.")


def download_scene_source(source: SceneSource, root: Path, say: Callable[[str], None]) -> Path:
    """The folder or the wheel that holds a source's files. Raises `DownloadError`."""
    if source.address.startswith(f"{WHEEL_HOST}:"):
        return _download_wheel(source, root, say)
    publication = Publication(
        source.title, source.licence, lambda path: bool(re.fullmatch(source.files, path))
    )
    folder = download(source.address, root, say, publication=publication).path
    if source.sha256:
        _pinned_file(source, folder)
    return folder


def _download_wheel(source: SceneSource, root: Path, say: Callable[[str], None]) -> Path:
    """pip finds the wheel by the user's own settings. It is read for its data, and never installed."""
    requirement = source.address.removeprefix(f"{WHEEL_HOST}:")
    name, _, version = requirement.partition("==")
    cache = Cache(root, Source(WHEEL_HOST, name, version))
    say(f"Fetching {source.title} ({source.address}). Licence: {source.licence}.")
    with cache.locked(say):
        with suppress(DownloadError):
            return _pinned_file(source, cache.folder(version))
        pip = subprocess.run(
            [*PIP_DOWNLOAD, "--dest", str(cache.partial), requirement],
            env=PIP_DEFAULTS | dict(os.environ),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
        if pip.returncode:
            last_words = pip.stderr.strip().rpartition("\n")[2].removeprefix("ERROR: ").rstrip(".")
            raise DownloadError(f"pip could not download {requirement}.", f"It says: {last_words}.")
        wheel = _pinned_file(source, cache.partial)
        return cache.keep(wheel, version, wheel.name)


def _pinned_file(source: SceneSource, folder: Path) -> Path:
    """The file in a folder that has the source's pinned checksum. Raises `DownloadError` if none has."""
    for path in folder.rglob("*"):
        if RemoteFile(path.name, 0, source.sha256, "sha256").matches(path):
            return path
    raise DownloadError(f"{source.address} does not match its pinned checksum.", CHECK_THE_NETWORK)
