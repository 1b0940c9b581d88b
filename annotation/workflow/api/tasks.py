"""Doing the work. A task that was never leased to you does not exist for you."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.corpus.pinned_files import pinned_lines
from annotation.language import tr
from annotation.projects.access import require
from annotation.projects.api.base import Form, ProjectView, View
from annotation.workflow import answering, claiming, hooks, leases, presenting, threads, waiting
from annotation.workflow.api import shapes
from annotation.workflow.models import Queue
from annotation.workflow.ownership import changeable, open_task
from annotation.workflow.team import Team

TOO_LATE = OpenApiResponse(description="Too late. `detail` says why.")


class Next(ProjectView):
    role = None

    @extend_schema(request=None, responses={200: shapes.TaskSerializer, 204: None})
    def post(self, request: Request, slug: str, queue: Queue) -> Response:
        """Lease a task. You get the same one until you answer or skip it."""
        if task_id := claiming.next_task(member=self.member, queue=queue):
            return Response(presenting.for_assignee(presenting.load(task_id)))
        return Response(status=204)


class QueueSerializer(Form):
    waiting = serializers.IntegerField(help_text=f"Counted up to {waiting.MOST_COUNTED}.")
    why_nothing = serializers.CharField(allow_null=True)
    go_to = serializers.CharField(allow_null=True, help_text="A page that must be passed first.")
    changeable = serializers.ListField(
        child=serializers.IntegerField(), help_text="Your latest answered tasks."
    )


class QueueState(ProjectView):
    role = None
    serializer_class = QueueSerializer

    def get(self, request: Request, slug: str, queue: Queue) -> Response:
        """How much waits for you, or why nothing does."""
        require(self.member, queue.role)
        count = waiting.count(self.member, queue, Team.of(self.project.pk))
        barrier = hooks.barrier(self.member, queue)
        return Response(
            {
                "waiting": count,
                "why_nothing": None if count else self._why_nothing(queue),
                "go_to": barrier.url if barrier else None,
                "changeable": list(changeable(self.member, queue).values_list("id", flat=True)[:100]),
            }
        )

    def _why_nothing(self, queue: Queue) -> str:
        title, detail = waiting.why_nothing(self.member, queue)
        return tr("{title}. {detail}", title=title, detail=detail)


class OneTask(View):
    @extend_schema(responses={200: shapes.TaskSerializer, 409: TOO_LATE})
    def get(self, request: Request, pk: int) -> Response:
        return Response(presenting.for_assignee(open_task(self.user, pk)[1]))


class WholeDiff(View):
    @extend_schema(responses={(200, "text/plain"): str, 409: TOO_LATE})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The diff of the task's whole PR."""
        files = threads.readable_task(self.user, pk).pull.files.order_by("position")
        return HttpResponse(files.values_list("patch", flat=True), content_type="text/plain; charset=utf-8")


class WholeFile(View):
    @extend_schema(
        parameters=[OpenApiParameter("path", description="A changed file. The commented one by default.")],
        responses={
            (200, "text/plain"): str,
            404: OpenApiResponse(description="No clone has it."),
            409: TOO_LATE,
        },
    )
    def get(self, request: Request, pk: int) -> HttpResponse:
        """A file of the task's PR at the pinned revision, redacted."""
        task = threads.readable_task(self.user, pk)
        path = request.GET.get("path", task.comment.file_path or "").replace("\0", "")
        file = task.pull.files.filter(path=path).first()
        if not (lines := file and pinned_lines(file)):
            raise NotFound(tr("Only the diff of this file is available."))
        return HttpResponse("\n".join([*lines, ""]), content_type="text/plain; charset=utf-8")


class TaskAnswer(View):
    serializer_class = shapes.AnswerSerializer

    @extend_schema(responses={200: shapes.AnswerSerializer, 409: TOO_LATE})
    def put(self, request: Request, pk: int) -> Response:
        """Answer, or change your answer while the batch is in this stage."""
        return Response(answering.answer_task(user=self.user, task_id=pk, **self.valid()).shown())


class Lease(View):
    @extend_schema(request=None, responses={204: None, 409: TOO_LATE})
    def post(self, request: Request, pk: int) -> Response:
        """Renew your lease."""
        member, task = open_task(self.user, pk)
        claiming.renew(member=member, task=task)
        return Response(status=204)


class Skip(View):
    serializer_class = shapes.SkipSerializer

    @extend_schema(responses={204: None, 409: TOO_LATE})
    def post(self, request: Request, pk: int) -> Response:
        leases.skip(user=self.user, task_id=pk, **self.valid())
        return Response(status=204)


class Question(View):
    serializer_class = shapes.TextSerializer

    @extend_schema(responses={204: None, 409: TOO_LATE})
    def post(self, request: Request, pk: int) -> Response:
        """Ask a dispute's annotators, which parks it."""
        threads.ask(user=self.user, task_id=pk, **self.valid())
        return Response(status=204)
