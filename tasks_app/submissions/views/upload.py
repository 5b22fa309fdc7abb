from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

import scoring
from scoring.core.benchmarks import PRACTICE
from scoring.predictions.wording import condensed
from tasks_app.accounts.authentication import SignedInRequest
from tasks_app.accounts.models import User
from tasks_app.catalog.models import EditionVersion
from tasks_app.catalog.selectors import missing_benchmarks
from tasks_app.common.attachments import attachment
from tasks_app.submissions import intake
from tasks_app.submissions.authors import find_authored
from tasks_app.submissions.dry_run import dry_run
from tasks_app.submissions.forms import FilesForm, UploadForm
from tasks_app.submissions.practice import sample_lines
from tasks_app.submissions.uploads import Upload

Context = dict[str, object]


@require_http_methods(["GET", "HEAD", "POST"])
def submit(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _submit_page(request, UploadForm(initial=request.GET.dict()), {})
    if not isinstance(request.user, User):
        return _go_to(request, redirect_to_login(request.path).url)
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _submit_page(request, form, {"problems": form.problems()})
    submission = form.instance
    submission.owner, submission.version = request.user, form.versions[form.cleaned_data["edition"]]
    upload = _read(form, submission.version)
    if form.is_dry_run or upload.reading.problems:
        return _submit_page(request, form, _findings(form, upload))
    try:
        return _go_to(request, intake.accept(submission, upload).get_absolute_url())
    except scoring.InputError as error:
        return _submit_page(request, form, {"problems": error.problems})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def add_files(request: SignedInRequest, pk: UUID) -> HttpResponse:
    submission = find_authored(request, pk)
    form = FilesForm(request.POST, request.FILES) if request.method == "POST" else FilesForm()
    form.offer_tasks([submission.version])
    context: Context = {"problems": form.problems()}
    if form.is_valid():
        upload = _read(form, submission.version)
        if form.is_dry_run or upload.reading.problems:
            context = _findings(form, upload)
        else:
            try:
                intake.add_files(submission, upload)
                return _go_to(request, submission.get_absolute_url())
            except scoring.InputError as error:
                context = {"problems": error.problems}
    return _page(request, "submissions/add_files.html", context | {"form": form, "submission": submission})


@require_safe
def sample(request: HttpRequest) -> HttpResponse:
    return attachment("".join(sample_lines()), "sample-predictions.jsonl", "application/jsonl")


def _read(form: FilesForm, version: EditionVersion) -> Upload:
    return Upload(version, form.cleaned_data["file"], form.options())


def _findings(form: FilesForm, upload: Upload) -> Context:
    problems = condensed(upload.reading.problems)
    return {"report": dry_run(upload), "problems": problems, "options": form.options()}


def _submit_page(request: HttpRequest, form: UploadForm, findings: Context) -> HttpResponse:
    context: Context = {
        "form": form,
        "tasks": scoring.TASKS.values(),
        "has_sample": PRACTICE.slug in form.versions,
        "missing": missing_benchmarks(form.versions.values()),
    }
    return _page(request, "submissions/submit.html", context | findings)


def _page(request: HttpRequest, template: str, context: Context) -> HttpResponse:
    """htmx gets the findings alone, so that the form stays as it is, chosen files and all."""
    template = "submissions/_findings.html" if _is_htmx(request) else template
    return render(request, template, context | {"max_bytes": settings.MAX_UPLOAD_BYTES})


def _go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if _is_htmx(request) else redirect(url)


def _is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
