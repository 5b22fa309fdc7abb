"""The light wheel, built for real, and run with only the packages that it asks for."""

import json
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from spatial_arena.cli import COMMANDS
from tests.support.factories import answers, records, write_lines

ROOT = Path(__file__).parents[2]
LIGHT, FULL = (
    tomllib.loads((ROOT / folder / "pyproject.toml").read_text())["project"] for folder in ("lite", ".")
)


def with_dependencies(requirements):
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield (found := distribution(requirement.name))
            yield from with_dependencies(found.requires or [])


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs a Python that sees the wheel and its dependencies, and nothing else of this environment."""
    folder = tmp_path_factory.mktemp("light")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT / "lite", check=True)
    with zipfile.ZipFile(next(folder.glob("spatial_arena_lite-*.whl"))) as wheel:
        wheel.extractall(folder)
        assert not [name for name in wheel.namelist() if "__pycache__" in name]
    names = {file.parts[0] for each in with_dependencies(LIGHT["dependencies"]) for file in each.files}
    for name in names - {"..", "__pycache__"}:
        (folder / name).symlink_to(Path(sysconfig.get_path("purelib"), name))

    def python(code, *arguments):
        command = [sys.executable, "-S", "-c", code, *map(str, arguments)]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    return python


@pytest.fixture
def arena(python):
    module, function = LIGHT["scripts"]["arena"].split(":")
    return lambda *arguments: python(
        f"from {module} import {function}; exit_ = {function}(); raise SystemExit(exit_)", *arguments
    )


@pytest.mark.slow
def test_it_scores_a_file_and_says_what_it_lacks(arena, tmp_path):
    write_lines(tmp_path / "data/lamp/test.jsonl", records("lamp"))
    replies = write_lines(tmp_path / "replies.jsonl", answers("lamp", right=3, wrong=1))
    (tmp_path / "levels.parquet").write_bytes(b"PAR1")

    assert (
        json.loads(arena("score", tmp_path / "data", replies, "--json").stdout)["tasks"]["lamp"]["passed"]
        == 3
    )
    assert "needs the package pyarrow" in arena("score", tmp_path / "levels.parquet", replies).stderr
    refusal = arena("up")
    assert (refusal.returncode, "come with the wheel spatial-arena" in refusal.stderr) == (2, True)


@pytest.mark.slow
def test_it_has_every_command_and_all_that_they_import(python):
    modules = [f"spatial_arena.{name}" for name in (*COMMANDS, "training")]
    modules += ["av", "numba", "openpyxl", "scoring.spatialworld.view"]  # imported on first use
    assert python(f"import {', '.join(modules)}").stderr == ""
    assert "No module named 'django'" in python("import django").stderr


def test_both_wheels_can_share_an_environment():
    """Whichever is installed last writes the same `arena`, and the site's pins suit both."""
    assert LIGHT["scripts"] == FULL["scripts"]
    assert LIGHT["entry-points"]["inspect_ai"] == FULL["entry-points"]["inspect_ai"]
    for requirement in map(Requirement, LIGHT["dependencies"]):
        if not requirement.marker or requirement.marker.evaluate():
            assert distribution(requirement.name).version in requirement.specifier
