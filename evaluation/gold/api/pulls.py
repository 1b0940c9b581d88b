"""Reading the gold set's PRs and defects."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.corpus import admission
from annotation.corpus.models import PullRequest
from annotation.projects.api.base import Form, ProjectView
from annotation.projects.models import Role
from evaluation.gold import pulls
from evaluation.gold.api.shapes import ListedPullSerializer, SheetSerializer
from evaluation.gold.sheet import Sheet


class PullFilter(Form):
    show = serializers.ChoiceField(list(pulls.FILTERS), default="all")
    search = serializers.CharField(
        default="", allow_blank=True, max_length=300, help_text="In ids and titles."
    )


@extend_schema(parameters=[PullFilter])
class Pulls(ProjectView, ListAPIView[PullRequest]):
    """The gold set's PRs."""

    role = Role.VIEWER
    serializer_class = ListedPullSerializer

    def get_queryset(self) -> QuerySet[PullRequest]:
        return pulls.listed(self.project, **self.valid(PullFilter, data=self.request.query_params))


class OnePull(ProjectView):
    role = Role.VIEWER
    serializer_class = SheetSerializer

    def get(self, request: Request, slug: str, pk: int) -> Response:
        """Its defects and labelled comments."""
        return Response(SheetSerializer(Sheet.read(self.project, pk)).data)


class PullDiff(ProjectView):
    role = Role.VIEWER

    @extend_schema(responses=dict[str, str | None])
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """Its `description` and whole `diff`."""
        pull = get_object_or_404(admission.gold_pulls(self.project), pk=pk)
        diff = "".join(pull.files.order_by("position").values_list("patch", flat=True))
        return Response({"description": pull.description, "diff": diff or None})
