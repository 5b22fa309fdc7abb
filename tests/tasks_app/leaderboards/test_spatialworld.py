"""The real benchmark, from its own files to the paper's own figures."""

import io
import json

import pytest
from django.core.management import call_command

from tasks_app.catalog.selectors import StoredLevels, find_version
from tests.reference import reference_lines, reference_path

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def test_the_cards_golden_lists_and_the_papers_groups(client, upload):
    for source in ("data/spatialworld", "data/scenes"):
        call_command("ingest", reference_path(source), stdout=io.StringIO())
    version = find_version("spatialworld")
    card = reference_lines("data/spatialworld/spatialworld-test.jsonl")
    key = [
        {"task": row["platform"], "id": row["task_id"], "answer": json.loads(row["golden_actions"])}
        for row in card
    ]
    upload(version, key, model="The key")
    gives_up = {"actions": ["EndTask(FAIL)"], "success": False}
    mazes = StoredLevels(version.level_sets.get(task_name="maze"))
    upload(
        version,
        [
            {
                "task": each.task_name,
                "id": slug,
                "answer": {"actions": []} if each.task.is_exact else gives_up,
            }
            | ({"answer": mazes[slug].solution()} if each.task_name == "maze" else {})
            for each in version.tasks
            for slug in each.ranked_facets
        ],
        model="Mazes only",
    )

    boards = [
        client.get(f"/api/v1/editions/spatialworld/leaderboards/{each.task_name}/") for each in version.tasks
    ]
    entries = [entry for board in boards for entry in board.json()["entries"]]
    assert sum(entry["passed"] for entry in entries if entry["model"] == "The key") == 532
    overview = client.get("/api/v1/editions/spatialworld/overview/").json()
    assert [(row["model"], row["table"], row["score"]) for row in overview["entries"][:1]] == [
        ("Mazes only", "submitter", pytest.approx(20 / 760))
    ]
    page = client.get("/leaderboards/spatialworld/")
    ((_, ((_, cells),)), *_) = page.context["by_group"]
    by_group = {name: cell.scores for name, cell in zip(page.context["groups"], cells, strict=True)}
    assert [(by_group[name].earned, by_group[name].total) for name in ("Physical", "Digital", "Average")] == [
        (0, 655),
        (20, 105),
        (20, 760),
    ]
    assert overview["tables"][0]["chance"] * 760 / 105 == pytest.approx(0.12, abs=0.01)
