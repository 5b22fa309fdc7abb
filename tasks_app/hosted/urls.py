from django.urls import path

from tasks_app.hosted import views

app_name = "hosted"
urlpatterns = [
    path("hosted/", views.index, name="index"),
    path("hosted/runs/", views.watch, name="watch"),
    path("hosted/<uuid:pk>/pause/", views.pause, name="pause"),
    path("hosted/<uuid:pk>/continue/", views.resume, name="resume"),
    path("hosted/<uuid:pk>/cancel/", views.cancel, name="cancel"),
]
