from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tasks_app.insights.profiles import by_edition, listings, model_names

ROWS_PER_PAGE = 100


@require_safe
def models(request: HttpRequest) -> HttpResponse:
    """The name is in the query string because it is free text, which a path cannot always hold."""
    number = request.GET.get("page")
    if not (name := request.GET.get("name")):
        page = Paginator(model_names(request.user), ROWS_PER_PAGE).get_page(number)
        return render(request, "insights/models.html", {"page": page})
    if not (found := listings(request.user, name)):
        raise Http404("No public entry bears that model name.")
    shown = Paginator(found, ROWS_PER_PAGE).get_page(number)
    context = {"name": found[0].run.submission.model, "page": shown, "editions": by_edition(list(shown))}
    return render(request, "insights/model.html", context)
