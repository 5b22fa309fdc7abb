from django.urls import path

from tasks_app.play.views import baseline, player, practice, tour

TASK = "<slug:edition>/<slug:task>/"
LEVEL = f"play/{TASK}<slug>/"
ATTEMPT = "attempts/<uuid:pk>/"

app_name = "play"
urlpatterns = [
    path("play/", player.index, name="index"),
    path(f"play/{TASK}", practice.first_unsolved, name="task"),
    path(LEVEL, practice.page, name="practice"),
    *(path(f"{LEVEL}{name}/", getattr(practice, name), name=name) for name in practice.ENDPOINTS),
    path(f"{LEVEL}report/", practice.report, name="report"),
    path(f"baseline/{TASK}", baseline.start, name="start"),
    path(f"baseline/{TASK}ranking/", player.ranking, name="ranking"),
    path(ATTEMPT, baseline.page, name="attempt"),
    path(f"{ATTEMPT}advance/", baseline.advance, name="attempt-advance"),
    path(f"{ATTEMPT}answer/", baseline.answer, name="attempt-answer"),
    path(f"{ATTEMPT}replay/", baseline.replay, name="attempt-replay"),
    path(f"{ATTEMPT}report/", baseline.report, name="attempt-report"),
    path(f"{ATTEMPT}give-up/", baseline.give_up, name="give-up"),
    path("tour/", tour.start, name="tour-start"),
    path("tour/<uuid:pk>/", tour.page, name="tour"),
    path("tour/<uuid:pk>/preview.png", tour.preview, name="tour-preview"),
    path("tour/<uuid:pk>/<slug:task>/", tour.side_by_side, name="tour-level"),
    path("progress/", player.progress, name="progress"),
    path("progress/delete/", player.forget, name="forget"),
]
