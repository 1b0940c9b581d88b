"""The verification queue."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form, ProjectView
from annotation.projects.models import Role
from evaluation.gold import verification
from evaluation.gold.models import IndexedDefect


class ScopeFilter(Form):
    sample = serializers.BooleanField(default=False, help_text="Only the random sample.")


class QueueFilter(ScopeFilter):
    state = serializers.ChoiceField(IndexedDefect.State.values, required=False)


class QueuedDefectSerializer(serializers.ModelSerializer[IndexedDefect]):
    pr_id = serializers.CharField()

    class Meta:
        model = IndexedDefect
        fields = ["pull", "pr_id", "defect_id", "opening", "file_path", "severity", "category", "state"]


class SharesSerializer(Form):
    defects = serializers.IntegerField()
    unverified = serializers.IntegerField()
    verified = serializers.IntegerField()
    withdrawn = serializers.IntegerField()
    share_verified = serializers.FloatField(allow_null=True, help_text="Of all.")
    share_withdrawn = serializers.FloatField(allow_null=True, help_text="Of those verified or withdrawn.")
    withdrawn_interval = serializers.ListField(
        child=serializers.FloatField(),
        allow_null=True,
        help_text="95%. It holds for a finished random sample.",
    )


class DrawSerializer(Form):
    size = serializers.IntegerField(min_value=1, max_value=verification.LARGEST_SAMPLE)


@extend_schema(parameters=[QueueFilter])
class Queue(ProjectView, ListAPIView[IndexedDefect]):
    """The gold set's defects, the most severe first."""

    role = Role.VIEWER
    serializer_class = QueuedDefectSerializer

    def get_queryset(self) -> QuerySet[IndexedDefect]:
        return verification.queue(self.project, **self.valid(QueueFilter, data=self.request.query_params))


class Shares(ProjectView):
    role = Role.VIEWER

    @extend_schema(parameters=[ScopeFilter], responses=SharesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        scope = self.valid(ScopeFilter, data=request.query_params)
        return Response(SharesSerializer(verification.shares(self.project, **scope)).data)


class Sample(ProjectView):
    serializer_class = DrawSerializer

    @extend_schema(responses=SharesSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Draw a random sample of the defects, in place of the last one."""
        verification.draw_sample(project=self.project, by=self.user, **self.valid())
        return Response(SharesSerializer(verification.shares(self.project, sample=True)).data)
