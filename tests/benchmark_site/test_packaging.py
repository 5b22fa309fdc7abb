import compileall
import os
import pwd
import re
import subprocess
import sys
import sysconfig
import tomllib
import urllib.request
import warnings
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmark_site.launcher.account import Account
from tests.support.site import RunningSite

LIBRARIES = sysconfig.get_path("purelib")


@pytest.fixture
def ordinary_user():
    """Options for `RunningSite`. Root borrows an account, and a Python that the account may run."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    account = Account(nobody.pw_uid, nobody.pw_gid)
    for python in (sys.executable, "/usr/bin/python{}.{}".format(*sys.version_info)):
        if account.can_reach(python) and account.can_reach(LIBRARIES):
            return {"python": python, "user": account.uid, "group": account.gid, "extra_groups": []}
    warnings.warn("testing as root: the account nobody cannot run our Python or packages", stacklevel=1)
    return {}


def test_wheel_serves_for_an_ordinary_user_outside_the_checkout(pytestconfig, data_dir, ordinary_user):
    home = data_dir.parent
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", home]
    subprocess.run(build, cwd=pytestconfig.rootpath, check=True)
    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        wheel.extractall(home / "installed")
    compileall.compile_dir(home / "installed", quiet=1)  # as pip does
    os.chown(home, ordinary_user.get("user", -1), -1)
    env = {"HOME": str(home), "PYTHONPATH": f"{home / 'installed'}:{LIBRARIES}"}

    with RunningSite(data_dir, "--workers", 1, env=env, cwd=home, **ordinary_user) as site:
        assert str(home / "installed") in site.arena("findstatic", "-v2", "any").stderr
        with urllib.request.urlopen(site.url) as reply:
            assets = re.findall(r'"(/static/[^"]+\.[0-9a-f]{12}\.\w+)"', reply.read().decode())
        assert {site.status(asset) for asset in assets} == {200}
    assert (data_dir / "postgres/data").stat().st_uid != 0


def test_folder_closed_to_the_user_gets_one_sentence(pytestconfig, data_dir, ordinary_user):
    if ordinary_user.get("user", os.geteuid()) == 0:
        pytest.skip("no folder is closed to root")
    data_dir.mkdir(0o555)
    env = {"PYTHONPATH": str(pytestconfig.rootpath)}
    result = RunningSite(data_dir, env=env, **ordinary_user).arena("up", check=False)
    assert result.returncode == 2
    assert result.stderr.startswith(f"Cannot write to the data folder {data_dir} (Permission denied)")


@pytest.mark.parametrize("lock", ["requirements.txt", "requirements-dev.txt"])
def test_lock_satisfies_the_project(pytestconfig, lock):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + (project["optional-dependencies"]["dev"] if "dev" in lock else [])
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", (pytestconfig.rootpath / lock).read_text(), re.MULTILINE))
    for requirement in map(Requirement, wanted):
        pin = pins.get(canonicalize_name(requirement.name))
        assert pin, f"{requirement.name} is missing: run `make lock`"
        assert requirement.specifier.contains(pin), "run `make lock`"
