from django.urls import path

from scoring.drawing.charts import CONTENT_TYPES
from scoring.reports.formats import FORMATS
from tasks_app.insights import api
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
    path(f"{FROZEN}revoke/", paper.revoke, name="revoke"),
    path("api/v1/editions/<slug:edition>/table/", api.Table.as_view(), name="api-table"),
    path("api/v1/editions/<slug:edition>/comparison/", api.Comparisons.as_view(), name="api-comparison"),
]
urlpatterns += [path(f"{TABLE}table.{kind}", paper.live, {"kind": kind}) for kind in FORMATS]
urlpatterns += [path(f"{FROZEN}table.{kind}", paper.frozen, {"kind": kind}) for kind in paper.FROZEN_FORMATS]
for kind in CONTENT_TYPES:
    urlpatterns += [
        path(f"{COMPARE}chart.{kind}", compare.chart, {"kind": kind}, name=f"compare-chart-{kind}"),
        path(f"{ANALYSIS}chart.{kind}", analysis.analysis, {"kind": kind}, name=f"analysis-chart-{kind}"),
    ]
