from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form, ProjectView
from annotation.projects.models import Role
from evaluation.reports import leaderboard


class LeaderboardView(ProjectView):
    role = Role.VIEWER

    @extend_schema(responses=dict[str, Any])
    def get(self, request: Request, slug: str) -> Response:
        """What `reviewbench evaluate --json` prints, with `"pending": true` while a newer one is computed."""
        latest = leaderboard.latest(self.project)
        return Response(latest.report | {"pending": True} if latest.pending else latest.report)


class RunInProgressSerializer(Form):
    name = serializers.CharField()
    missing_labels = serializers.IntegerField(help_text="On the gold set's PRs.")


class InProgress(ProjectView):
    role = Role.VIEWER
    pagination_class = None

    @extend_schema(responses=RunInProgressSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The runs that have yet to enter the leaderboard."""
        return Response(leaderboard.in_progress(self.project))
