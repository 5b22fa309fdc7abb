from django.urls import path
from django.views.generic import TemplateView

from tasks_app.studies.views import owner, participant

STUDY = "studies/<uuid:pk>/"
PLACE = "participants/<uuid:pk>/"

app_name = "studies"
urlpatterns = [
    path("studies/", owner.mine, name="mine"),
    path("studies/new/", owner.create, name="create"),
    path("studies/new/forecast/", owner.forecast, name="forecast"),
    path(STUDY, owner.detail, name="detail"),
    path(f"{STUDY}close/", owner.set_open, {"is_open": False}, name="close"),
    path(f"{STUDY}reopen/", owner.set_open, {"is_open": True}, name="reopen"),
    path(f"{STUDY}cap/", owner.set_cap, name="cap"),
    path(f"{STUDY}delete/", owner.delete, name="delete"),
    path(f"{STUDY}results.csv", owner.results_csv, name="csv"),
    path(f"{STUDY}results.jsonl", owner.results_jsonl, name="jsonl"),
    path(f"{STUDY}payments.csv", owner.payments, name="payments"),
    path("join/<slug:token>/", participant.join, name="join"),
    path(PLACE, participant.place, name="place"),
    path(f"{PLACE}withdraw/", participant.withdraw, name="withdraw"),
    path(
        "participants/withdrawn/",
        TemplateView.as_view(template_name="studies/withdrawn.html"),
        name="withdrawn",
    ),
]
