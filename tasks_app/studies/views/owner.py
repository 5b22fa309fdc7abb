"""What a researcher does with a study. For anyone else, it does not exist."""

import json
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from tasks_app.accounts.authentication import SignedInRequest
from tasks_app.common.attachments import attachment, csv_attachment
from tasks_app.play.identity import id_for_browser
from tasks_app.studies import export, links
from tasks_app.studies.design import Plan, parts_of
from tasks_app.studies.forms import CapForm, PlanForm, StudyForm
from tasks_app.studies.models import Study
from tasks_app.studies.results import results_of


def _own(request: SignedInRequest, pk: UUID) -> Study:
    return get_object_or_404(request.user.studies, pk=pk)


@login_required
@require_safe
def mine(request: SignedInRequest) -> HttpResponse:
    studies = request.user.studies.annotate(joined=Count("participants"))
    return render(request, "studies/mine.html", {"studies": studies.order_by("-created_at")})


@login_required
def create(request: SignedInRequest) -> HttpResponse:
    form = StudyForm(request.POST or None, owner=request.user)
    if form.is_valid():
        # What is posted includes the CSRF token, which differs each time that the form is shown.
        return redirect(form.create(id_for_browser(request, f"{request.user.pk} {request.POST.urlencode()}")))
    choices = PlanForm({field.name: field.value() for field in form}, owner=request.user)
    return render(request, "studies/create.html", {"form": form, "choices": choices})


@login_required
@require_safe
def forecast(request: SignedInRequest) -> HttpResponse:
    return render(request, "studies/_forecast.html", {"choices": PlanForm(request.GET, owner=request.user)})


@login_required
@require_safe
def detail(request: SignedInRequest, pk: UUID) -> HttpResponse:
    study = _own(request, pk)
    link = request.build_absolute_uri(study.join_url)
    context = {
        "study": study,
        "plan": Plan(study, parts_of(study)),
        "results": results_of(study),
        "link": link,
        "prolific_link": links.for_prolific(link),
        "is_local": links.is_local(link),
        "cap_form": CapForm(instance=study),
    }
    return render(request, "studies/detail.html", context)


@login_required
@require_POST
def set_open(request: SignedInRequest, pk: UUID, is_open: bool) -> HttpResponse:
    study = _own(request, pk)
    study.is_open = is_open
    study.save(update_fields=["is_open"])
    closed = "The study is closed. Those who have joined can still finish."
    messages.success(request, "The study is open again." if is_open else closed)
    return redirect(study)


@login_required
@require_POST
def set_cap(request: SignedInRequest, pk: UUID) -> HttpResponse:
    study = _own(request, pk)
    form = CapForm(request.POST, instance=study)
    if form.is_valid():
        study.save(update_fields=["cap"])
        messages.success(request, f"The cap is now {study.cap}.")
    else:
        messages.error(request, f"The cap is unchanged. {form.errors['cap'][0]}")
    return redirect(study)


@login_required
def delete(request: SignedInRequest, pk: UUID) -> HttpResponse:
    study = _own(request, pk)
    if request.method != "POST":
        return render(request, "studies/delete.html", {"study": study})
    study.delete()
    messages.success(request, f"{study} is deleted, with its participants and their answers.")
    return redirect("studies:mine")


@login_required
@require_safe
def results_csv(request: SignedInRequest, pk: UUID) -> HttpResponse:
    study = _own(request, pk)
    rows = [
        row._replace(answer="" if row.answer is None else json.dumps(row.answer))
        for row in export.result_rows(study)
    ]
    return csv_attachment([export.Row._fields, *rows], _filename(study, "results.csv"))


@login_required
@require_safe
def results_jsonl(request: SignedInRequest, pk: UUID) -> HttpResponse:
    study = _own(request, pk)
    lines = "".join(json.dumps(row._asdict()) + "\n" for row in export.result_rows(study))
    return attachment(lines, _filename(study, "results.jsonl"), "application/jsonl")


@login_required
@require_safe
def payments(request: SignedInRequest, pk: UUID) -> HttpResponse:
    study = _own(request, pk)
    rows = [[each] for each in ["participant_id", *export.ids_to_pay(study)]]
    return csv_attachment(rows, _filename(study, "payments.csv"))


def _filename(study: Study, ending: str) -> str:
    return f"{slugify(study.title) or 'study'}-{ending}"
