from typing import Any, cast
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, permissions, status
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView

from tasks_app.accounts.models import User
from tasks_app.catalog.spoilers import spoil
from tasks_app.common.errors import ProblemsSerializer
from tasks_app.common.pagination import Pagination
from tasks_app.submissions import authors, intake, selectors
from tasks_app.submissions.authors import find_authored, find_owned
from tasks_app.submissions.dry_run import DryRun, dry_run
from tasks_app.submissions.models import Result, Run, Submission
from tasks_app.submissions.removal import delete_submission
from tasks_app.submissions.serializers import (
    CoAuthorSerializer,
    DryRunSerializer,
    FilesSerializer,
    InvitationSerializer,
    MissingLevelSerializer,
    ResultSerializer,
    SubmissionSerializer,
    UploadSerializer,
)

RUNS = Prefetch("runs", Run.objects.select_related("level_set__edition"))
PUBLISHING_FIELDS = ("visibility", "accept_suspects")
REFUSALS = dict.fromkeys([401, 404], ProblemsSerializer)
WRITE_REFUSALS = dict.fromkeys([400, 401, 403, 404], ProblemsSerializer)


class SubmissionList(generics.ListAPIView[Submission]):
    serializer_class = SubmissionSerializer
    permission_classes = [permissions.IsAuthenticated]
    parser_classes = [MultiPartParser, FormParser]
    queryset = Submission.objects.none()

    def get_queryset(self) -> QuerySet[Submission]:
        authored = Submission.objects.authored_by(self.request.user)
        return authored.select_related("owner", "version__edition").prefetch_related(RUNS, "co_authorships")

    @extend_schema(
        summary="List the submissions that you own or co-author",
        responses={200: SubmissionSerializer(many=True), **REFUSALS},
    )
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().get(request, *args, **kwargs)

    @extend_schema(
        summary="Upload prediction files",
        description="The files are checked first. With any problem, nothing is stored.",
        request={"multipart/form-data": UploadSerializer},
        responses={202: SubmissionSerializer, **WRITE_REFUSALS},
    )
    def post(self, request: Request) -> Response:
        fields = UploadSerializer(data=request.data)
        fields.is_valid(raise_exception=True)
        version = fields.validated_data["edition"]
        submission = Submission(owner=cast(User, request.user), version=version, **fields.entry())
        intake.accept(submission, fields.upload(version))
        return Response(self.get_serializer(submission).data, status.HTTP_202_ACCEPTED)


class DryRunView(APIView):
    parser_classes = [MultiPartParser, FormParser]

    @extend_schema(
        summary="Check files without storing or scoring them",
        request={"multipart/form-data": DryRunSerializer},
        responses={200: resolve_type_hint(DryRun), **WRITE_REFUSALS},  # type: ignore[no-untyped-call]
    )
    def post(self, request: Request) -> Response:
        fields = DryRunSerializer(data=request.data)
        fields.is_valid(raise_exception=True)
        entry = find_authored(request, pk) if (pk := fields.validated_data.get("submission")) else None
        version = entry.version if entry else fields.validated_data["edition"]
        return Response(dry_run(fields.upload(version), entry))


class MoreFiles(APIView):
    parser_classes = [MultiPartParser, FormParser]

    @extend_schema(
        summary="Add files to your submission",
        request={"multipart/form-data": FilesSerializer},
        responses={202: SubmissionSerializer, **WRITE_REFUSALS},
    )
    def post(self, request: Request, pk: UUID) -> Response:
        submission, fields = find_authored(request, pk), FilesSerializer(data=request.data)
        fields.is_valid(raise_exception=True)
        intake.add_files(submission, fields.upload(submission.version))
        return Response(
            SubmissionSerializer(submission, context={"request": request}).data, status.HTTP_202_ACCEPTED
        )


