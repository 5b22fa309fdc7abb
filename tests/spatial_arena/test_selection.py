import json
from pathlib import Path

import pytest

from scoring import InputError
from spatial_arena.selection import Selection
from tests.support.factories import write_lines

CUBES = {"cube1": {"C1": {}, "C2": {}, "C3": None}, "cube2": {"C1": {}, "D1": {}}}


def picked(tmp_path, content, **options):
    (file := tmp_path / "ids").write_bytes(content if isinstance(content, bytes) else content.encode())
    return {task: sorted(ids) for task, ids in Selection(str(file)).pick(CUBES, **options).items()}


@pytest.mark.parametrize(
    "content",
    [
        "cube1 C1\nC3\n\n# and\ncube2/D1",
        "cube1: C1, C3\rD1\r",
        'My levels;;\r\nTask;Note;Level ID\r\ncube1;"a; b";C1\r\n;;\r\n;x;C3\r\ncube2;;D1\r\n'.encode(
            "utf-16"
        ),
        '\ufeff{"cube1": [\n"C1", "C3"],\n"cube2": ["D1"]}',
        '{"task": "cube1", "id": "C1"}\n{"id": "C3"}\n{"id": "D1", "reply": "C2"}',
    ],
)
def test_a_file_of_ids_as_people_write_it(tmp_path, content):
    assert picked(tmp_path, content) == {"cube1": ["C1", "C3"], "cube2": ["D1"]}


def test_a_bare_id_is_that_of_every_task(tmp_path):
    assert picked(tmp_path, '["C1"]') == {"cube1": ["C1"], "cube2": ["C1"]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [("C1\nC9", "line 2: There is no such level: 'C9'"), ("cube2 C2", "no cube2 level"), ("id", "no level")],
)
def test_a_misspelt_id_does_not_shrink_the_subset(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        picked(tmp_path, content)


def test_lite_is_the_denominator(arena, lamps, monkeypatch):
    monkeypatch.setattr("scoring.datasets.subsets.LITE_MINIMUM", 7)
    right = [{"id": level.id, "answer": level.solution()} for level in [*lamps[:5], lamps[-1]]]
    write_lines(Path("m.jsonl"), right)

    for flag, levels, passed in [("--subset=lite", 7, 5), ("--limit=4", 4, 4)]:
        summary = json.loads(arena("score", "data", "m.jsonl", flag, "--json").out)["tasks"]["lamp"]
        assert (summary["total"], summary["passed"]) == (levels, passed)


def test_shards_share_out_the_start_of_the_fixed_order(arena, model, lamps):
    for shard in ("1/2", "2/2"):
        arena("run", "data", "--endpoint", model.url, "--model=m", "--limit=3", "--shard", shard)

    ids = [
        {json.loads(line)["id"] for line in Path(f"m-{n}of2.jsonl").read_text().splitlines()} for n in "12"
    ]
    assert ids == [{lamps[0].id, lamps[2].id}, {lamps[1].id}]
    assert "not a share" in arena("prompts", "data", "--provider=plain", "--shard=0/2").err
