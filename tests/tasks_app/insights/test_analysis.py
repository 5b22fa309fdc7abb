import pytest

from scoring.drawing import Rect
from scoring.stats.intervals import wilson
from tasks_app.insights.chart import PLOT_HEIGHT
from tasks_app.insights.wording import wording
from tasks_app.submissions.models import Prediction
from tests.tasks_app.insights.helpers import file_as_reported, lamp_rows, naming

pytestmark = pytest.mark.django_db

PAGE = "/analysis/practice/lamp/"


def test_each_failure_counts_once_and_links_to_its_levels(client, practice, upload):
    short = {"task": "lamp", "id": "lamp-p009", "answer": {"actions": []}}
    entry = upload(practice, [*lamp_rows("++++????"), short])
    Prediction.objects.filter(level__slug="lamp-p005").update(state="truncated")

    found = {}
    for kind, (share,) in client.get(PAGE).context["kinds"]:
        page = client.get(f"{PAGE}failures/{naming(entry, kind=kind.key)}").context["page"]
        found[kind.words] = share.rate, [level.position for level, _ in page]

    assert found == {
        "No answer in the reply": (0.3, [5, 6, 7]),
        "Cut off": (0.1, [4]),
        "Too many or too few joints are set": (0.1, [8]),
        "The level has no answer": (0.1, [9]),
    }
    assert client.get(f"{PAGE}failures/{naming(entry, kind='other')}").status_code == 404


@pytest.mark.parametrize(
    ("error", "key", "words"),
    [
        ("bad_direction_token_<b>", "bad_direction_token", "A roll is not a direction"),
        ("pattern_mismatch_top_face", "pattern_mismatch_top_face", "The wrong face ends on top"),
        ("a_new_error", "a_new_error", "A new error"),
    ],
)
def test_error_names_become_words(error, key, words):
    assert wording(error) == (key, words)


def test_the_chart_draws_each_rate_with_its_interval(client, enter):
    enter("+++???????")

    chart = client.get(PAGE).context["chart"]

    (series,) = chart.series
    easiest = series.points[0]
    assert [point.scores.pass_rate for point in series.points] == [1, 0.25, 0, 0]
    bar = next(shape for shape in chart.drawing(760).shapes if isinstance(shape, Rect))
    assert bar.height == pytest.approx((1 - wilson(2, 2).low) * PLOT_HEIGHT)
    assert len(client.get(easiest.url).context["page"]) == 2


def test_the_hardest_levels_rest_on_ranked_public_models_of_one_table(client, enter):
    enter("+++++++??+")
    enter("++++++?+?+")
    enter("        ++")
    enter("++++++++++", visibility="private")
    enter("++++++++++", owner=None)
    file_as_reported(enter("?+++++++++"))

    def hardest(query=""):
        return [(hard.level.position, hard.solvers) for hard in client.get(PAGE + query).context["page"]]

    assert hardest()[:4] == [(8, 0), (6, 1), (7, 1), (0, 2)]
    assert hardest("?table=Run+by+the+submitter")[0] == (0, 0)


def test_an_empty_board_says_so(client, practice):
    assert "Nothing to analyse yet" in client.get(PAGE).text
