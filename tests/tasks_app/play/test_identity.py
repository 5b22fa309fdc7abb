"""What a player has seen, and whose history it is."""

import pytest
from django.db.models import F

from tasks_app.play.models import Attempt, Exposure, FaultReport, Player
from tests.support.factories import answers
from tests.tasks_app.play.visitors import Visitor, level_set_of

SPOILERS = {
    "level page": lambda visitor, slug: visitor.get(f"/levels/practice/lamp/{slug}/"),
    "practice page": lambda visitor, slug: visitor.get(f"/play/practice/lamp/{slug}/"),
    "preview": lambda visitor, slug: visitor.send(f"/play/practice/lamp/{slug}/preview/", answer={}),
    "check": lambda visitor, slug: visitor.send(f"/play/practice/lamp/{slug}/check/", answer={}),
    "solution": lambda visitor, slug: visitor.send(f"/play/practice/lamp/{slug}/solution/"),
}
LEVELS = {f"lamp-p{number:03}" for number in range(1, 11)}


@pytest.fixture
def three_levels(practice):
    level_set_of(practice, "lamp").levels.filter(position__gte=3).update(for_baseline=False)


@pytest.mark.usefixtures("three_levels")
@pytest.mark.parametrize("has_player", [False, True])
@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_level_that_was_given_away_is_never_assigned(visitor, spoiler, has_player):
    if has_player:
        visitor.start("cube1")
    assert SPOILERS[spoiler](visitor, "lamp-p002").status_code == 200
    assert visitor.play_all() == {"lamp-p001", "lamp-p003"}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_level_that_is_given_away_during_the_attempt_does_not_count(visitor, spoiler):
    attempt = visitor.start()
    SPOILERS[spoiler](visitor.another_tab(), attempt.level.slug)
    assert visitor.answer(attempt).exclusion == "seen"
    assert not Attempt.objects.counted().exists()


def test_a_models_answers_give_levels_away(visitor, practice, upload):
    submission = upload(practice, answers("lamp", right=4))
    assert visitor.get(f"/api/v1/submissions/{submission.pk}/results/").status_code == 200
    assert visitor.play_all() == set(sorted(LEVELS)[4:])


def test_browsing_costs_no_rows_and_a_damaged_cookie_is_ignored(visitor):
    visitor.get("/levels/practice/lamp/lamp-p001/")
    assert not Player.objects.exists()
    visitor.cookies["seen_levels"] = "nonsense"
    assert visitor.play().exclusion == ""


class TestTwins:
    @pytest.fixture(autouse=True)
    def _shared_ids(self, practice):
        """As in the published data, where the two cube tasks use the same ids."""
        for task in ("cube1", "cube2"):
            for level in level_set_of(practice, task).levels.all():
                level.slug = f"C{level.position}"
                level.save()

    def test_a_seen_or_played_twin_is_never_assigned(self, visitor):
        visitor.get("/levels/practice/cube2/C0/")
        played = visitor.play("cube2").level.slug
        assert visitor.play_all("cube1") == {"C1", "C2"} - {played}

    def test_a_twin_seen_during_the_attempt_spoils_it(self, visitor):
        attempt = visitor.start("cube1")
        visitor.get(f"/play/practice/cube2/{attempt.level.slug}/")
        assert visitor.answer(attempt).exclusion == "seen"

    def test_an_attempts_own_page_does_not_spoil_it(self, visitor):
        attempt = visitor.start("cube1")
        visitor.get(attempt.get_absolute_url())
        assert visitor.answer(attempt).exclusion == ""


def test_signing_up_claims_the_history(visitor):
    attempt, password = visitor.play(), "a long password"
    visitor.post("/accounts/signup/", {"username": "ada", "password1": password, "password2": password})
    visitor.post("/accounts/logout/")
    player = Player.objects.get()
    assert (player.user.username, list(player.attempts.counted())) == ("ada", [attempt])
    assert player.consented_at
    assert visitor.get(attempt.get_absolute_url()).status_code == 404


def test_signing_in_merges_two_histories_and_only_a_first_try_counts(visitor, user, three_levels):
    laptop = Visitor()
    laptop.sign_in(user)
    first = [visitor.play(), visitor.play()]
    for attempt in first:
        visitor.get(attempt.get_absolute_url())
    Attempt.objects.update(finished_at=F("started_at"))  # well before those that follow
    laptop.play_all()
    visitor.sign_in(user)
    counted = Player.objects.get().attempts.counted()
    assert set(first) < set(counted)
    assert (counted.count(), Attempt.objects.filter(exclusion="seen").count()) == (3, 2)


def test_a_level_seen_only_after_its_attempt_still_counts_when_histories_merge(visitor, user):
    laptop = Visitor()
    laptop.sign_in(user)
    attempt = laptop.play()
    SPOILERS["check"](visitor, attempt.level.slug)
    visitor.sign_in(user)
    assert list(Attempt.objects.counted()) == [attempt]


def test_two_attempts_under_way_merge_into_one(visitor, user):
    laptop = Visitor()
    laptop.sign_in(user)
    kept, dropped = laptop.start(), visitor.start()
    visitor.sign_in(user)
    assert dict(Attempt.objects.values_list("pk", "ending")) == {kept.pk: "open", dropped.pk: "left"}


def test_what_was_seen_before_signing_in_follows_the_account(visitor, user, three_levels):
    laptop = Visitor()
    laptop.sign_in(user)
    laptop.start("cube1")
    visitor.get("/levels/practice/lamp/lamp-p002/")
    visitor.sign_in(user)
    assert laptop.play_all() == {"lamp-p001", "lamp-p003"}


@pytest.mark.parametrize("signed_in", [False, True])
def test_deleting_ones_play_leaves_nothing_of_it_and_all_of_other_peoples(visitor, user, signed_in):
    theirs = Visitor().play()
    if signed_in:
        visitor.sign_in(user)
    visitor.get(visitor.play().get_absolute_url())
    visitor.send("/play/practice/lamp/lamp-p001/report/", text="It is upside down.")
    assert "Delete all your play?" in visitor.get("/progress/delete/").text
    assert (Attempt.objects.count(), FaultReport.objects.count(), Exposure.objects.count()) == (2, 1, 1)

    assert "Nothing yet" in visitor.post("/progress/delete/", follow=True).text
    assert (Player.objects.get(), Attempt.objects.get()) == (theirs.player, theirs)
    assert not FaultReport.objects.exists()
    assert not Exposure.objects.exists()
    assert "I am 18 or older" in visitor.get("/baseline/practice/lamp/").text
