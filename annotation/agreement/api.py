from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.agreement import cases, figures, mistakes, shapes
from annotation.projects.api.base import ProjectView
from annotation.projects.models import Role


class Agreement(ProjectView):
    role = Role.ARBITRATOR

    @extend_schema(parameters=[shapes.VersionQuery], responses=shapes.AgreementSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How well the first labels of the accepted batches agree."""
        query = self.valid(shapes.VersionQuery, data=request.query_params)
        return Response(figures.of_team(self.member, **query))


class Differences(ProjectView):
    role = Role.ARBITRATOR

    @extend_schema(parameters=[shapes.DifferencesQuery], responses=shapes.DifferencesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The comments on which people differed, latest first."""
        query = self.valid(shapes.DifferencesQuery, data=request.query_params)
        return Response(cases.of_team(self.member, **query)._asdict())


class OneCase(ProjectView):
    role = None

    @extend_schema(responses=shapes.CaseSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """One such comment with its diff. An annotator gets only those where their answer did not stand."""
        return Response(cases.in_full(self.member, cases.one(self.member, pk)))


class MyResults(ProjectView):
    role = Role.ANNOTATOR

    @extend_schema(responses=shapes.MyResultsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Your figures over the accepted batches, and the kinds of mistake found in your rejected ones."""
        return Response(figures.of_annotator(self.member) | {"rejections": mistakes.found_for(self.member)})


class Overruled(ProjectView):
    role = Role.ANNOTATOR

    @extend_schema(parameters=[shapes.OverruledQuery], responses=shapes.OverruledListSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Your answers that did not stand, latest first."""
        query = self.valid(shapes.OverruledQuery, data=request.query_params)
        return Response(cases.against(self.member, **query)._asdict())
