"""docker/ is never built here, so these tests hold it to the code that it names."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from django.conf import settings
from django.core.management import get_commands

from benchmark_site.launcher.up import WORKER
from tasks_app.hosted.evaluations import QUEUE
from tests.speed.sabotage.rig import PREFORK_WORKER
from tests.support.site import RunningSite

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "docker/Dockerfile").read_text()
CADDYFILE = (ROOT / "docker/Caddyfile").read_text()
SERVICES = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]
WEB_COMMAND = json.loads(re.search(r"^CMD (.+)", DOCKERFILE, re.MULTILINE)[1])
PRODUCTION = {"ARENA_PRODUCTION": "1", "ARENA_ALLOWED_HOSTS": "arena.example"}


def test_image_is_built_from_files_that_it_can_see():
    copied = set(" ".join(re.findall(r"^COPY (.+) \S+$", DOCKERFILE, re.MULTILINE)).split())
    assert copied == set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert [name for name in copied if not (ROOT / name).exists()] == []


def test_image_runs_in_production_mode_and_not_as_root():
    assert "ENV ARENA_PRODUCTION=1" in DOCKERFILE
    assert int(re.findall(r"^USER (.+)", DOCKERFILE, re.MULTILINE)[-1]) > 0


def test_image_has_the_pg_dump_of_the_server():
    assert f"postgresql-client-{SERVICES['postgres']['image'].removeprefix('postgres:')} " in DOCKERFILE


def test_paths_in_the_compose_file_exist():
    build = SERVICES["setup"]["build"]
    mounts = [volume.split(":")[0] for service in SERVICES.values() for volume in service.get("volumes", [])]
    paths = [f"{build['context']}/{build['dockerfile']}", *(each for each in mounts if each.startswith("."))]
    assert [path for path in paths if not (ROOT / "docker" / path).is_file()] == []


def test_commands_exist_and_the_worker_is_the_one_that_the_faults_are_tried_on():
    commands = [service.get("command", [""]) for service in SERVICES.values()]
    ours = {command[1] for command in commands if command[0] == "arena"}
    assert ours == {"practice", "sweep"} & set(get_commands())
    assert SERVICES["worker"]["command"] == PREFORK_WORKER[2:]
    assert SERVICES["asker"]["command"] == [*WORKER[3:], f"--queues={QUEUE}"]


def test_every_variable_is_one_that_the_settings_read():
    source = "".join(path.read_text() for path in (ROOT / "benchmark_site").rglob("*.py"))
    names = {*SERVICES["web"]["environment"], *re.findall(r"\b(ARENA_\w+)=", DOCKERFILE)} - {"PGPASSWORD"}
    assert [name for name in names if f'"{name}"' not in source] == []


def test_only_the_proxy_is_published_and_it_passes_the_largest_upload_on():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    upstreams = re.findall(r"reverse_proxy (?:@\w+ )?(\w+):(\d+)", CADDYFILE)
    assert {name for name, _ in upstreams} == {name for name in SERVICES if SERVICES[name] == SERVICES["web"]}
    assert {f"0.0.0.0:{port}" for _, port in upstreams} == {WEB_COMMAND[-1]}
    assert int(re.search(r"max_size (\d+)MiB", CADDYFILE)[1]) * 1024**2 > settings.MAX_UPLOAD_BYTES


def test_production_passes_djangos_deployment_checks(data_dir):
    site = RunningSite(data_dir, env=PRODUCTION | {"ARENA_SECRET_KEY": "0123456789" * 5})
    assert "no issues (0 silenced)" in site.arena("check", "--deploy").stdout


@pytest.mark.parametrize(
    "command",
    [[*WEB_COMMAND, "--check-config"], SERVICES["worker"]["command"], SERVICES["sweeper"]["command"]],
    ids=lambda command: command[0],
)
def test_nothing_starts_in_production_without_a_secret_key(data_dir, command):
    env = PRODUCTION | {"ARENA_DATA_DIR": str(data_dir), "PATH": str(Path(sys.executable).parent)}
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300, check=False)
    assert result.returncode != 0
    assert "ARENA_SECRET_KEY must be set" in result.stderr
    assert not data_dir.exists()