class MissingLevels(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(
        summary="List the levels that your submission lacks",
        responses={200: MissingLevelSerializer(many=True), 403: ProblemsSerializer, **REFUSALS},
    )
    def get(self, request: Request, pk: UUID) -> Response:
        return Response(
            [
                {"task": task, "id": slug}
                for task, slug in selectors.missing_levels(find_authored(request, pk))
            ]
        )


class CoAuthorList(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(
        summary="List your submission's co-authors, and those invited",
        responses={200: CoAuthorSerializer(many=True), 403: ProblemsSerializer, **REFUSALS},
    )
    def get(self, request: Request, pk: UUID) -> Response:
        return Response(CoAuthorSerializer(find_authored(request, pk).co_authorships.all(), many=True).data)

    @extend_schema(
        summary="Invite a co-author",
        request=CoAuthorSerializer,
        responses={201: CoAuthorSerializer, **WRITE_REFUSALS},
    )
    def post(self, request: Request, pk: UUID) -> Response:
        submission, fields = find_owned(request, pk), CoAuthorSerializer(data=request.data)
        fields.is_valid(raise_exception=True)
        invited = authors.invite(submission, fields.validated_data["user"]["username"])
        return Response(CoAuthorSerializer(invited).data, status.HTTP_201_CREATED)


class CoAuthorDetail(APIView):
    @extend_schema(
        summary="Remove a co-author or, with your own name, decline or leave",
        responses={204: None, **WRITE_REFUSALS},
    )
    def delete(self, request: Request, pk: UUID, username: str) -> Response:
        authors.remove(request, pk, username)
        return Response(status=status.HTTP_204_NO_CONTENT)


class InvitationList(APIView):
    permission_classes = [permissions.IsAuthenticated]

    @extend_schema(summary="List your invitations to co-author", responses=InvitationSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(InvitationSerializer(authors.invitations(cast(User, request.user)), many=True).data)


class Acceptance(APIView):
    @extend_schema(summary="Accept an invitation", request=None, responses={204: None, **WRITE_REFUSALS})
    def post(self, request: Request, pk: UUID) -> Response:
        authors.accept(cast(User, request.user), pk)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema_view(
    get=extend_schema(
        summary="Get a submission's state and figures", responses={200: SubmissionSerializer, **REFUSALS}
    ),
    patch=extend_schema(
        summary="Change or publish your submission", responses={200: SubmissionSerializer, **WRITE_REFUSALS}
    ),
    delete=extend_schema(summary="Delete your submission", responses={204: None, **WRITE_REFUSALS}),
)
class SubmissionDetail(generics.RetrieveUpdateDestroyAPIView[Submission]):
    serializer_class = SubmissionSerializer
    http_method_names = ["get", "head", "patch", "delete", "options"]

    def get_object(self) -> Submission:
        request, pk = self.request, self.kwargs["pk"]
        if request.method in permissions.SAFE_METHODS:
            return selectors.find_submission(request, pk)
        return find_owned(request, pk) if request.method == "DELETE" else find_authored(request, pk)

    def perform_update(self, serializer: BaseSerializer[Submission]) -> None:
        submission = cast(Submission, serializer.instance)
        asked = serializer.validated_data
        if any(name in asked and asked[name] != getattr(submission, name) for name in PUBLISHING_FIELDS):
            find_owned(self.request, submission.pk)
        serializer.save()

    def perform_destroy(self, instance: Submission) -> None:
        delete_submission(instance)


@extend_schema(
    summary="List a submission's results",
    parameters=[OpenApiParameter("task"), OpenApiParameter("status")],
    responses={200: ResultSerializer(many=True), **REFUSALS},
)
class ResultList(generics.ListAPIView[Result]):
    serializer_class = ResultSerializer
    queryset = Result.objects.none()
    filters = {"task": "prediction__run__level_set__task_name", "status": "status"}

    def get_queryset(self) -> QuerySet[Result]:
        submission = selectors.find_submission(self.request, self.kwargs["pk"])
        query = self.request.query_params
        chosen = {lookup: query[name] for name, lookup in self.filters.items() if query.get(name)}
        return (
            selectors.current_results().filter(prediction__run__submission=submission, **chosen).with_turns()
        )

    def paginate_queryset(self, queryset: Any) -> Any:
        paginator = cast(Pagination, self.paginator)
        paginator.max_page_size = queryset.batch_size()
        paginator.page_size = min(paginator.page_size, paginator.max_page_size)
        page = super().paginate_queryset(queryset)
        for result in page or []:
            spoil(self.request, result.prediction.run.level_set.task_name, [result.prediction.level.slug])
        return page
