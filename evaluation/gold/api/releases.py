from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.language import tr
from annotation.projects.access import require
from annotation.projects.api.base import Form, ProjectView
from annotation.projects.api.jobs import JobSerializer
from annotation.projects.models import Role
from evaluation.gold import comparing, freezing
from evaluation.gold.models import Release
from evaluation.gold.releases import newest_first


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    class Meta:
        model = Release
        fields = ["id", "name", "hash", "created_at", "complete_only", "provisional", "counts"]


class WholeReleaseSerializer(ReleaseSerializer):
    report = serializers.JSONField(source="figures", help_text="What `reviewbench evaluate --json` prints.")

    class Meta(ReleaseSerializer.Meta):
        fields = [*ReleaseSerializer.Meta.fields, "guideline", "guideline_version", "settings", "report"]


class FreezeSerializer(Form):
    name = serializers.CharField(max_length=freezing.LONGEST_NAME)
    complete_only = serializers.BooleanField(
        default=False, help_text="Only PRs with a diff, a human review and an outcome."
    )


class OptionalId(serializers.IntegerField):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        """A form's empty choice means null."""
        return super().run_validation(None if data == "" else data)


class ComparisonSerializer(Form):
    before = serializers.IntegerField(help_text="A release's id.")
    after = OptionalId(default=None, allow_null=True, help_text="Default: the current gold set.")


class ReaderView(ProjectView):
    role = Role.VIEWER


class Releases(ReaderView):
    @extend_schema(responses=ReleaseSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        page = self.paginate_queryset(newest_first(self.project))
        return self.get_paginated_response(ReleaseSerializer(page, many=True).data)

    @extend_schema(request=FreezeSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Freeze the gold set, as a lead. The job's result names the release."""
        require(self.member, Role.LEAD)
        job = freezing.request_release(project=self.project, by=self.user, **self.valid(FreezeSerializer))
        return Response(JobSerializer(job).data, status=202)


class OneRelease(ReaderView):
    serializer_class = WholeReleaseSerializer

    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(WholeReleaseSerializer(get_object_or_404(self.project.releases, pk=pk)).data)


class Comparisons(ReaderView):
    serializer_class = ComparisonSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Compare a release with another, or with the current gold set."""
        sides: dict[str, Any] = {}
        for side, pk in self.valid().items():
            sides[side] = newest_first(self.project).filter(pk=pk).first()
            if pk is not None and not sides[side]:
                raise serializers.ValidationError({side: [tr("The project has no such release.")]})
        job = comparing.request_comparison(by=self.user, **sides)
        return Response(JobSerializer(job).data, status=202)


class OneComparison(ReaderView):
    serializer_class = JobSerializer

    def get(self, request: Request, slug: str, pk: int) -> Response:
        """Once `state` is `done`, `result` has each run's figures on both sides, and all `changes`."""
        return Response(
            JobSerializer(get_object_or_404(self.project.jobs, name=comparing.COMPARE, pk=pk)).data
        )
