"""The games against the benchmark's own verdicts, figures, pictures and logs."""

import csv
import json
import shutil
from statistics import fmean

import numpy as np
import pytest

import scoring
from tests.reference import reference_lines, reference_path
from tests.scoring.games.frames import matching_shares


def test_every_vector_agrees_judged_whole_and_played_as_replies(published):
    vectors = reference_lines("conformance/games.jsonl")
    assert len(vectors) == 1481
    for vector in vectors:
        level, wanted = published[vector["env"]][vector["id"]], vector["expect"]
        verdicts = [level.judge(vector["answer"])]
        if "state" in wanted:
            episode = level.start()
            for entry in vector["answer"]["actions"]:
                episode.step(entry) if isinstance(entry, str) else episode.step_reply(json.dumps(entry))
            verdicts.append(level.judge(episode.answer))
        view = wanted.get("state", {}).pop("view", 0)
        for verdict in verdicts:
            found = {"status": verdict.status, "score": verdict.score} | verdict.detail
            assert np.allclose(found.get("state", {}).pop("view", 0), view, atol=0.002), vector
            assert {key: found[key] for key in wanted} == wanted, vector


def test_shortest_solutions_golden_lists_and_chance_are_the_published_ones(published):
    rows = list(csv.DictReader(reference_path("data/spatialworld-games/levels.csv").read_text().splitlines()))
    assert len(rows) == sum(map(len, published.values())) == 105
    for row in rows:
        level, shortest, golden = (
            published[row["task"]][row["id"]],
            int(row["shortest_steps"]),
            int(row["golden_steps"]),
        )
        verdict = level.judge(level.solution())
        assert (verdict.passed, verdict.detail["steps"], len(level.golden_actions)) == (
            True,
            shortest,
            golden,
        )
    for task, levels in published.items():
        wanted = fmean(float(row["chance"]) for row in rows if row["task"] == task)
        assert fmean(level.chance() for level in levels.values()) == pytest.approx(wanted, abs=0.01)


def test_snake_draws_the_listed_food(published):
    listed = json.loads(reference_path("data/spatialworld-games/snake-draws.json").read_text())
    assert {name: list(map(list, level.draws[:16])) for name, level in published["snake"].items()} == listed


def test_the_known_defects_are_found_and_no_others(published):
    found = {
        (task, int(level.id[-2:])): finding.message.split()[0] if task == "block3d" else finding.kind
        for task, levels in published.items()
        for level in levels.values()
        for finding in level.audit()
    }
    counts = {12: "2", 14: "35", 15: "2", 17: "14", 19: "15,842", 20: "3,085"}
    kinds = {2: "repeats another level", 3: "looks solved", 5: "looks solved", 20: "turns cancel"}
    assert found == {("block3d", n): count for n, count in counts.items()} | {
        ("rubik", n): kind for n, kind in kinds.items()
    }


def test_efficiency_is_golden_over_steps_and_a_copied_golden_list_tells(published):
    level = published["block3d"]["level_02"]  # 29 golden steps, and 5 at the least
    slow = {"actions": ["move_backward"] * 35 + level.shortest}
    verdict = level.judge(slow)
    assert (verdict.efficiency, verdict.detail["shortest_ratio"]) == (29 / 40, 5 / 40)
    assert level.judge(level.solution()).efficiency == 1
    assert [level.repeats_reference(one) for one in ({"actions": level.golden_actions}, slow)] == [
        True,
        False,
    ]


def test_our_pictures_match_the_real_frames(published):
    shares = [
        share for _, share in matching_shares(published, reference_path("data/spatialworld-games/frames"))
    ]
    assert len(shares) == 13
    assert min(shares) > 0.98


def read(path, published):
    rows = scoring.read_predictions([path], published)
    verdicts = {f"{row.task}/{row.id}": row.judge(published[row.task][row.id]) for row in rows}
    assert len(rows) == len(verdicts)
    assert not any(row.played for row in rows)
    return {name: (one.score, one.detail.get("steps"), one.evidence) for name, one in verdicts.items()}


CHAT = {
    "block3d/level_02": (0, 60, "replayed"),
    "block3d/level_05": (1, 6, "replayed"),
    "maze/level_02": (1, 7, "replayed"),
    "maze/level_08": (1, 14, "replayed"),
    "maze3d_pro/level_21": (1, 17, "replayed"),
    "rubik/level_06": (1, 4, "replayed"),
    "snake/run_001": (0.75, 16, "reported"),
    "snake/run_002": (1, 17, "reported"),
}


@pytest.fixture
def runs(tmp_path):
    return shutil.copytree(
        reference_path("data/spatialworld-games/example-runs"),
        tmp_path / "runs",
        copy_function=shutil.copyfile,
    )


def test_the_example_runs_read_whole_zipped_and_from_their_table(runs, published):
    chat, candidates = runs / "made-up-chat", runs / "made-up-candidates"
    assert read(chat, published) == read(shutil.make_archive(runs / "all", "zip", chat), published) == CHAT
    assert read(chat / "results_summary.csv", published) == CHAT | {"rubik/level_06": (1, 4, "reported")}
    for path in (candidates, candidates / "maze", candidates / "results_summary.csv"):
        assert read(path, published) == {"maze/level_08": (1, 22, "replayed")}
    with pytest.raises(scoring.InputError, match="several models"):
        read(runs, published)


def test_the_last_episode_counts_and_a_false_claim_is_marked(runs, published):
    folder = runs / "made-up-chat/maze/level_08"
    for path in list(folder.iterdir()):
        content = json.loads(path.read_text())
        content |= {"responses": content["responses"][:3]} if "responses" in content else {"total_frames": 3}
        path.with_name(path.name.replace("20261226", "20261227")).write_text(json.dumps(content))

    [row] = scoring.read_predictions([folder], published)

    verdict = row.judge(published["maze"]["level_08"])
    assert (verdict.passed, verdict.evidence, verdict.detail["steps"]) == (True, "reported", 3)
    assert verdict.detail["replay_agrees"] is False


def test_responses_that_break_off_without_a_summary_are_a_failed_request(runs, published):
    folder = runs / "made-up-chat/maze"
    for path in folder.rglob("*summary*"):
        path.unlink()
    [cut] = folder.glob("level_08/*")
    content = json.loads(cut.read_text())
    cut.write_text(json.dumps(content | {"responses": content["responses"][:3]}))

    rows = scoring.read_predictions([folder], published)

    assert [(row.id, row.state) for row in rows] == [("level_02", "complete"), ("level_08", "error")]
