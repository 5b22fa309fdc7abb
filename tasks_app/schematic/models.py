"""A model that plays step by step. Its episodes are its player's attempts, as a person's are."""

import uuid
from typing import Any, Self

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Q
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse

from tasks_app.accounts.models import User
from tasks_app.catalog.models import Edition
from tasks_app.play.models import Player
from tasks_app.submissions.models import Visibility
from tasks_app.submissions.models.submissions import PUBLIC


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, user: User | AnonymousUser) -> Self:
        if isinstance(user, AnonymousUser):
            return self.filter(PUBLIC)
        return self.all() if user.has_perm("schematic.view_entry") else self.filter(PUBLIC | Q(owner=user))


class Entry(models.Model):
    """One uploader's model on one edition."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="schematic_entries")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="schematic_entries")
    model = models.CharField("model name", max_length=100)
    player = models.OneToOneField(Player, models.CASCADE, related_name="entry")
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    hidden_reason = models.CharField(
        max_length=300, blank=True, help_text="Any text here takes the entry off the site. Its owner sees it."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["owner", "edition", "model"], name="one_entry_per_model")
        ]

    def __str__(self) -> str:
        return self.model

    def get_absolute_url(self) -> str:
        return reverse("schematic:entry", args=[self.pk])

    @property
    def is_public(self) -> bool:
        return self.visibility == Visibility.PUBLIC and not self.hidden_reason


@receiver(post_delete, sender=Entry)
def _delete_episodes(instance: Entry, **_: Any) -> None:
    """A signal, so that they also go with their owner's account."""
    Player.objects.filter(pk=instance.player_id).delete()
