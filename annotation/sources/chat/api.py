from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form, ProjectView
from annotation.projects.api.jobs import JobSerializer
from annotation.sources.chat.client import KIND
from annotation.sources.chat.jobs import queue_review
from annotation.sources.chat.order import MAX_PARALLEL, PARALLEL, PROMPT, TEMPERATURE, Order
from annotation.sources.forges.api import ForgeConnectionSerializer
from annotation.sources.services import connect, disconnect


class ModelConnection(ProjectView):
    """The project's OpenAI-compatible endpoint. Removing it stops a run that is under way."""

    serializer_class = ForgeConnectionSerializer

    def get(self, request: Request, slug: str) -> Response:
        return Response(self.serializer_class(get_object_or_404(self.project.connections, kind=KIND)).data)

    def put(self, request: Request, slug: str) -> Response:
        connection = connect(project=self.project, by=self.user, kind=KIND, **self.valid())
        return Response(self.serializer_class(connection).data)

    def delete(self, request: Request, slug: str) -> Response:
        disconnect(project=self.project, by=self.user, kind=KIND)
        return Response(status=204)


class ModelRunSerializer(Form):
    model = serializers.CharField(max_length=200)
    reviewer = serializers.CharField(
        max_length=200, default="", allow_blank=True, help_text="The run's name. Default: the model's."
    )
    prompt = serializers.CharField(max_length=100_000, default=PROMPT)
    temperature = serializers.FloatField(
        min_value=0, max_value=2, default=TEMPERATURE, allow_null=True, help_text="Null: the model's own."
    )
    pr_ids = serializers.ListField(child=serializers.CharField(), default=list, help_text="Default: all.")
    parallel = serializers.IntegerField(min_value=1, max_value=MAX_PARALLEL, default=PARALLEL)


class ModelRuns(ProjectView):
    serializer_class = ModelRunSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Have a model review the project's PRs. The same request again resumes."""
        job = queue_review(project=self.project, by=self.user, order=Order(**self.valid()))
        return Response(JobSerializer(job).data, status=202)
