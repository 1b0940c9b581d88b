import re
from typing import Any

import pathspec
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.language import tr
from annotation.projects import accounts, projects
from annotation.projects.access import require
from annotation.projects.api.base import ProjectView, View
from annotation.projects.models import Project, Role


class ProjectSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = ["slug", "name"]
        extra_kwargs = {"name": {"required": False, "allow_blank": True}}


class SettingsSerializer(serializers.ModelSerializer[Project]):
    categories = serializers.ListField(child=serializers.CharField(max_length=100), max_length=30)
    high_risk = serializers.ListField(child=serializers.CharField(max_length=300), max_length=1000)

    class Meta:
        model = Project
        fields = ["slug", "name", *Project.WORKFLOW_SETTINGS, *Project.SCORING_SETTINGS]
        read_only_fields = ["slug"]

    def validate_categories(self, names: list[str]) -> list[str]:
        return list(dict.fromkeys(name.lower() for name in names))

    def validate_high_risk(self, patterns: list[str]) -> list[str]:
        try:
            pathspec.GitIgnoreSpec.from_lines(patterns)
        except (ValueError, re.error) as error:
            problem = tr("A pattern cannot be read: {error}", error=error)
            raise serializers.ValidationError(problem) from None
        return patterns

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bad := [name for name, value in attrs.items() if value != value]:  # NaN passes every range check
            raise serializers.ValidationError(dict.fromkeys(bad, tr("A valid number is required.")))
        return attrs


class Projects(View, ListAPIView[Project]):
    """Your projects. Whoever creates one is its lead."""

    serializer_class = ProjectSerializer

    def get_queryset(self) -> QuerySet[Project]:
        return Project.objects.filter(members__user=self.user, members__active=True).order_by("slug")

    def post(self, request: Request) -> Response:
        if not accounts.may_create_projects(self.user):
            raise PermissionDenied(tr("Only someone who leads a project can create another."))
        project = projects.create_project(lead=self.user, **self.valid())
        return Response(ProjectSerializer(project).data, status=201)


class Settings(ProjectView):
    """A project's settings. Any member may read them, and a lead change them."""

    role = None
    serializer_class = SettingsSerializer

    def get(self, request: Request, slug: str) -> Response:
        return Response(SettingsSerializer(self.project).data)

    def patch(self, request: Request, slug: str) -> Response:
        require(self.member, Role.LEAD)
        projects.change_settings(project=self.project, by=self.user, **self.valid(partial=True))
        return self.get(request, slug)
