"""Levels that have been through Arrow, which pads their records and turns some whole numbers into floats."""

import json

import pyarrow.parquet
import pytest

import scoring
from tests.reference import reference_path


@pytest.mark.parametrize("task", ["voi", "cube1", "cube2", "lamp", "cutrope"])
def test_parquet_and_rows_give_the_same_levels(task, tmp_path):
    lines = reference_path(f"data/simverse/{task}/test.jsonl").read_text().split("\n")[:-1][::25]
    (tmp_path / "test.jsonl").write_text("\n".join(lines))
    table = pyarrow.Table.from_struct_array(pyarrow.array(map(json.loads, lines)))
    pyarrow.parquet.write_table(table, tmp_path / "test.parquet")
    plain = scoring.load(tmp_path)

    assert not plain.problems
    for source in (tmp_path / "test.parquet", table.to_pylist(), {"test": table.to_pylist()}):
        levels = scoring.load(source)[task]
        assert [*levels] == [*plain[task]]
        for name, level in plain[task].items():
            assert levels[name].judge(level.record["answer"]) == level.judge(level.record["answer"])


def test_a_damaged_parquet_file_is_named(tmp_path):
    (tmp_path / "test.parquet").write_bytes(b"PAR1 cut")
    with pytest.raises(scoring.InputError, match="cannot be read as Parquet"):
        scoring.load(tmp_path)
