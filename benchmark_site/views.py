"""Pages that belong to no app."""

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache

from tasks_app.catalog.models import Edition
from tasks_app.catalog.selectors import NotLoaded
from tasks_app.common.errors import is_api, problem_response


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Edition.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is not answering.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def icon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for this wherever a page names no icon, as in the admin and the API."""
    return redirect(static("img/mark.svg"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = exception.args[0] if exception.args else None
    message = cause if isinstance(cause, str) and "matches the given query" not in cause else None
    if is_api(request):
        return problem_response(404, message or "There is nothing at this address.")
    benchmark = exception.benchmark if isinstance(exception, NotLoaded) else None
    return render(request, "404.html", {"message": message, "benchmark": benchmark}, status=404)
