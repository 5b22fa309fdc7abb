from tasks_app.catalog.models import Edition, Level
from tasks_app.play.models import Attempt
from tasks_app.submissions.models import Submission
from tests.support.factories import answers, load_edition, records
from tests.tasks_app.play.visitors import Visitor, small_practice
from tests.tasks_app.studies.recruits import make_study


def test_staff_delete_an_edition_with_its_baselines_and_play(admin_client, upload):
    mistyped, kept = small_practice(lamp=10), load_edition(lamp=records("lamp"))
    for version in (mistyped, kept):
        upload(version, answers("lamp", right=2), owner=None)
    Visitor().play()
    url = f"/admin/catalog/edition/{mistyped.edition_id}/delete/"

    page = admin_client.get(url).text
    admin_client.post(url, {"post": "yes"})

    assert (Edition.objects.get(), Submission.objects.get().version) == (kept.edition, kept)
    assert (Level.objects.count(), Attempt.objects.count()) == (10, 0)
    assert all(text in page for text in ("Levels: 10", "Built-in baselines: 1", "Attempts: 1"))


def test_an_edition_stays_while_users_work_rests_on_it(admin_client, upload):
    version = small_practice(lamp=10)
    upload(version, answers("lamp", right=2))
    study = make_study(admin_client, version)

    page = admin_client.post(f"/admin/catalog/edition/{version.edition_id}/delete/", {"post": "yes"}).text

    assert all(text in page for text in ("Submissions: 1", "Studies: 1"))
    assert study.title not in page
    assert Submission.objects.get().version.edition == version.edition
