import uuid

from django.db import models
from django.urls import reverse

from tasks_app.accounts.models import User
from tasks_app.catalog.models import EditionVersion
from tasks_app.submissions.models import Submission


class FrozenTable(models.Model):
    """A table for a paper, as it stood. It outlives its maker's account and the entries in it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    maker = models.ForeignKey(User, models.SET_NULL, null=True, related_name="frozen_tables")
    version = models.ForeignKey(EditionVersion, models.PROTECT, related_name="frozen_tables")
    figures = models.JSONField(help_text="A PaperTable without its names, which are kept as FrozenNames.")
    anonymous = models.BooleanField(default=False, help_text="For reviewers: it may hold private entries.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Table of {self.created_at:%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return reverse("insights:frozen", args=[self.pk])


class FrozenName(models.Model):
    """What an entry was called in a frozen table. Kept apart, so that deleting the entry erases it."""

    table = models.ForeignKey(FrozenTable, models.CASCADE, related_name="names", db_index=False)
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    model = models.TextField()
    uploader = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "submission"], name="one_name_per_entry")]

    def __str__(self) -> str:
        return self.model
