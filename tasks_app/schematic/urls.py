from django.urls import path

from tasks_app.schematic import api, views
from tasks_app.submissions.urls import SEEN

BOARD = "leaderboards/<slug:edition>/<slug:task>/schematic/"

app_name = "schematic"
urlpatterns = [
    path(BOARD, views.board, name="board"),
    path(f"{BOARD}export.csv", views.export, name="csv"),
    path("entries/<uuid:pk>/", views.entry, name="entry"),
    path("entries/<uuid:pk>/visibility/", views.set_visibility, name="visibility"),
    path("entries/<uuid:pk>/delete/", views.delete, name="delete"),
    path("episodes/<uuid:pk>/", views.episode, name="episode"),
    path("episodes/<uuid:pk>/replay/", views.episode_replay, name="episode-replay"),
    path("episodes/<uuid:pk>/frame/", views.episode_frame, name="episode-frame"),
    path(
        f"{SEEN}results/<slug:task>/<slug>/<int:repeat>/frame/",
        views.result_frame,
        name="result-frame",
    ),
    path(
        "api/v1/editions/<slug:edition>/leaderboards/<slug:task>/schematic/",
        api.Leaderboard.as_view(),
        name="api-board",
    ),
    path("api/v1/episodes/", api.Reset.as_view(), name="api-reset"),
    path("api/v1/episodes/<uuid:pk>/", api.Episode.as_view(), name="api-episode"),
    path("api/v1/episodes/<uuid:pk>/step/", api.Step.as_view(), name="api-step"),
    path("api/v1/schematic-entries/", api.EntryList.as_view(), name="api-entries"),
    path("api/v1/schematic-entries/<uuid:pk>/", api.EntryDetail.as_view(), name="api-entry"),
]
