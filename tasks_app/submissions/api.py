from typing import Any, cast

from django.db.models import Prefetch, QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, permissions, status
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tasks_app.accounts.models import User
from tasks_app.catalog.spoilers import spoil
from tasks_app.common.errors import ProblemsSerializer
from tasks_app.submissions import intake, selectors
from tasks_app.submissions.models import Result, Run, Submission
from tasks_app.submissions.removal import delete_submission
from tasks_app.submissions.serializers import ResultSerializer, SubmissionSerializer, UploadSerializer

RUNS = Prefetch("runs", Run.objects.select_related("level_set").defer("level_set__findings"))
REFUSALS = dict.fromkeys([401, 404], ProblemsSerializer)
WRITE_REFUSALS = dict.fromkeys([400, 401, 403, 404], ProblemsSerializer)


class SubmissionList(generics.ListAPIView[Submission]):
    serializer_class = SubmissionSerializer
    permission_classes = [permissions.IsAuthenticated]
    parser_classes = [MultiPartParser, FormParser]
    queryset = Submission.objects.select_related("owner", "version__edition").prefetch_related(RUNS)

    def get_queryset(self) -> QuerySet[Submission]:
        return super().get_queryset().filter(owner=cast(User, self.request.user))

    @extend_schema(
        summary="List your submissions", responses={200: SubmissionSerializer(many=True), **REFUSALS}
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
        upload = UploadSerializer(data=request.data)
        upload.is_valid(raise_exception=True)
        entry = dict(upload.validated_data)
        files, version, task = entry.pop("file"), entry.pop("edition"), entry.pop("task", None)
        submission = Submission(owner=cast(User, request.user), version=version, **entry)
        intake.submit(submission, files, task)
        return Response(self.get_serializer(submission).data, status.HTTP_202_ACCEPTED)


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
        submission = selectors.find_submission(self.request, self.kwargs["pk"])
        if self.request.method not in permissions.SAFE_METHODS and submission.owner != self.request.user:
            self.permission_denied(self.request, "Only its owner can change a submission.")
        return submission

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
        return selectors.current_results().filter(prediction__run__submission=submission, **chosen)

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset)
        for result in page or []:
            spoil(self.request, result.prediction.run.level_set.task_name, [result.prediction.level.slug])
        return page
