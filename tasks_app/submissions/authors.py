"""Who may do what with an entry, for pages and the API alike.

Its authors, the owner and the co-authors, may see it, change it and read its files. The owner alone
publishes it, invites others and deletes it.
"""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from scoring import InputError, Problem
from scoring.core.values import printable, quoted
from tasks_app.accounts.models import User
from tasks_app.submissions.models import CoAuthor, Submission
from tasks_app.submissions.selectors import find_submission

MAX_CO_AUTHORS = 50


def is_author(request: HttpRequest, submission: Submission) -> bool:
    """False behind a link for reviewers, so that authors see there what reviewers do."""
    authored = Submission.objects.authored_by(request.user)
    return not submission.is_anonymised and authored.filter(pk=submission.pk).exists()


def find_authored(request: HttpRequest, pk: UUID) -> Submission:
    """An entry that the visitor owns or co-authors. Raises `Http404` or `PermissionDenied`."""
    submission = find_submission(request, pk)
    if not is_author(request, submission):
        raise PermissionDenied("Only the submission’s owner and co-authors can do that.")
    return submission


def find_owned(request: HttpRequest, pk: UUID) -> Submission:
    """An entry that the visitor owns. Raises `Http404` or `PermissionDenied`."""
    submission = find_submission(request, pk)
    if submission.owner != request.user:
        raise PermissionDenied("Only the submission’s owner can do that.")
    return submission


def invitations(user: User) -> QuerySet[CoAuthor]:
    waiting = user.co_authorships.filter(accepted=False, submission__hidden_reason="")
    return waiting.select_related("submission__owner", "submission__version__edition")


def invite(submission: Submission, username: str) -> CoAuthor:
    """Inviting someone again changes nothing. Raises `InputError`."""
    name = printable(username.strip())
    users = User.objects.filter(is_active=True)
    user = users.filter(username=name).first() or users.filter(username__iexact=name).first()
    if user is None:
        raise InputError(
            Problem(f"Nobody here has the user name {quoted(name)}. They need an account first.")
        )
    if user == submission.owner:
        raise InputError(Problem("You own this entry, so you are its author already."))
    if submission.co_authorships.exclude(user=user).count() >= MAX_CO_AUTHORS:
        raise InputError(Problem(f"An entry may have up to {MAX_CO_AUTHORS} co-authors."))
    return submission.co_authorships.get_or_create(user=user)[0]


def accept(user: User, pk: UUID) -> None:
    if not user.co_authorships.filter(submission=pk).update(accepted=True):
        raise Http404("You have no invitation to this submission.")


def remove(request: HttpRequest, pk: UUID, username: str) -> None:
    """The owner may remove anyone. Anyone may decline an invitation, or leave."""
    if username != request.user.get_username():
        find_owned(request, pk)
    removed, _ = CoAuthor.objects.filter(submission=pk, user__username=username).delete()
    if not removed:
        raise Http404("That user is neither a co-author of this submission nor invited to be one.")
