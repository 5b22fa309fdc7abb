from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models.functions import Now


class Role(models.TextChoices):
    WORKER = "worker"
    ASKER = "asker", "Worker for hosted runs"
    SWEEPER = "sweeper"


class HeartbeatQuerySet(models.QuerySet["Heartbeat"]):
    def recent(self) -> Self:
        return self.filter(seen_at__gt=Now() - timedelta(seconds=settings.JOB_LEASE_SECONDS))

    def alive(self, role: Role) -> int:
        return self.recent().filter(role=role).count()


class Heartbeat(models.Model):
    """When a process that serves no port last showed that it was alive."""

    process = models.CharField(max_length=300, primary_key=True, help_text="Its host and its id there.")
    role = models.CharField(max_length=10, choices=Role)
    seen_at = models.DateTimeField()

    objects = HeartbeatQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.role} {self.process}"
