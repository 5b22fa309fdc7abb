"""A researcher who makes a study, and the people who take it."""

from tasks_app.studies.models import Study
from tests.tasks_app.play.visitors import Visitor, attempt_in, level_set_of

CHOICES = {
    "title": "Lamps in the lab",
    "level_count": 6,
    "levels_each": 2,
    "cap": 5,
    "seconds_each": 60,
    "seed": 1,
    "consent_text": "We study <b>lamps</b>.",
    "completion_code": "C0DE-42",
}


def choices(version, **changes):
    return CHOICES | {"level_sets": level_set_of(version, "lamp").pk} | changes


def make_study(researcher, version, **changes):
    assert researcher.post("/studies/new/", choices(version, **changes)).status_code == 302
    return Study.objects.first()


class Recruit(Visitor):
    place = None

    def join(self, study, name="P1"):
        response = self.post(f"{study.join_url}?participant={name}", {"consent": "yes"})
        self.place = response.get("Location")
        return response

    def next(self):
        return attempt_in(self.post(self.place))

    def finish(self, **how):
        return [self.answer(attempt, **how) for attempt in iter(self.next, None)]


def recruit(study, name="P1"):
    person = Recruit()
    assert person.join(study, name).status_code == 302
    return person
