"""An annotator's side of arbitration."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form, ProjectView
from annotation.projects.api.pagination import Pagination
from annotation.projects.models import Role
from annotation.workflow import presenting, threads
from annotation.workflow.api import shapes
from annotation.workflow.api.tasks import TOO_LATE


class ConcessionSerializer(Form):
    to = serializers.ChoiceField(
        ["A", "B", "C"], required=False, help_text="Whose. Needed where there are three."
    )


class DisputeView(ProjectView):
    role = Role.ANNOTATOR


class FewAtATime(Pagination):
    default_limit = 20  # each comes with its diff and earlier comments
    max_limit = 100


class Disputes(DisputeView):
    pagination_class = FewAtATime

    @extend_schema(operation_id="projects_disputes_list", responses=shapes.DisputeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The open disputes over your answers."""
        page = self.paginate_queryset(threads.open_disputes(self.member).prefetch_related("replies")) or []
        return self.get_paginated_response([presenting.for_party(task, self.user.pk) for task in page])


class Dispute(DisputeView):
    serializer_class = shapes.DisputeSerializer

    def get(self, request: Request, slug: str, pk: int) -> Response:
        task = get_object_or_404(threads.open_disputes(self.member), pk=pk)
        return Response(presenting.for_party(task, self.user.pk))


class Replies(DisputeView):
    serializer_class = shapes.TextSerializer

    @extend_schema(responses={204: None, 409: TOO_LATE})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        threads.reply(member=self.member, task_id=pk, **self.valid())
        return Response(status=204)


class Concession(DisputeView):
    @extend_schema(request=ConcessionSerializer, responses={204: None, 409: TOO_LATE})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Settle the dispute with another annotator's answer."""
        threads.concede(member=self.member, task_id=pk, **self.valid(ConcessionSerializer))
        return Response(status=204)
