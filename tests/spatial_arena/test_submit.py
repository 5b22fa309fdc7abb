import json
import re
import shlex
import zipfile
from argparse import Namespace
from pathlib import Path

import pytest

from spatial_arena.submit import ENTRY_OPTIONS, _tell_result
from tasks_app.submissions.models import Submission
from tasks_app.submissions.serializers import OWNERS_FIELDS
from tests.spatial_arena.mock_server import in_turn
from tests.support.factories import answers, write_lines

NEW = ["--edition=practice", "--model=M"]


@pytest.fixture
def half(arena):
    return write_lines(Path("half.jsonl"), answers("lamp", right=4, wrong=1))


@pytest.fixture
def guide(pytestconfig):
    return (pytestconfig.rootpath / "docs/submitting.md").read_text()


def test_an_entry_is_made_and_then_completed(arena, running, half):
    first = arena("submit", half, *NEW, "--tools=code", "--token-limit=9", "--declared-complete")

    entry = Submission.objects.get()
    address = running.url + entry.get_absolute_url()
    assert (entry.model, entry.tools, entry.token_limit, entry.declared_complete) == ("M", "code", 9, True)
    assert re.search(r"lamp \* +4/10 +40.0% +16.8% to 68.7%", first.out)
    assert first.out.endswith(f"Private entry: {address}\n")

    rest = write_lines(Path("rest.jsonl"), answers("lamp", right=10)[5:])
    second = json.loads(arena("submit", rest, "--add-to", address, "--visibility=public", "--json").out)

    assert (second["tasks"]["lamp"]["passed"], second["visibility"]) == (9, "public")


def test_a_folder_goes_without_its_frames(arena, running):
    write_lines(Path("results/deep/p.jsonl"), answers("lamp", right=10))
    Path("results/deep/frame.PNG").write_bytes(b"a frame")

    result = arena("submit", "results/", *NEW, "--no-wait", "--json")

    assert json.loads(result.out)["state"] == "queued"
    with Submission.objects.get().files.get().content.open() as stored:
        assert zipfile.ZipFile(stored).namelist() == ["results/deep/p.jsonl"]


def test_a_repeated_fault_is_told_once(arena, running):
    faulty = write_lines(
        Path("p.jsonl"), [{"id": "lamp-p001", "reply": 5}] * 30 + [{"id": "lamp-p01", "reply": ""}]
    )

    repeated, other = arena("submit", faulty, *NEW).err.splitlines()

    assert repeated.endswith("Also on lines 2, 3, 4, 5, 6, 7, 8, 9 and 21 more.")
    assert other.startswith("p.jsonl, line 31")


def test_an_entry_that_is_held_back_says_so(capsys):
    entry = {"suspects": {"A cause.": 1}, "accept_suspects": False, "state": "done", "caveats": {}}

    _tell_result(entry, Namespace(json=True))

    assert "the entry is private" in capsys.readouterr().err


def test_checks_and_refusals_store_nothing(arena, running, half):
    typo = write_lines(Path("typo.jsonl"), [{"id": "lamp-p01", "reply": ""}])
    Path("empty").mkdir()

    checked = arena("submit", half, "--edition=practice", "--check")

    assert checked.status == 0
    assert re.search(r"lamp +5/10 +partial +5 +0 +1 ", checked.out)
    for arguments, cause in [
        ([typo, *NEW, "--check"], "typo.jsonl, line 1: This edition has no level 'lamp-p01'"),
        ([typo, *NEW], "The nearest id is"),
        ([half, *NEW, "--token=wrong"], "does not accept the token"),
        ([half, *NEW, "--token="], "needs an API token"),
        ([half, *NEW, "--link=nowhere"], "link: Enter a valid URL"),
        ([half, "--edition=other", "--model=M"], "has practice"),
        ([half, "--edition=practice"], "needs --model"),
        ([half, "--add-to", "0" * 32], "submission"),
        (["absent.jsonl", *NEW], "absent.jsonl: No such file"),
        (["empty", *NEW], "holds no file"),
    ]:
        result = arena("submit", *arguments)
        assert (result.status, cause in result.err) == (2, True), result.err
    assert not Submission.objects.exists()


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        ((200, b"<html>"), "does not answer as a Spatial Arena"),
        ((200, {"data": []}), "lists no editions"),
        ((502, b""), "is failing (HTTP 502)"),
        ((301, b"", {"Location": "/new/"}), "redirects to /new/"),
    ],
)
def test_a_server_that_is_no_arena(arena, model, half, response, cause):
    model.respond = in_turn(response)

    result = arena("submit", half, *NEW, "--token=t", "--site", model.url)

    assert result.status == 2
    assert cause in result.err


def test_a_site_that_is_not_there(arena, closed_port, half):
    result = arena("submit", half, *NEW, "--token=t", "--site", closed_port)

    assert result.status == 2
    assert "cannot be reached" in result.err


def test_every_setting_has_a_flag_and_is_in_the_guide(guide):
    assert set(ENTRY_OPTIONS) == set(OWNERS_FIELDS)
    assert [name for name in OWNERS_FIELDS if f"`{name}`" not in guide] == []


def test_the_examples_in_the_guide_work(arena, running, guide):
    [command] = re.findall(r"^arena (.+)", guide, re.MULTILINE)
    Path("own.jsonl").write_text(re.search(r"```jsonl\n(.+?)```", guide, re.DOTALL)[1])

    assert arena(*shlex.split(command)).status == 0

    own = json.loads(arena("submit", "own.jsonl", "--edition=practice", "--check", "--json").out)
    assert (own["tasks"]["cube2"]["answered"], own["tasks"]["cube2"]["unreadable"]) == (2, 0)
