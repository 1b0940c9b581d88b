from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form, ProjectView
from annotation.workflow.api.batches import BatchSerializer, QueueingSerializer, queued
from evaluation.reports.api.base import ReportView, marked
from evaluation.reports.estimates.matcher import choose_matcher, matcher_state
from evaluation.reports.estimates.overview import overview
from evaluation.reports.estimates.sending import queue_uncertain
from evaluation.reports.reading import latest


class Estimates(ReportView):
    @extend_schema(responses=dict[str, Any])
    def get(self, request: Request, slug: str) -> Response:
        """The runs in progress, the matcher's measured accuracy and, for a lead, what can be sent."""
        board = latest(self.project)
        return Response(marked(board, overview(board, self.member)))


class SendingSerializer(QueueingSerializer):
    only_uncertain = serializers.BooleanField(default=False, help_text="Leave out the possible new defects.")


class UncertainBatches(ProjectView):
    @extend_schema(request=SendingSerializer, responses={201: BatchSerializer(many=True)})
    def post(self, request: Request, slug: str) -> Response:
        """Queue the uncertain comments and possible new defects. 409 while the estimates are out of date."""
        return queued(queue_uncertain(project=self.project, by=self.user, **self.valid(SendingSerializer)))


class MatcherSerializer(Form):
    model = serializers.CharField(max_length=200, allow_blank=True, help_text="Empty: the text matcher.")
    only_uncertain = serializers.BooleanField(default=True)
    asking = serializers.BooleanField(read_only=True)
    error = serializers.CharField(read_only=True)
    failed = serializers.IntegerField(read_only=True, help_text="Questions without a readable answer.")


class Matcher(ProjectView):
    serializer_class = MatcherSerializer

    def get(self, request: Request, slug: str) -> Response:
        return Response(matcher_state(self.project))

    def put(self, request: Request, slug: str) -> Response:
        """Have a model at the project's endpoint make the estimates, or ask again what failed."""
        choose_matcher(project=self.project, by=self.user, **self.valid())
        return self.get(request, slug)
