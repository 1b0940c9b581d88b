from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import ProjectView
from annotation.projects.api.jobs import JobSerializer
from annotation.sources.forges.jobs import queue_pull
from annotation.sources.forges.order import FORGES, OrderSerializer
from annotation.sources.services.api import ConnectionView


class ForgeConnection(ConnectionView):
    """The project's connection to `github` or `gitlab`."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.kind = kwargs["forge"]
        if self.kind not in FORGES:
            raise Http404


class ForgePulls(ProjectView):
    serializer_class = OrderSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Pull reviews through the project's connection. The same request again resumes."""
        job = queue_pull(project=self.project, by=self.user, **self.valid())
        return Response(JobSerializer(job).data, status=202)
