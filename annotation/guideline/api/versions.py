from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.guideline import readings, versions
from annotation.guideline.models import Version
from annotation.projects.access import require
from annotation.projects.api.base import Form, ProjectView
from annotation.projects.models import Role


class GuidelineDraftSerializer(Form):
    text = serializers.CharField(max_length=versions.MAX_LENGTH, help_text="Markdown.")
    base = serializers.IntegerField(help_text="The version that was edited.")


class GuidelineRevisionSerializer(GuidelineDraftSerializer):
    note = serializers.CharField(max_length=1000, help_text="What changed. Annotators are shown it.")


class GuidelineSerializer(Form):
    version = serializers.IntegerField()
    text = serializers.CharField(read_only=True)
    known_version = serializers.IntegerField(read_only=True, help_text="The latest that you were shown.")


class GuidelineVersionSerializer(serializers.ModelSerializer[Version]):
    author = serializers.SerializerMethodField(help_text="Only for leads.")

    class Meta:
        model = Version
        fields = ["number", "at", "author", "note"]

    def get_author(self, version: Version) -> str | None:
        leads = self.context["view"].member.can(Role.LEAD)
        return version.author.username if leads and version.author else None


class GuidelineTextSerializer(GuidelineVersionSerializer):
    class Meta(GuidelineVersionSerializer.Meta):
        fields = [*GuidelineVersionSerializer.Meta.fields, "text"]


class GuidelineView(ProjectView):
    role = None
    serializer_class = GuidelineSerializer

    def current(self) -> Response:
        return Response(
            {
                "version": self.project.guideline_version,
                "text": versions.current_text(self.project),
                "known_version": readings.known_version(self.member),
            }
        )


class Guideline(GuidelineView):
    def get(self, request: Request, slug: str) -> Response:
        """The current text. Until a lead edits it, it follows `Accept-Language`."""
        return self.current()

    @extend_schema(request=GuidelineRevisionSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Save a new version, joined with any saved since `base`. 409 if both changed the same lines."""
        require(self.member, Role.LEAD)
        versions.revise(member=self.member, **self.valid(GuidelineRevisionSerializer))
        return self.current()


class Read(GuidelineView):
    def post(self, request: Request, slug: str) -> Response:
        """Say that you have read the changes up to this version."""
        readings.mark_read(member=self.member, **self.valid())
        return self.current()


class Merge(ProjectView):
    serializer_class = GuidelineDraftSerializer

    def post(self, request: Request, slug: str) -> Response:
        """A draft joined with the versions saved since `base`, marked where they clash. Saves nothing."""
        text = versions.brought_up_to_date(self.project, **self.valid())
        return Response({"text": text, "base": self.project.guideline_version})


class Versions(ProjectView, ListAPIView[Version]):
    """Newest first."""

    role = None
    serializer_class = GuidelineVersionSerializer

    def get_queryset(self) -> Any:
        return versions.history(self.project)


class OneVersion(ProjectView):
    role = None
    serializer_class = GuidelineTextSerializer

    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(self.get_serializer(versions.version(self.project, number)).data)
