import json
from http import HTTPStatus
from uuid import UUID

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

import scoring
from scoring.core.benchmarks import PRACTICE
from scoring.predictions.reading import condensed, without_options
from tasks_app.accounts.models import User
from tasks_app.catalog.selectors import missing_benchmarks
from tasks_app.common.attachments import attachment
from tasks_app.submissions import intake
from tasks_app.submissions.authors import find_authored
from tasks_app.submissions.dry_run import dry_run
from tasks_app.submissions.forms import FilesForm, UploadForm
from tasks_app.submissions.models import Submission
from tasks_app.submissions.practice import sample_lines
from tasks_app.submissions.uploads import Upload

Context = dict[str, object]

EXAMPLE_CHARACTERS = 400
QUESTIONS = {
    "task": "Which task do these rows answer?",
    "id_column": "Which of these names each row’s level?",
    "reply_column": "Which of these holds your model’s replies?",
    "source_model": "Whose answers should be scored?",
}


@require_http_methods(["GET", "HEAD", "POST"])
def submit(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _submit_page(request, UploadForm(initial=request.GET.dict()), {})
    if not isinstance(request.user, User):
        return _signed_out(request)
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _submit_page(request, form, {"problems": form.problems()})
    submission, upload = form.instance, form.upload()
    submission.owner, submission.version = request.user, upload.version
    if form.is_dry_run or upload.reading.problems:
        return _submit_page(request, form, _findings(form, upload))
    try:
        return _go_to(request, intake.accept(submission, upload).get_absolute_url())
    except scoring.InputError as error:
        return _submit_page(request, form, {"problems": error.problems})


@require_http_methods(["GET", "HEAD", "POST"])
def add_files(request: HttpRequest, pk: UUID) -> HttpResponse:
    if not isinstance(request.user, User):
        return _signed_out(request)
    submission = find_authored(request, pk)
    form = FilesForm(request.POST, request.FILES) if request.method == "POST" else FilesForm()
    form.offer_tasks([submission.version])
    context: Context = {"problems": form.problems()}
    if form.is_valid():
        upload = Upload(submission.version, form.cleaned_data["file"], form.options())
        if form.is_dry_run or upload.reading.problems:
            context = _findings(form, upload, submission)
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


def _findings(form: FilesForm, upload: Upload, submission: Submission | None = None) -> Context:
    report = dry_run(upload, submission)
    problems = condensed(
        scoring.Problem(without_options(each["message"]), each["file"], each["line"])
        for each in report["problems"]
    )
    options = form.options()
    asked = {question["option"]: question for question in report["questions"]}
    chosen = {
        "id_column": options.id_column,
        "reply_column": options.reply_column,
        "source_model": options.model,
    }
    example = report["example"]
    return {
        "report": report,
        "edition": upload.version.edition,
        "problems": problems,
        "questions": [question | {"legend": QUESTIONS[option]} for option, question in asked.items()],
        "chosen": {option: value for option, value in chosen.items() if value and option not in asked},
        "paths": dict.fromkeys((file["id_path"], file["reply_path"]) for file in report["files"]),
        "suspects": [
            (cause, count, report["suspect_ids"][cause]) for cause, count in report["suspects"].items()
        ],
        "warnings": [without_options(warning) for warning in report["warnings"]],
        "example_reply": _ends_of(example["reply"]) if example and example["reply"] else "",
        "example_answer": _ends_of(json.dumps(example["answer"]))
        if example and example["answer"] is not None
        else "",
    }


def _ends_of(text: str) -> str:
    """A long reply ends in its answer, so its middle is what is left out."""
    half = EXAMPLE_CHARACTERS // 2
    return text if len(text) <= EXAMPLE_CHARACTERS else f"{text[:half]} … {text[-half:]}"


def _signed_out(request: HttpRequest) -> HttpResponse:
    """A script keeps the form and its files, and asks its user to sign in beside it."""
    return (
        HttpResponse(status=HTTPStatus.UNAUTHORIZED) if _is_htmx(request) else redirect_to_login(request.path)
    )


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
