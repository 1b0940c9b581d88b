from django.conf import settings
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import ProjectView
from annotation.projects.api.jobs import JobSerializer
from annotation.projects.jobs.queue import enqueue
from evaluation.hindsight import fixes, second_look, shapes, tasks
from evaluation.hindsight.models import Fix
from evaluation.hindsight.revisions import runs_on_other_commits


class Clones(ProjectView):
    pagination_class = None

    @extend_schema(responses=shapes.CloneSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The clones that the operator lets leads read."""
        return Response([{"clone": name} for name in settings.CLONES])


class CloneJob(ProjectView):
    job_name: str

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        job = enqueue(project=self.project, name=self.job_name, params=self.valid(), by=self.user)
        return Response(JobSerializer(job).data, status=202)


class CloneReadings(CloneJob):
    """Take missing diffs from a clone, and compare the revisions that runs reviewed."""

    serializer_class, job_name = shapes.CloneReadingSerializer, tasks.READ


class FixSearches(CloneJob):
    """Search a clone for later fixes to lines that the project's PRs wrote."""

    serializer_class, job_name = shapes.CloneSerializer, tasks.SEARCH


class RunDrift(ProjectView):
    pagination_class = None

    @extend_schema(responses=shapes.RunDriftSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The runs that reviewed other commits. The leaderboard lists the stale defects."""
        return Response(runs_on_other_commits(self.project))


class Fixes(ProjectView):
    @extend_schema(parameters=[shapes.FixFilterSerializer], responses=shapes.FixSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        wanted = self.valid(shapes.FixFilterSerializer, data=request.query_params)
        page = self.paginate_queryset(fixes.fixes_of(self.project).filter(**wanted))
        return self.get_paginated_response(shapes.FixSerializer(page, many=True).data)


class FixView(ProjectView):
    def fix(self) -> Fix:
        return get_object_or_404(fixes.fixes_of(self.project), pk=self.kwargs["pk"])

    def answer(self) -> Response:
        return Response(shapes.FixSerializer(self.fix()).data)


class Acceptance(FixView):
    serializer_class = shapes.AcceptanceSerializer

    @extend_schema(responses=shapes.FixSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Make it a `bug_fix` defect of its PR."""
        fixes.accept_fix(fix=self.fix(), by=self.user, **self.valid())
        return self.answer()


class Dismissal(FixView):
    serializer_class = shapes.DismissalSerializer

    @extend_schema(responses=shapes.FixSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """It mends no defect of this PR. Later searches leave it dismissed."""
        fixes.dismiss_fix(fix=self.fix(), by=self.user, **self.valid())
        return self.answer()

    @extend_schema(responses={200: shapes.FixSerializer})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Offer it again."""
        fixes.offer_again(fix=self.fix(), by=self.user)
        return self.answer()


class SecondLooks(ProjectView):
    @extend_schema(responses=shapes.SecondLookSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Gold S and F comments whose lines a later fix touched."""
        page = second_look.described(
            self.project, self.paginate_queryset(second_look.queue(self.project)) or []
        )
        return self.get_paginated_response(shapes.SecondLookSerializer(page, many=True).data)


class SecondLabel(ProjectView):
    serializer_class = shapes.SecondLabelSerializer

    @extend_schema(responses={204: None})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Correct the comment's label, or let it stand."""
        second_look.decide(project=self.project, comment_id=pk, by=self.user, **self.valid())
        return Response(status=204)
