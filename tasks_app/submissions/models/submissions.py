import uuid
from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.urls import reverse

from scoring.core.episode import Shown
from scoring.stats.effort import Price
from spatial_arena.settings import WITHHELD, tagged, tags
from tasks_app.accounts.models import User
from tasks_app.catalog.models import EditionVersion

MIN_REACH, DEFAULT_REACH, MAX_REACH = 0.1, 1.0, 10
MAX_PRICE = 100_000


def is_public(path: str = "") -> Q:
    """With a path such as "submission__", the same condition on a related row."""
    return Q((f"{path}visibility", "public"), (f"{path}hidden_reason", ""))


PUBLIC = is_public()


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Visibility(models.TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"


class Origin(models.TextChoices):
    UPLOADED = "uploaded", "Uploaded"
    API = "api", "Played through the site"
    HOSTED = "hosted", "Run by this site"


class Tools(models.TextChoices):
    NONE = "none", "No tools"
    CODE = "code", "Ran code"
    OTHER = "other", "Other tools"


class VisualInput(models.TextChoices):
    STILLS = "stills", "Still pictures"
    VIDEO = "video", "Video"
    TEXT = "text", "Text only"


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def public(self) -> Self:
        return self.filter(PUBLIC)

    def authored_by(self, user: User | AnonymousUser) -> Self:
        """The one rule of who may change an entry and read its files: its owner and its co-authors."""
        return self.filter(_is_author(user)) if isinstance(user, User) else self.none()

    def visible_to(self, user: User | AnonymousUser) -> Self:
        """The one rule of who sees what, for pages and the API alike."""
        if isinstance(user, AnonymousUser):
            return self.public()
        if user.has_perm("submissions.view_submission"):
            return self.all()
        return self.filter(PUBLIC | _is_author(user))


def _is_author(user: User) -> Q:
    return Q(owner=user) | Q(pk__in=user.co_authorships.filter(accepted=True).values("submission"))


class Submission(models.Model):
    """A model's entry, however it came."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="submissions", help_text="None for a built-in baseline."
    )
    version = models.ForeignKey(EditionVersion, models.PROTECT, related_name="submissions")

    model = models.CharField("model name", max_length=100)
    model_key = models.GeneratedField(
        expression=Lower("model"),
        output_field=models.TextField(),
        db_persist=True,
        db_index=True,
        help_text="The model's identity across entries and editions.",
    )
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.UPLOADED, editable=False)
    settings = models.JSONField(default=dict, editable=False, help_text="How its runs were made.")
    row_bytes = models.PositiveBigIntegerField(
        db_default=0,
        default=0,
        editable=False,
        help_text="What its answers, episodes and turns take in the database.",
    )
    organisation = models.CharField(max_length=100, blank=True)
    link = models.URLField(blank=True, validators=[URLValidator(["http", "https"])])
    notes = models.TextField(max_length=4000, blank=True)

    tools = models.CharField(max_length=10, choices=Tools, blank=True)
    token_limit = models.PositiveIntegerField(
        null=True, blank=True, help_text="The most tokens in one reply."
    )
    visual_input = models.CharField("video or stills", max_length=10, choices=VisualInput, blank=True)
    reach = models.FloatField(
        default=DEFAULT_REACH,
        blank=True,
        validators=[MinValueValidator(MIN_REACH), MaxValueValidator(MAX_REACH)],
        help_text="How far the agent could reach in AI2-THOR and ProcTHOR, in metres.",
    )
    input_price = models.FloatField(
        null=True,
        blank=True,
        validators=[MinValueValidator(0), MaxValueValidator(MAX_PRICE)],
        help_text="US dollars for a million input tokens.",
    )
    output_price = models.FloatField(
        null=True,
        blank=True,
        validators=[MinValueValidator(0), MaxValueValidator(MAX_PRICE)],
        help_text="US dollars for a million output tokens. With both prices, boards show what a level cost.",
    )
    declared_complete = models.BooleanField(
        "this run is complete",
        default=False,
        help_text="Rank it even if it answers under 90% of a task. Missing levels count as failed.",
    )

    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    hidden_reason = models.CharField(
        max_length=300, blank=True, help_text="Any text here takes the entry off the site. Its owner sees it."
    )
    verified = models.BooleanField(
        default=False, help_text="Staff have checked that this model made this run."
    )
    cleared = models.BooleanField(
        default=False,
        help_text="Rank it although it repeats the answer key, or our replay contradicts its claims.",
    )
    review_key = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    warnings = models.JSONField(
        default=list, editable=False, help_text="From reading its files, for its owner."
    )
    suspects = models.JSONField(
        default=dict, editable=False, help_text="Episodes, by the harness fault they show."
    )
    accept_suspects = models.BooleanField(
        default=False, help_text="Publish even logs that show signs of a fault in the harness."
    )
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    failure = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = SubmissionQuerySet.as_manager()

    is_anonymised = False

    class Meta:
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["state"], condition=~Q(state="done"), name="unscored_submissions")]
        constraints = [
            models.CheckConstraint(condition=Q(reach__range=(MIN_REACH, MAX_REACH)), name="reach_in_range"),
            models.CheckConstraint(
                condition=Q(state="failed") ^ Q(failure=""), name="failed_exactly_when_it_says_why"
            ),
        ]

    def __str__(self) -> str:
        return self.model

    def get_absolute_url(self) -> str:
        return reverse("submissions:detail", args=[self.address])

    @property
    def address(self) -> uuid.UUID | str:
        """What stands for it in links. A reviewer gets the key, since the id leads to the owner's name."""
        return self.review_key if self.is_anonymised else self.pk

    @property
    def tags(self) -> list[str]:
        """The ways in which the model was not given what the benchmark gives."""
        declared = [Shown.TEXT.value] if self.visual_input == VisualInput.TEXT else []
        return list(dict.fromkeys([*tags(self.settings), *declared]))

    @property
    def tagged_name(self) -> str:
        """For charts and papers' tables, which have no badges."""
        return tagged(self.model, self.tags)

    @property
    def variant(self) -> tuple[str, ...]:
        """Entries of one model are gathered into one row only if they share this."""
        return *self.tags, str(self.settings.get("system_prompt") or "")

    @property
    def is_baseline(self) -> bool:
        return self.owner_id is None

    @property
    def is_pending(self) -> bool:
        return self.state in (State.QUEUED, State.RUNNING)

    @property
    def is_public(self) -> bool:
        return self.visibility == Visibility.PUBLIC and not self.hidden_reason

    @property
    def needs_consent(self) -> bool:
        return bool(self.suspects) and not self.accept_suspects

    @property
    def uploader(self) -> str:
        if self.is_anonymised:
            return "anonymous"
        return self.owner.username if self.owner else "built-in baseline"

    @property
    def price(self) -> Price | None:
        if self.input_price is None or self.output_price is None:
            return None
        return Price(self.input_price, self.output_price)

    @property
    def stated_settings(self) -> dict[str, object]:
        """Its settings, with what its authors have said beside them."""
        stated = {
            "tools": self.tools,
            "token_limit": self.token_limit,
            "visual_input": self.get_visual_input_display().lower(),
        }
        return {name: value for name, value in stated.items() if value} | dict(self.settings)

    @property
    def co_authors(self) -> list[str]:
        """The user names of those who have agreed to be listed."""
        if self.is_anonymised:
            return []
        return [each.user.username for each in self.co_authorships.all() if each.accepted]

    def anonymise(self) -> None:
        """For a reviewer's eyes. The copy is never saved."""
        self.is_anonymised = True
        self.organisation = self.link = self.notes = ""
        own_prompt = WITHHELD if self.settings.get("system_prompt") else None
        self.settings = {"shown": self.settings.get("shown"), "system_prompt": own_prompt}  # for its tags


class CoAuthorManager(models.Manager["CoAuthor"]):
    def get_queryset(self) -> models.QuerySet["CoAuthor"]:
        return super().get_queryset().select_related("user")


class CoAuthor(models.Model):
    """Someone whom an entry's owner has invited. Until they accept, they are unlisted and have no access."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="co_authorships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="co_authorships")
    accepted = models.BooleanField(default=False)

    objects = CoAuthorManager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["submission", "user"], name="one_place_per_author")]

    def __str__(self) -> str:
        return self.user.username


def _stored_name(file: "SubmissionFile", filename: str) -> str:
    """The uploader's name for a file stays in the database, and never becomes a path."""
    return f"uploads/{file.submission_id}/{uuid.uuid4().hex}"


class SubmissionFile(models.Model):
    """An uploaded file, byte for byte. Only the entry's authors can download it."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    content = models.FileField(upload_to=_stored_name)
    size = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
