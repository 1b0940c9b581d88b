from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form, ProjectView
from annotation.projects.api.jobs import JobSerializer
from annotation.sources import services
from annotation.sources.forges.jobs import queue_pull
from annotation.sources.forges.order import FORGES, OrderSerializer


class ForgeConnectionSerializer(Form):
    base_url = serializers.CharField(max_length=2000, help_text="One that the operator allows.")
    secret = serializers.CharField(
        max_length=2000,
        write_only=True,
        required=False,
        allow_blank=True,
        help_text="The token. Without one the stored token stays, unless the URL changes.",
    )
    has_secret = serializers.BooleanField(read_only=True)


class ForgeConnection(ProjectView):
    """The project's connection to `github` or `gitlab`."""

    serializer_class = ForgeConnectionSerializer

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if kwargs["forge"] not in FORGES:
            raise Http404

    def get(self, request: Request, slug: str, forge: str) -> Response:
        return Response(self.serializer_class(get_object_or_404(self.project.connections, kind=forge)).data)

    def put(self, request: Request, slug: str, forge: str) -> Response:
        connection = services.connect(project=self.project, by=self.user, kind=forge, **self.valid())
        return Response(self.serializer_class(connection).data)

    def delete(self, request: Request, slug: str, forge: str) -> Response:
        services.disconnect(project=self.project, by=self.user, kind=forge)
        return Response(status=204)


class ForgePulls(ProjectView):
    serializer_class = OrderSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Pull reviews through the project's connection. The same request again resumes."""
        job = queue_pull(project=self.project, by=self.user, **self.valid())
        return Response(JobSerializer(job).data, status=202)
