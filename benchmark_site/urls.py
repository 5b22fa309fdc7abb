from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.urls import include, path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from benchmark_site import views
from tasks_app.operations.metrics import metrics

admin.site.site_header = admin.site.site_title = "Spatial Arena moderation"
admin.site.login = login_required(admin.site.login)  # type: ignore[method-assign]  # one sign-in, with its limits

handler404 = views.not_found

urlpatterns = [
    path("", include("tasks_app.insights.urls")),
    path("", include("tasks_app.leaderboards.urls")),
    path("", include("tasks_app.studies.urls")),
    path("", include("tasks_app.play.urls")),
    path("", include("tasks_app.hosted.urls")),
    path("", include("tasks_app.submissions.urls")),
    path("", include("tasks_app.catalog.urls")),
    path("", include("tasks_app.accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("method/", TemplateView.as_view(template_name="method.html"), name="method"),
    path("admin/", admin.site.urls),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("favicon.ico", views.icon),
    path("healthz", views.health, name="health"),
    path("metrics", metrics, name="metrics"),
]
