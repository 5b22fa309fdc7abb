from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

import scoring
from scoring.benchmarks import PRACTICE
from tasks_app.accounts.models import User
from tasks_app.catalog.selectors import missing_benchmarks
from tasks_app.common.attachments import attachment
from tasks_app.submissions import intake
from tasks_app.submissions.forms import UploadForm
from tasks_app.submissions.models import Submission
from tasks_app.submissions.practice import sample_lines


@require_http_methods(["GET", "HEAD", "POST"])
def submit(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, UploadForm(initial=request.GET.dict()), [])
    if not isinstance(request.user, User):
        return _go_to(request, redirect_to_login(request.path).url)
    form = UploadForm(request.POST, request.FILES)
    try:
        return _go_to(request, _accept(form, request.user).get_absolute_url())
    except scoring.InputError as error:
        return _page(request, form, error.problems)


@require_safe
def sample(request: HttpRequest) -> HttpResponse:
    return attachment("".join(sample_lines()), "sample-predictions.jsonl", "application/jsonl")


def _accept(form: UploadForm, owner: User) -> Submission:
    if not form.is_valid():
        raise scoring.InputError(*form.problems())
    form.instance.owner = owner
    form.instance.version = form.versions[form.cleaned_data["edition"]]
    return intake.submit(form.instance, form.cleaned_data["file"], form.cleaned_data["task"])


def _page(request: HttpRequest, form: UploadForm, problems: list[scoring.Problem]) -> HttpResponse:
    if _is_htmx(request):  # the form stays as it is, chosen files and all
        return render(request, "submissions/_problems.html", {"problems": problems})
    context = {
        "form": form,
        "problems": problems,
        "tasks": scoring.TASKS.values(),
        "has_sample": PRACTICE.slug in form.versions,
        "missing": missing_benchmarks(form.versions.values()),
        "max_bytes": settings.MAX_UPLOAD_BYTES,
    }
    return render(request, "submissions/submit.html", context)


def _go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if _is_htmx(request) else redirect(url)


def _is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
