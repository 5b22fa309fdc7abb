"""The staff's page of hosted runs."""

from uuid import UUID

from django.contrib import messages
from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

import scoring
from tasks_app.hosted import evaluations
from tasks_app.hosted.forms import ContinueForm, StartForm
from tasks_app.hosted.models import Evaluation, Server
from tasks_app.hosted.progress import latest_progress

ENDED_SHOWN = 50


@staff_member_required
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    form = StartForm(request.POST if request.method == "POST" else None)
    if form.is_bound and (evaluation := form.start()):
        messages.success(request, f"{evaluation.submission} is under way.")
        return redirect("hosted:index")
    context = {"form": form, "has_servers": Server.objects.exists(), "runs": latest_progress(ENDED_SHOWN)}
    return render(request, "hosted/index.html", context, status=400 if form.is_bound else 200)


@staff_member_required
@require_safe
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "hosted/_runs.html", {"runs": latest_progress(ENDED_SHOWN)})


@staff_member_required
@require_POST
def pause(request: HttpRequest, pk: UUID) -> HttpResponse:
    evaluations.pause(get_object_or_404(Evaluation, pk=pk), f"Paused by {request.user}.")
    return redirect("hosted:index")


@staff_member_required
@require_POST
def resume(request: HttpRequest, pk: UUID) -> HttpResponse:
    evaluation, form = get_object_or_404(Evaluation, pk=pk), ContinueForm(request.POST)
    try:
        if form.is_valid():
            evaluations.resume(evaluation, form.cleaned_data["max_total_tokens"])
        else:
            messages.error(request, "The token cap must be a whole number, 1 or more.")
    except scoring.InputError as error:
        messages.error(request, str(error))
    return redirect("hosted:index")


@staff_member_required
@require_http_methods(["GET", "HEAD", "POST"])
def cancel(request: HttpRequest, pk: UUID) -> HttpResponse:
    evaluation = get_object_or_404(Evaluation, pk=pk)
    if request.method != "POST":
        return render(request, "hosted/cancel.html", {"evaluation": evaluation})
    evaluations.cancel(evaluation)
    return redirect("hosted:index")
