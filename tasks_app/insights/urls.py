from django.urls import path

from tasks_app.insights.views import analysis, compare, paper, profiles

COMPARE = "compare/<slug:edition>/<slug:task>/"
ANALYSIS = "analysis/<slug:edition>/<slug:task>/"
TABLE = "tables/<slug:edition>/"
FROZEN = "frozen/<uuid:pk>/"

app_name = "insights"
urlpatterns = [
    path("compare/<slug:edition>/", compare.across_tasks, name="across-tasks"),
    path(COMPARE, compare.on_task, name="compare"),
    path(f"{COMPARE}export.csv", compare.export, {"kind": "csv"}, name="compare-csv"),
    path(f"{COMPARE}export.json", compare.export, {"kind": "json"}, name="compare-json"),
    path(ANALYSIS, analysis.analysis, name="analysis"),
    path(f"{ANALYSIS}failures/", analysis.failures, name="failures"),
    path("models/", profiles.models, name="models"),
    path(TABLE, paper.live, name="table"),
    path(f"{TABLE}freeze/", paper.freeze, name="freeze"),
    path(FROZEN, paper.frozen, name="frozen"),
]
for kind in ("tex", "md", "csv"):
    urlpatterns += [
        path(f"{TABLE}table.{kind}", paper.live, {"kind": kind}),
        path(f"{FROZEN}table.{kind}", paper.frozen, {"kind": kind}),
    ]
