import json
from base64 import b64decode
from pathlib import Path

import pytest

from tests.support.factories import records, write_lines


def questions(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def test_it_writes_a_batch_and_will_not_write_over_it(arena, lamps):
    command = ["prompts", "data", "--provider=anthropic", "--model=m", "--limit=2", "--repeats=2"]

    result = arena(*command)

    assert result.out == "prompts/anthropic-001.json\n"
    assert "Wrote 4 requests for lamp in 1 file" in result.err
    assert len(json.loads(Path(result.out.strip()).read_bytes())["requests"]) == 4
    assert "from an earlier batch" in arena(*command).err


def test_published_pictures_are_found_in_the_dataset(arena, lamps):
    Path("data/lamp/images").mkdir()
    Path(f"data/lamp/images/{lamps[0].id}.png").write_bytes(b"their picture")

    arena("prompts", "data", "--provider=plain", "--limit=1")

    [image] = questions("prompts/plain-001.jsonl")[0]["images"]
    assert b64decode(image["url"].partition(",")[2]) == b"their picture"


def test_a_site_gives_what_its_dataset_gives(arena, running):
    command = ["prompts", "--provider=plain", "--task=cube2", "--limit=1"]
    write_lines(Path("data/cube2/test.jsonl"), records("cube2"))

    arena(*command, "data", "--out=local")
    arena(*command, "--edition=practice", "--out=site")

    assert questions("site/plain-001.jsonl") == questions("local/plain-001.jsonl")


def test_a_batch_that_is_cut_short_leaves_nothing(arena, lamps, monkeypatch):
    def interrupted(drawing):
        if drawn:
            raise KeyboardInterrupt
        drawn.append(drawing)
        return b"picture"

    drawn = []
    monkeypatch.setattr("scoring.core.puzzle.to_png", interrupted)

    assert arena("prompts", "data", "--provider=gemini").status == 130
    assert list(Path("prompts").iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["data", "--provider=openai"], "Give --model"),
        (["nowhere", "--provider=plain"], "no such file or folder"),
        (["--provider=plain"], "DATA --edition is required"),
    ],
)
def test_bad_input(arena, lamps, arguments, cause):
    result = arena("prompts", *arguments)

    assert result.status == 2
    assert cause in result.err
