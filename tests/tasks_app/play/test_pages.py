import pytest

from tasks_app.play.models import Attempt
from tests.tasks_app.play.visitors import Visitor, age, level_set_of


def test_practice_is_remembered_and_counts_towards_nothing(visitor, practice):
    assert visitor.get("/play/practice/lamp/").url == "/play/practice/lamp/lamp-p001/"
    solution = level_set_of(practice, "lamp").levels.first().problem.solution()
    for _ in range(2):
        reply = visitor.send("/play/practice/lamp/lamp-p001/check/", answer=solution)
        assert reply.json()["status"] == "passed"
    assert visitor.get("/play/practice/lamp/").url == "/play/practice/lamp/lamp-p002/"
    assert "1 of 10 solved" in visitor.get("/play/").text
    assert not Attempt.objects.counted().exists()


def test_a_level_is_solved_in_practice_only_before_its_solution_is_shown(visitor, practice):
    before, after = level_set_of(practice, "lamp").levels.all()[:2]
    visitor.send(f"/play/practice/lamp/{before.slug}/check/", answer=before.problem.solution())
    for level in (before, after):
        url = f"/play/practice/lamp/{level.slug}/"
        reply = visitor.send(f"{url}check/", answer=visitor.send(f"{url}solution/").json()["answer"]).json()
    assert "1 of 10 solved" in visitor.get("/play/").text
    assert (reply["status"], reply["helped"]) == ("passed", True)
    assert visitor.get("/play/practice/lamp/").url == "/play/practice/lamp/lamp-p003/"


def test_progress_shows_every_kind_of_attempt(visitor):
    visitor.play()
    visitor.play(right=False)
    visitor.play(after=-60)
    visitor.give_up(visitor.start())
    age(visitor.start(), 3600)
    page = visitor.get("/progress/").text
    for text in ("1 of 3", "Not solved", "Gave up", ">Left<", "implausibly fast", "Only this browser"):
        assert text in page


def test_the_ranking_holds_signed_in_players_with_enough_attempts(visitor, user, other_user):
    newcomer, anonymous = Visitor(), Visitor()
    visitor.sign_in(user)
    newcomer.sign_in(other_user)
    for _ in range(4):
        for each in (visitor, newcomer, anonymous):
            each.play()
    anonymous.play()
    age(visitor.start(), 3600)
    response = anonymous.get("/baseline/practice/lamp/ranking/")
    assert [(name, each.passed, each.attempts) for name, each in response.context["ranking"]] == [
        ("the-researcher", 4, 5)
    ]


@pytest.mark.parametrize(
    ("after", "right", "looks_it_up"),
    [(3600, False, False), (3600, True, False), (3600, True, True), (20, False, True), (-60, False, False)],
)
def test_a_player_cannot_take_a_failure_out_of_the_ranking(visitor, user, after, right, looks_it_up):
    visitor.sign_in(user)
    for _ in range(5):
        visitor.play()
    visitor.play(after=-60)  # a pass that does not count
    Attempt.objects.filter(pk=visitor.play(right=False).pk).update(exclusion="fault")
    attempt = visitor.start()
    if looks_it_up:
        visitor.get(attempt.level.get_absolute_url())
    visitor.answer(attempt, right=right, after=after, delay=after - 20 if right else 0)
    [(_, record)] = visitor.get("/baseline/practice/lamp/ranking/").context["ranking"]
    assert (record.passed, record.attempts) == (5, 6)


@pytest.mark.parametrize(
    "url", ["/baseline/practice/nope/", "/baseline/nope/lamp/", "/play/practice/lamp/nope/"]
)
def test_what_does_not_exist_is_not_found(visitor, url):
    assert visitor.get(url).status_code == 404
