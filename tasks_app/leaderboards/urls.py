from django.urls import path

from tasks_app.leaderboards import api, subsets, views

BOARD = "leaderboards/<slug:edition>/<slug:task>/"
PLAYED = f"{BOARD}<slug:protocol>/"
API_BOARD = "api/v1/editions/<slug:edition>/leaderboards/<slug:task>/"

app_name = "leaderboards"
urlpatterns = [
    path("", views.home, name="home"),
    path("ranking.svg", views.chart, {"kind": "svg"}, name="chart-svg"),
    path("ranking.png", views.chart, {"kind": "png"}, name="chart-png"),
    path("subsets/<slug:edition>/", subsets.new, name="subsets"),
    path("leaderboards/", views.index, name="index"),
    path("leaderboards/<slug:edition>/", views.overview, name="overview"),
    path(BOARD, views.board, name="board"),
    path(f"{BOARD}export.csv", views.export, {"kind": "csv"}, name="csv"),
    path(f"{BOARD}export.json", views.export, {"kind": "json"}, name="json"),
    path(f"{BOARD}cost.svg", views.cost_chart, {"kind": "svg"}, name="cost-svg"),
    path(f"{BOARD}cost.png", views.cost_chart, {"kind": "png"}, name="cost-png"),
    path(PLAYED, views.board, name="protocol"),
    path(f"{PLAYED}export.csv", views.export, {"kind": "csv"}, name="protocol-csv"),
    path(f"{PLAYED}export.json", views.export, {"kind": "json"}, name="protocol-json"),
    path("api/v1/ranking/", api.HomeRanking.as_view(), name="api-ranking"),
    path("api/v1/editions/<slug:edition>/overview/", api.Overview.as_view(), name="api-overview"),
    path(API_BOARD, api.Leaderboard.as_view(), name="api-board"),
    path(f"{API_BOARD}<slug:protocol>/", api.PlayedTable.as_view()),
]
