import csv
import io
from uuid import uuid4

import pytest

from tests.scoring.spatialworld.records import OPEN_FRIDGE, make_level
from tests.support.factories import answers, load_edition, records
from tests.tasks_app.insights.helpers import file_as_reported, naming

pytestmark = pytest.mark.django_db

PAGE = "/compare/practice/lamp/"


def data(client, *entries, page=PAGE):
    return client.get(f"{page}export.json{naming(*entries)}").json()


def listed(client, *entries, **filters):
    return [line.level.position for line in client.get(PAGE + naming(*entries, **filters)).context["page"]]


def test_a_pair_is_tested_on_the_levels_where_it_disagrees(client, enter):
    weak, strong = enter("++????????"), enter("++++++++??")

    (pair,) = data(client, weak, strong)["pairs"]

    assert (pair["first"], pair["second"]) == ("B", "A")
    assert (pair["gap"]["difference"], pair["gap"]["p_value"]) == (0.6, 2 / 64)
    assert "B is ahead" in client.get(PAGE + naming(weak, strong)).text


def test_more_pairs_need_stronger_evidence(client, enter):
    entries = enter("++????????"), enter("++++++++??"), enter("+++++?????")

    gap = data(client, *entries)["pairs"][0]["gap"]

    assert (gap["p_value"], gap["significant"]) == (6 / 64, False)


def test_the_grid_lists_the_levels_that_only_one_solves(client, enter):
    entries = enter("+++???????"), enter("+??+?????+"), enter("++??+???? ")

    assert listed(client, *entries, solved="B", missed="AC") == [3, 9]
    assert listed(client, *entries, solved="ABC") == [0]
    assert listed(client, *entries, solved="B", rods="2") == [0]
    assert "Only A (1)" in client.get(PAGE + naming(*entries)).text


def test_the_csv_has_a_row_for_each_level(client, enter):
    entries = enter("+???????? ", model="=1+1"), enter("?+????????", model="Other")

    rows = list(csv.DictReader(io.StringIO(client.get(f"{PAGE}export.csv{naming(*entries)}").text)))

    assert [row["A: =1+1"] for row in rows] == ["1.0", *["0.0"] * 8, ""]
    assert (rows[1]["id"], rows[1]["B: Other"], rows[1]["version"]) == ("lamp-p002", "1.0", "1")


def test_partial_runs_are_compared_on_the_levels_that_all_tried(client, enter):
    entries = enter("+++?+"), enter(" +?+??+"), enter("?????+++++")

    found = data(client, *entries)

    assert [level["id"][-1] for level in found["levels"]] == list("2345")
    assert [entry["pass_rate"] for entry in found["entries"]] == [0.75, 0.5, 0]
    assert "4 of 10 levels" in client.get(PAGE + naming(*entries)).text


def test_partial_runs_with_nothing_in_common_get_no_verdict(client, enter):
    entries = enter("++"), enter("  ++")

    assert data(client, *entries)["pairs"][0]["gap"] is None
    assert "no level in common" in client.get(PAGE + naming(*entries)).text


def test_unlike_evidence_gets_no_verdict(client, enter):
    entries = enter("++++++++++"), enter("??????????"), enter("??????????")
    file_as_reported(entries[2])

    pairs = data(client, *entries)["pairs"]

    assert [pair["gap"] and pair["gap"]["p_value"] for pair in pairs] == [2 / 1024, None, None]
    assert "protocols differ: replayed and submitter" in client.get(PAGE + naming(*entries)).text


def test_unlike_reach_gets_no_verdict(client, upload):
    level = make_level("ai2thor")
    version = load_edition("spatialworld", ai2thor=[level.record])
    answer = {"actions": ["OpenObject(Fridge)", "Done"], "final_state": OPEN_FRIDGE}
    entries = [upload(version, [{"id": level.id, "answer": answer}], reach=reach) for reach in (1, 1.5)]

    (pair,) = data(client, *entries, page="/compare/spatialworld/ai2thor/")["pairs"]

    assert (pair["gap"], pair["obstacle"]) == (None, "Their reach differs: 1 m and 1.5 m.")


def test_entries_on_other_levels_are_refused_and_old_addresses_last(client, upload):
    old = [upload(load_edition(lamp=records("lamp")), answers("lamp", right=10)) for _ in range(2)]
    new = upload(load_edition(lamp=records("lamp")[:9]), answers("lamp", right=9))

    mixed = client.get(f"/compare/simverse/lamp/{naming(old[0], new)}")

    assert (mixed.status_code, "no results on these levels" in mixed.text) == (400, True)
    assert client.get(f"/compare/simverse/lamp/{naming(*old, version=1)}").status_code == 200


def test_a_bad_choice_is_explained(client, enter):
    one, other = enter("+", model="One"), enter("+", model="Other")

    for query, words in [
        ("", "Choose 2 to 5"),
        (naming(one, one), "names 1"),
        ("?" + "&".join(f"entry={uuid4()}" for _ in range(6)), "names 6"),
        (f"{naming(one)}&entry=seven", "not the id of an entry"),
        (f"{naming(one)}&entry={one.pk},{other.pk}", "share their uploader"),
    ]:
        response = client.get(PAGE + query)
        assert (response.status_code, words in response.text) == (400, True)


def test_rows_of_an_overview_are_compared_task_by_task(client, practice, upload, enter):
    lamp, voi = enter("++++++++++", model="Both"), upload(practice, answers("voi", right=10), model="Both")
    rival = enter("??????????", model="Rival")
    choice = f"{voi.pk},{lamp.pk}"

    tasks = client.get(f"/compare/practice/{naming(rival)}&entry={choice}").context["tasks"]

    assert f'value="{choice}"' in client.get("/leaderboards/practice/").text
    assert {
        comparison.level_set.task_name: [pair.first.letter for pair in comparison.clear_pairs]
        for comparison, _ in tasks
    } == {"voi": [], "lamp": ["B"]}
