from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form, ProjectView
from annotation.projects.api.jobs import JobSerializer
from annotation.sources.chat.client import KIND
from annotation.sources.chat.jobs import queue_review
from annotation.sources.chat.order import MAX_PARALLEL, PARALLEL, PROMPT, TEMPERATURE, Order
from annotation.sources.services.api import ConnectionView


class ModelConnection(ConnectionView):
    """The project's OpenAI-compatible endpoint. Removing it stops a run that is under way."""

    kind = KIND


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
