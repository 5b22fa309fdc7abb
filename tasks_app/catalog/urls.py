from django.urls import path

from tasks_app.catalog import api, prompts, views

TASK = "levels/<slug:edition>/<slug:task>/"
API_TASK = "api/v1/editions/<slug:edition>/tasks/<slug:task>/"

app_name = "catalog"
urlpatterns = [
    path("levels/", views.first_task, name="index"),
    path("levels/<slug:edition>/", views.first_task, name="edition"),
    path(TASK, views.levels, name="levels"),
    path(f"{TASK}<str:slug>/", views.level, name="level"),
    path(f"{TASK}<str:slug>/pictures/<name>.png", views.picture, name="picture"),
    path(f"{TASK}<str:slug>/media/<name>", views.media, name="media"),
    path("prompts/", prompts.first_task, name="prompts-index"),
    path("prompts/<slug:edition>/", prompts.first_task, name="prompts-edition"),
    path("prompts/<slug:edition>/<slug:task>/", prompts.download, name="prompts"),
    path("api/v1/editions/", api.EditionList.as_view(), name="api-editions"),
    path(f"{API_TASK}levels/", api.LevelList.as_view(), name="api-levels"),
    path(f"{API_TASK}levels/<str:slug>/", api.LevelDetail.as_view(), name="api-level"),
    path(f"{API_TASK}levels/<str:slug>/question/", prompts.QuestionView.as_view(), name="api-question"),
]
