"""What its authors can do with a submission."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from scoring import InputError
from tasks_app.accounts.authentication import SignedInRequest
from tasks_app.common.attachments import csv_attachment
from tasks_app.submissions import authors, queue
from tasks_app.submissions.authors import find_authored, find_owned
from tasks_app.submissions.forms import EditForm
from tasks_app.submissions.models import Run, Submission, Visibility
from tasks_app.submissions.publishing import save_changes, set_review_link
from tasks_app.submissions.removal import delete_submission
from tasks_app.submissions.selectors import missing_levels

SUBMISSIONS_PER_PAGE = 30


@login_required
@require_safe
def mine(request: SignedInRequest) -> HttpResponse:
    runs = Prefetch("runs", Run.objects.scored().select_related("level_set__edition"))
    authored = Submission.objects.authored_by(request.user)
    submissions = authored.select_related("owner", "version__edition").prefetch_related(runs)
    page = Paginator(submissions, SUBMISSIONS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "invitations": authors.invitations(request.user)}
    return render(request, "submissions/mine.html", context)


@login_required
def edit(request: SignedInRequest, pk: UUID) -> HttpResponse:
    submission = find_authored(request, pk)
    form = EditForm(request.POST or None, instance=submission)
    if form.is_valid():
        try:
            save_changes(submission, form.changed_data)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "Your changes are saved.")
            return redirect(submission)
    return render(request, "submissions/edit.html", {"form": form, "submission": submission})


@login_required
@require_POST
def set_visibility(request: SignedInRequest, pk: UUID, visibility: Visibility) -> HttpResponse:
    submission = find_owned(request, pk)
    submission.visibility = visibility
    submission.accept_suspects |= "accept_suspects" in request.POST
    try:
        save_changes(submission, ["visibility", "accept_suspects"])
        messages.success(request, f"{submission} is now {visibility}.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect(submission)


@login_required
@require_POST
def review_link(request: SignedInRequest, pk: UUID) -> HttpResponse:
    submission = find_authored(request, pk)
    set_review_link(submission, wanted="wanted" in request.POST)
    return _back_to_sharing(submission)


@login_required
@require_POST
def invite(request: SignedInRequest, pk: UUID) -> HttpResponse:
    submission = find_owned(request, pk)
    try:
        authors.invite(submission, request.POST.get("username", ""))
    except InputError as error:
        messages.error(request, str(error))  # which stands at the top of the page
        return redirect(submission)
    return _back_to_sharing(submission)


@login_required
@require_POST
def accept_invitation(request: SignedInRequest, pk: UUID) -> HttpResponse:
    authors.accept(request.user, pk)
    messages.success(request, "You are now a co-author of this entry.")
    return redirect("submissions:detail", pk)


@login_required
@require_POST
def remove_co_author(request: SignedInRequest, pk: UUID, username: str) -> HttpResponse:
    authors.remove(request, pk, username)
    if username != request.user.username:
        return _back_to_sharing(find_owned(request, pk))
    messages.success(request, "Your name is not on that entry.")
    return redirect("submissions:mine")


def _back_to_sharing(submission: Submission) -> HttpResponse:
    return redirect(f"{submission.get_absolute_url()}#sharing")


@login_required
@require_safe
def missing(request: SignedInRequest, pk: UUID) -> HttpResponse:
    return csv_attachment([("task", "id"), *missing_levels(find_authored(request, pk))], f"missing-{pk}.csv")


@login_required
@require_POST
def retry(request: SignedInRequest, pk: UUID) -> HttpResponse:
    submission = find_authored(request, pk)
    queue.retry(submission)
    return redirect(submission)


@login_required
def delete(request: SignedInRequest, pk: UUID) -> HttpResponse:
    submission = find_owned(request, pk)
    if request.method != "POST":
        return render(request, "submissions/delete.html", {"submission": submission})
    delete_submission(submission)
    messages.success(request, f"{submission} is deleted, with its files and results.")
    return redirect("submissions:mine")


@login_required
@require_safe
def download(request: SignedInRequest, pk: UUID, file_pk: int) -> FileResponse:
    file = get_object_or_404(find_authored(request, pk).files, pk=file_pk)
    return FileResponse(
        file.content.open(), as_attachment=True, filename=file.name, content_type="application/octet-stream"
    )
