"""A file for each kind of fault that a reader can have, through `arena score`."""

import json
from collections import Counter

import pytest

import scoring
from spatial_arena import score
from tests.reference import reference_lines, reference_path


def test_each_has_its_right_outcome(monkeypatch, capsys):
    editions = {name: scoring.load(reference_path(f"data/{name}")) for name in ("simverse", "spatialworld")}
    monkeypatch.setattr(scoring, "load", lambda name, *_: editions[name])
    for case in reference_lines("data/awkward-files/cases.jsonl"):
        path = reference_path(f"data/awkward-files/{case['file']}")
        status = score.main([case["data"], str(path), *case["args"], "--json"])
        out, err = capsys.readouterr()
        if status:
            word = case.get("refusal_names") or case.get("or_refusal_names") or pytest.fail(err)
            assert word in err.replace(case["file"], "").lower(), err
            continue
        printed = json.loads(out)
        scores = {
            task: {key: found[key] for key in ("passed", "answered")}
            for task, found in printed["tasks"].items()
        }
        assert scores == case["expect"], case["file"]
        assert Counter(case.get("states")) <= Counter(result["state"] for result in printed["results"])
