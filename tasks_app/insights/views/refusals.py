from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tasks_app.insights.entries import RefusalError

View = Callable[..., HttpResponse]


def explains_refusals(view: View) -> View:
    """For a view whose route names an edition. Django's own 400 page would not say what went wrong."""

    @wraps(view)
    def explaining(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except RefusalError as refusal:
            return render(request, "insights/refused.html", {"reason": str(refusal), **route}, status=400)

    return explaining
