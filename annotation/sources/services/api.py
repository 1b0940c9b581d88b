from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form, ProjectView
from annotation.sources.services.connections import connect, disconnect


class ConnectionSerializer(Form):
    base_url = serializers.CharField(max_length=2000, help_text="One that the operator allows.")
    secret = serializers.CharField(
        max_length=2000,
        write_only=True,
        required=False,
        allow_blank=True,
        help_text="The token or key. Without one the stored one stays, unless the URL changes.",
    )
    has_secret = serializers.BooleanField(read_only=True)


class ConnectionView(ProjectView):
    serializer_class = ConnectionSerializer
    kind: str

    def get(self, request: Request, **_: str) -> Response:
        return Response(
            ConnectionSerializer(get_object_or_404(self.project.connections, kind=self.kind)).data
        )

    def put(self, request: Request, **_: str) -> Response:
        connection = connect(project=self.project, by=self.user, kind=self.kind, **self.valid())
        return Response(ConnectionSerializer(connection).data)

    def delete(self, request: Request, **_: str) -> Response:
        disconnect(project=self.project, by=self.user, kind=self.kind)
        return Response(status=204)
