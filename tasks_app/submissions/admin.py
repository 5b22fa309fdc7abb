from typing import Any

from django.contrib import admin
from django.db import models
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils import timezone

from scoring.core.values import counted
from tasks_app.common.admin import ModerationAdmin, ReadOnlyAdmin
from tasks_app.submissions import queue
from tasks_app.submissions.models import Job, State, Submission
from tasks_app.submissions.removal import delete_submission
from tasks_app.submissions.run_counts import note_name


@admin.register(Submission)
class SubmissionAdmin(ModerationAdmin):
    list_display = [
        "model",
        "owner",
        "version",
        "state",
        "visibility",
        "verified",
        "hidden_reason",
        "created_at",
    ]
    list_filter = [
        "origin",
        "state",
        "visibility",
        "verified",
        "version__edition",
        ("hidden_reason", admin.EmptyFieldListFilter),
    ]
    list_select_related = ["owner", "version__edition"]
    search_fields = ["model", "organisation", "owner__username"]
    readonly_fields = [
        "owner",
        "version",
        "visibility",
        "reach",
        "accept_suspects",
        "state",
        "failure",
        "created_at",
    ]
    formfield_overrides = {models.URLField: {"assume_scheme": "https"}}
    actions = ["verify", "clear", "hide", "restore", "retry"]

    @admin.action(description="Mark as verified", permissions=["change"])
    def verify(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        submissions.update(verified=True, updated_at=timezone.now())

    @admin.action(description="Rank despite the answer key or our replay", permissions=["change"])
    def clear(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        submissions.update(cleared=True, updated_at=timezone.now())

    @admin.action(description="Take off the site", permissions=["change"])
    def hide(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        reason = "A moderator has taken it off the site."
        submissions.filter(hidden_reason="").update(hidden_reason=reason, updated_at=timezone.now())

    @admin.action(description="Put back on the site", permissions=["change"])
    def restore(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        submissions.update(hidden_reason="", updated_at=timezone.now())

    @admin.action(description="Score the failed ones again", permissions=["change"])
    def retry(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        _retry(self, request, submissions)

    def save_model(self, request: HttpRequest, obj: Submission, form: "ModelForm[Any]", change: bool) -> None:
        obj.save(update_fields=[*form.changed_data, "updated_at"])  # a worker may be changing its state
        note_name(obj)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Name the submissions alone: the default would list every one of their results."""
        return [str(submission) for submission in objs], {"submissions": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Submission) -> None:
        delete_submission(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Submission]) -> None:
        for submission in queryset:
            delete_submission(submission)


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["pk", "run", "owner", "size", "state", "attempt", "failures", "queued_at", "failure"]
    list_filter = ["state"]
    list_select_related = ["run__submission__owner", "run__level_set__edition"]
    search_fields = ["run__submission__id", "run__submission__model", "run__submission__owner__username"]
    actions = ["retry"]

    def owner(self, job: Job) -> str:
        return job.run.submission.uploader

    def failure(self, job: Job) -> str:
        return job.run.submission.failure if job.state == State.FAILED else ""

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("submissions.change_submission")

    @admin.action(
        description="Retry the failed ones, with the rest of their submissions", permissions=["retry"]
    )
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        _retry(self, request, Submission.objects.filter(pk__in=jobs.values("run__submission")))


def _retry(page: ModerationAdmin, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
    page.message_user(request, f"Queued {counted(sum(map(queue.retry, submissions)), 'submission')} again.")
