"""`arena table` and `arena compare`, and that files and a site give the same figures."""

import json
from pathlib import Path

import pytest

from tests.support.factories import answers, load_edition, records, write_lines

USAGE = {"input_tokens": 1000, "output_tokens": 200}
OURS = [row | USAGE for row in answers("lamp", right=9, wrong=1)]
THEIRS = answers("lamp", right=2, wrong=7)


@pytest.fixture(autouse=True)
def _files(arena, lamps):
    write_lines(Path("ours.jsonl"), OURS)
    write_lines(Path("theirs.jsonl"), THEIRS)


def test_a_comparison_of_files(arena):
    assert arena(
        "compare", "data", "theirs.jsonl", "Mine=ours.jsonl", "--price", "Mine=1,5"
    ).out.splitlines() == [
        "lamp, on 10 levels",
        "Model       Rate    95% interval  Tokens in  Tokens out  Cost a level",
        "-" * 69,
        "A  theirs  20.0%   5.7% to 51.0%          -           -             -",
        "B  Mine    90.0%  59.6% to 98.2%      1,000         200       $0.0020",
        "B - A: +70.0 points (+22.1 to +94.5), p = 0.0156. B is ahead.",
    ]


def test_score_gives_the_tables_headline_with_intervals_and_facets(arena):
    scored = json.loads(arena("score", "data", "ours.jsonl", "--json").out)
    arena("table", "data", "ours.jsonl", "-o", "table.json")

    cells = json.loads(Path("table.json").read_text())["rows"][0]["cells"]
    assert [scored["headline"]["score"], *scored["headline"]["interval"]] == [
        *cells["simverse_headline"].values()
    ]
    assert scored["headline"]["score"] == 0.9
    assert scored["intervals"]["lamp"] == pytest.approx([0.5958, 0.9821], abs=1e-4)
    rods = scored["facets"]["lamp"]["rods"].values()
    assert [sum(each[name] for each in rods) for name in ("passed", "total")] == [9, 10]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["compare", "data", "ours.jsonl"], "Give 2 to 5 different models"),
        (["table", "data"], "each model’s prediction file"),
        (["table", "data", "ours.jsonl", "--price", "mine=1,2"], "the models are ours"),
        (["table", "data", "ours.jsonl", "--price", "ours=1"], "two prices"),
        (["table", "data", "ours.jsonl", "--show", "people"], "Only a site"),
        (["table", "data", "ours.jsonl", "gone.jsonl"], "gone.jsonl"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(arena, arguments, cause):
    result = arena(*arguments, "-o", "out.tex")

    assert (result.status, cause in result.err, Path("out.tex").exists()) == (2, True, False)


def test_a_site_gives_the_same_for_private_entries(arena, running, upload, monkeypatch):
    version = load_edition(lamp=records("lamp"))
    ours = upload(version, OURS, model="ours", visibility="private", input_price=1, output_price=5)
    theirs = upload(version, THEIRS, model="theirs")
    files = ["data", "ours.jsonl", "theirs.jsonl", "--price", "ours=1,5"]
    entries = ["--edition", "simverse", running.url + ours.get_absolute_url(), theirs.pk]
    table = ["table", "--format", "md", "--show", "tasks,cost,chance"]

    local, remote = (arena(*table, *source).out for source in (files, entries))
    assert local.split("\n\n")[0] == remote.split("\n\n")[0]
    assert "| ours | 90.0 (59.6–98.2) |" in local
    assert version.digest[:12] in local
    assert arena("compare", *files).out == arena("compare", *entries).out

    monkeypatch.setenv("ARENA_TOKEN", "")
    assert "is private" in arena(*table, *entries).err
