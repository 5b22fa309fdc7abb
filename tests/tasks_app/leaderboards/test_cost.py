import csv
import io
from xml.etree import ElementTree

import pyarrow.parquet
import pytest
from PIL import Image

from tasks_app.submissions.models import Submission
from tests.support.factories import answers, load_edition, records
from tests.tasks_app.insights.helpers import naming, seal

pytestmark = pytest.mark.django_db

BOARD = "/api/v1/editions/practice/leaderboards/lamp/"
JSON = "application/json"


@pytest.fixture
def enter(practice, upload):
    def enter(model, right, output_tokens, **fields):
        usage = {"input_tokens": 1000, "output_tokens": output_tokens}
        rows = [row | usage for row in answers("lamp", right=right, wrong=10 - right)]
        return upload(practice, rows, model=model, **{"input_price": 2, "output_price": 10} | fields)

    return enter


def test_a_board_gives_cost_and_marks_the_frontier_in_every_form(client, enter):
    best, cheap = enter("Best <&>", 8, 4800), enter("Cheap", 3, 300)
    enter("Beaten", 2, 800)
    enter("Unpriced", 9, 100, output_price=None)

    listed = [
        (each["model"], each["cost"], each["on_frontier"]) for each in client.get(BOARD).json()["entries"]
    ]
    assert listed == [
        ("Unpriced", None, False),
        ("Best <&>", 0.05, True),
        ("Cheap", 0.005, True),
        ("Beaten", 0.01, False),
    ]
    assert (
        "Cheap, 30.0% for $0.0050; Best &lt;&amp;&gt;, 80.0% for $0.050."
        in client.get("/leaderboards/practice/lamp/").text
    )
    pair = naming(best, cheap)
    assert [
        each["cost"] for each in client.get(f"/compare/practice/lamp/export.json{pair}").json()["entries"]
    ] == [0.05, 0.005]
    for chart in (
        "/leaderboards/practice/lamp/cost.{}",
        "/compare/practice/lamp/chart.{}" + pair,
        "/analysis/practice/lamp/chart.{}",
    ):
        svg = client.get(chart.format("svg")).text
        assert "Best <&>" in ElementTree.fromstring(svg).itertext()
        assert "var(" not in svg
    assert Image.open(io.BytesIO(client.get("/leaderboards/practice/lamp/cost.png").content)).width == 1520


@pytest.mark.parametrize("price", [-1, "NaN", "inf", "cheap"])
def test_a_price_is_a_sum_of_money(api, enter, price):
    reply = api.patch(f"/api/v1/submissions/{enter('A', 1, 1).pk}/", {"input_price": price}, JSON)

    assert reply.json()["problems"][0]["message"].startswith("input_price: ")


def test_results_carry_effort_facets_and_replies(client, practice, upload):
    rows = [
        {"id": "lamp-p001", "reply": "=1+1\0", "input_tokens": 500, "output_tokens": 100},
        *answers("lamp", right=2)[1:],
    ]
    page = upload(practice, rows, input_price=2, output_price=10).get_absolute_url()
    rods = practice.tasks[-1].levels.first().facets["rods"]

    first, second = pyarrow.parquet.read_table(
        io.BytesIO(client.get(f"{page}results.parquet").content)
    ).to_pylist()
    line = next(csv.DictReader(io.StringIO(client.get(f"{page}results.csv").text)))
    result = client.get(f"/api/v1{page}results/").json()["results"][0]

    assert (first["cost"], first["rods"], first["reply"][:4], second["cost"]) == (0.002, rods, "=1+1", None)
    assert (line["output_tokens"], line["rods"], line["reply"][:5]) == ("100", rods, "'=1+1")
    assert (result["input_tokens"], result["steps"], result["facets"]["rods"]) == (500, None, rods)


def test_steps_and_invalid_actions_are_counted_and_stay_sealed(api, client):
    version = load_edition("spatialworld", procthor=records("procthor", 1))
    level = {"edition": "spatialworld", "task": "procthor", "id": "procthor-p001", "model": "Walker"}
    seen = api.post("/api/v1/episodes/", level, JSON).json()
    for action in ("nonsense", "Rotate(left)", "more nonsense", "Rotate(left)", "EndTask(FAIL)"):
        api.post(f"/api/v1/episodes/{seen['id']}/step/", {"action": action, "output_tokens": 7}, JSON)
    Submission.objects.update(visibility="public")

    def effort(entry):
        return entry["steps"], entry["invalid_actions"], entry["output_tokens"]

    board = "/api/v1/editions/spatialworld/leaderboards/procthor/"
    assert effort(client.get(f"/api/v1/submissions/{seen['entry']}/results/").json()["results"][0]) == (
        3,
        2,
        35,
    )
    assert effort(client.get(board).json()["entries"][0]) == (3, 2, 35)
    seal(version)
    assert effort(client.get(board).json()["entries"][0]) == (None, None, None)


def test_chosen_from_counts_the_same_model_whatever_it_is_later_called(api, client, enter, other_user):
    def behind():
        return {each["model"]: each["runs_behind"] for each in client.get(BOARD).json()["entries"]}

    entry = enter("Ours", 8, 1)
    enter("Ours, no pictures", 2, 1, visibility="private")
    enter("Ours", 2, 1, visibility="private", owner=other_user)
    assert behind() == {"Ours": 1}

    enter("OURS", 3, 1, visibility="private")
    enter("ours", 4, 1).delete()
    assert behind() == {"Ours": 3}

    api.patch(f"/api/v1/submissions/{entry.pk}/", {"model": "Fresh"}, JSON)
    enter("fresh", 1, 1, visibility="private")
    assert behind() == {"Fresh": 4}


def test_a_baseline_takes_no_rank_from_a_model(client, enter):
    enter("Heuristic", 10, 1, owner=None)
    enter("Weak", 0, 1)

    assert [(each["model"], each["rank"]) for each in client.get(BOARD).json()["entries"]] == [
        ("Heuristic", None),
        ("Weak", [1, 1]),
    ]
