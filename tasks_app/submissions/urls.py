from django.urls import path, register_converter

from tasks_app.submissions import api, episode_api
from tasks_app.submissions.converters import EntryConverter
from tasks_app.submissions.models import Visibility
from tasks_app.submissions.views import manage, results, upload

register_converter(EntryConverter, "entry")

SEEN = "<entry:address>/"
ONE = "submissions/<uuid:pk>/"

app_name = "submissions"
urlpatterns = [
    path("submit/", upload.submit, name="submit"),
    path("submit/sample.jsonl", upload.sample, name="sample"),
    path("submissions/", manage.mine, name="mine"),
    path(SEEN, results.detail, name="detail"),
    path(f"{SEEN}progress/", results.progress, name="progress"),
    path(f"{SEEN}results.csv", results.export, {"kind": "csv"}, name="export"),
    path(f"{SEEN}results.parquet", results.export, {"kind": "parquet"}, name="export-parquet"),
    path(f"{SEEN}results/<slug:task>/", results.detail, name="run"),
    path(f"{SEEN}results/<slug:task>/<slug>/", results.result, name="result"),
    path(f"{SEEN}results/<slug:task>/<slug>/replay.json", results.replay, name="replay"),
    path(f"{ONE}edit/", manage.edit, name="edit"),
    path(f"{ONE}publish/", manage.set_visibility, {"visibility": Visibility.PUBLIC}, name="publish"),
    path(f"{ONE}unpublish/", manage.set_visibility, {"visibility": Visibility.PRIVATE}, name="unpublish"),
    path(f"{ONE}add/", upload.add_files, name="add"),
    path(f"{ONE}missing.csv", manage.missing, name="missing"),
    path(f"{ONE}review-link/", manage.review_link, name="review-link"),
    path(f"{ONE}co-authors/", manage.invite, name="invite"),
    path(f"{ONE}co-authors/<str:username>/remove/", manage.remove_co_author, name="remove-co-author"),
    path(f"{ONE}accept/", manage.accept_invitation, name="accept"),
    path(f"{ONE}retry/", manage.retry, name="retry"),
    path(f"{ONE}delete/", manage.delete, name="delete"),
    path(f"{ONE}files/<int:file_pk>/", manage.download, name="download"),
    path("entries/<uuid:address>/", results.detail),  # where played entries lay, which papers may cite
    path("episodes/<uuid:pk>/", results.episode, name="episode"),
    path("episodes/<uuid:pk>/replay/", results.episode_replay, name="episode-replay"),
    path("api/v1/episodes/", episode_api.Reset.as_view(), name="api-episode-reset"),
    path("api/v1/episodes/<uuid:pk>/", episode_api.Observe.as_view(), name="api-episode"),
    path("api/v1/episodes/<uuid:pk>/step/", episode_api.Step.as_view(), name="api-episode-step"),
    path("api/v1/submissions/", api.SubmissionList.as_view(), name="api-list"),
    path("api/v1/submissions/check/", api.DryRunView.as_view(), name="api-check"),
    path(f"api/v1/{ONE}files/", api.MoreFiles.as_view(), name="api-files"),
    path(f"api/v1/{ONE}co-authors/", api.CoAuthorList.as_view(), name="api-co-authors"),
    path(f"api/v1/{ONE}co-authors/<str:username>/", api.CoAuthorDetail.as_view(), name="api-co-author"),
    path("api/v1/invitations/", api.InvitationList.as_view(), name="api-invitations"),
    path(f"api/v1/{ONE}accept/", api.Acceptance.as_view(), name="api-accept"),
    path(f"api/v1/{ONE}missing/", api.MissingLevels.as_view(), name="api-missing"),
    path(f"api/v1/{ONE}", api.SubmissionDetail.as_view(), name="api-detail"),
    path(f"api/v1/{ONE}results/", api.ResultList.as_view(), name="api-results"),
]
