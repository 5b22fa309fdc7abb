"""What a model is asked: one level by API, or a whole task as a provider's batch input."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.core.episode import Shown
from spatial_arena.batches import PROVIDERS, Image, Question, Settings, batch_files, pose
from spatial_arena.batches.providers import ANTHROPIC_MAX_TOKENS
from tasks_app.catalog import selectors
from tasks_app.catalog.api import VERSION
from tasks_app.catalog.drawn import drawn_once
from tasks_app.catalog.media import with_media
from tasks_app.catalog.models import Level, LevelSet
from tasks_app.catalog.serializers import PromptSerializer
from tasks_app.catalog.spoilers import spoil
from tasks_app.common.errors import ProblemsSerializer

MAX_REPEATS = 10
MIN_FILE_TOKENS = 20_000  # more than any one request has
LEVELS_PER_QUERY = 50


class BatchForm(forms.Form):
    provider = forms.ChoiceField(choices=[(name, each.title) for name, each in PROVIDERS.items()])
    model = forms.CharField(required=False, max_length=100, help_text="Needed for OpenAI and Anthropic.")
    max_tokens = forms.IntegerField(
        label="Most tokens in a reply",
        required=False,
        min_value=1,
        max_value=10_000_000,
        help_text=f"Optional. Anthropic gets {ANTHROPIC_MAX_TOKENS:,} if empty.",
    )
    repeats = forms.IntegerField(
        required=False,
        initial=1,
        min_value=1,
        max_value=MAX_REPEATS,
        help_text="They are averaged by level.",
    )

    max_file_tokens = forms.IntegerField(
        label="Most input tokens in a file",
        required=False,
        min_value=MIN_FILE_TOKENS,
        help_text="Optional. For an account with a cap on queued tokens.",
    )

    def clean(self) -> None:
        provider = PROVIDERS.get(self.cleaned_data.get("provider", ""))
        if provider and provider.needs_model and self.cleaned_data.get("model") == "":
            self.add_error("model", f"Each request to {provider.title} names its model.")


@require_safe
def first_task(request: HttpRequest, edition: str | None = None) -> HttpResponse:
    versions = [selectors.find_version(edition)] if edition else selectors.current_versions()
    if not versions:
        return redirect("leaderboards:home")
    return redirect(versions[0].tasks[0].url("catalog:prompts"))


@require_safe
def download(request: HttpRequest, edition: str, task: str) -> HttpResponseBase:
    """The form, or with its fields filled in, the zip."""
    version, level_set = selectors.find_in_version(request, edition, task)
    form = BatchForm(request.GET if "provider" in request.GET else None)
    has_prompts = level_set.levels.all()[0].problem.prompt is not None
    if has_prompts and form.is_valid():
        spoil(request, task, level_set.levels.values_list("slug", flat=True))
        return _batch(level_set, **form.cleaned_data)
    context = {"version": version, "level_set": level_set, "form": form, "has_prompts": has_prompts}
    return render(request, "catalog/prompts.html", context, status=400 if form.is_bound else 200)


def _batch(
    level_set: LevelSet,
    *,
    provider: str,
    model: str,
    max_tokens: int | None,
    repeats: int | None,
    max_file_tokens: int | None,
) -> StreamingHttpResponse:
    levels = level_set.levels.iterator(LEVELS_PER_QUERY)
    questions = (_question(level) for level in levels if level.problem.prompt)
    settings = Settings(model=model, max_tokens=max_tokens)
    name = f"{level_set.edition.slug}-{level_set.task_name}"
    files = batch_files(questions, PROVIDERS[provider], settings, repeats or 1, max_file_tokens)
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{name}-{provider}.zip"),
        "X-Accel-Buffering": "no",  # or nginx would hold it back
    }
    return StreamingHttpResponse(_zipped(files, f"{name}-"), "application/zip", headers=headers)


def _question(level: Level, shown: Shown = Shown.USUAL) -> Question:
    def draw() -> bytes:
        return json.dumps(pose(with_media(level.problem, level), shown).as_json()).encode()

    return Question.from_json(json.loads(drawn_once(level, f"question {shown}", draw)))


class _Outlet(io.RawIOBase):
    """Holds what is written until it is taken. It cannot seek, so zipfile never goes back."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def _zipped(files: Iterable[tuple[str, Iterable[bytes]]], prefix: str) -> Iterator[bytes]:
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in files:
            with archive.open(prefix + name, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece)
                    yield outlet.take()
    yield outlet.take()


class ImageSerializer(serializers.Serializer[Image]):
    caption = serializers.CharField(help_text="It goes before the picture.")
    url = serializers.CharField(help_text="The picture itself, as a data: URL.")


class QuestionSerializer(PromptSerializer):
    task = serializers.CharField()
    id = serializers.CharField()
    images = ImageSerializer(many=True)
    pictures = serializers.CharField(help_text="What the images are.")


class ShownSerializer(serializers.Serializer[Any]):
    shown = serializers.ChoiceField([each.value for each in Shown], default=Shown.USUAL.value)


class QuestionView(APIView):
    @extend_schema(
        summary="Get all that a model is given of a level",
        description="The published pictures if the site has them, and else ours. Of a video, eight frames.",
        parameters=[
            VERSION,
            ShownSerializer,
            OpenApiParameter("slug", str, "path", description="The level's id."),
        ],
        responses={200: QuestionSerializer, 400: ProblemsSerializer, 404: ProblemsSerializer},
    )
    def get(self, request: Request, edition: str, task: str, slug: str) -> Response:
        level = selectors.find_level(request, edition, task, slug)
        if level.problem.prompt is None:
            raise Http404(
                f"{slug} has no prompt to answer at once. Episodes are played at /api/v1/episodes/."
            )
        query = ShownSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return Response(_question(level, Shown(query.validated_data["shown"])).as_json())
