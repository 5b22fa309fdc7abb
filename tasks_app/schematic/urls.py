from django.urls import path

from tasks_app.schematic import api

app_name = "schematic"
urlpatterns = [
    path("api/v1/episodes/", api.Reset.as_view(), name="api-reset"),
    path("api/v1/episodes/<uuid:pk>/", api.Episode.as_view(), name="api-episode"),
    path("api/v1/episodes/<uuid:pk>/step/", api.Step.as_view(), name="api-step"),
    path("api/v1/schematic-entries/", api.EntryList.as_view(), name="api-entries"),
    path("api/v1/schematic-entries/<uuid:pk>/", api.EntryDetail.as_view(), name="entry"),
]
