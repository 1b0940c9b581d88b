"""A lead's control of the batches."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.access import require
from annotation.projects.api.base import Form, ProjectView, ReasonSerializer
from annotation.projects.models import Role
from annotation.workflow import batches, history, leases, overview, relabelling
from annotation.workflow.models import Batch, Task, Verdict


class VerdictSerializer(serializers.ModelSerializer[Verdict]):
    class Meta:
        model = Verdict
        fields = ["round", "checked", "matches", "accepted", "checker_arbitrated"]


class BatchSerializer(serializers.ModelSerializer[Batch]):
    class Meta:
        model = Batch
        fields = ["number", "round", "stage", "size"]


class BatchStateSerializer(Form):
    number = serializers.IntegerField(source="batch.number")
    round = serializers.IntegerField(source="batch.round")
    stage = serializers.CharField(source="batch.stage")
    size = serializers.IntegerField(source="batch.size")
    slots = serializers.IntegerField(source="batch.slots", required=False, help_text="Labels a comment.")
    again = serializers.BooleanField(
        source="batch.again", required=False, help_text="It replaces gold labels."
    )
    note = serializers.CharField(source="batch.note", required=False)
    verdicts = VerdictSerializer(source="batch.verdicts", many=True, required=False)
    done = serializers.IntegerField(required=False)
    total = serializers.IntegerField(required=False)
    parked = serializers.IntegerField(required=False)
    kept_for_others = serializers.BooleanField(required=False)
    waits_for_practice = serializers.BooleanField(required=False, help_text="It needs a newcomer.")
    stuck = serializers.CharField(allow_null=True, required=False)


class BatchDetailSerializer(BatchStateSerializer):
    samples = serializers.ListField(child=serializers.DictField(), read_only=True)


class QueueingSerializer(Form):
    reviewers = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Default: all."
    )


class RelabellingSerializer(ReasonSerializer):
    comments = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62),
        allow_empty=False,
        help_text=f"The ids of up to {relabelling.MOST} comments with gold labels.",
    )


class NoteSerializer(Form):
    note = serializers.CharField(max_length=10_000, allow_blank=True)


def queued(created: list[Batch]) -> Response:
    return Response({"count": len(created), "results": BatchSerializer(created, many=True).data}, status=201)


class Batches(ProjectView):
    role = None

    @extend_schema(operation_id="projects_batches_list", responses=BatchStateSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Any member gets number, round, stage and size. A lead gets the rest too."""
        page = (
            self.paginate_queryset(self.project.batches.prefetch_related("verdicts").order_by("number")) or []
        )
        if self.member.can(Role.LEAD):
            return self.get_paginated_response(
                BatchStateSerializer(overview.states(self.project, page), many=True).data
            )
        return self.get_paginated_response(BatchSerializer(page, many=True).data)

    @extend_schema(request=QueueingSerializer, responses={201: BatchSerializer(many=True)})
    def post(self, request: Request, slug: str) -> Response:
        """Queue the unlabelled comments."""
        require(self.member, Role.LEAD)
        return queued(
            batches.create_batches(project=self.project, by=self.user, **self.valid(QueueingSerializer))
        )


class Relabellings(ProjectView):
    @extend_schema(request=RelabellingSerializer, responses={201: BatchSerializer(many=True)})
    def post(self, request: Request, slug: str) -> Response:
        """Queue gold labels to be labelled again. Each stays in force until its new batch is accepted."""
        return queued(
            relabelling.label_again(project=self.project, by=self.user, **self.valid(RelabellingSerializer))
        )


class BatchView(ProjectView):
    @property
    def batch(self) -> Batch:
        return get_object_or_404(self.project.batches, number=self.kwargs["number"])


class OneBatch(BatchView):
    @extend_schema(responses=BatchDetailSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        [state] = overview.states(self.project, [self.batch])
        return Response(
            {**BatchStateSerializer(state).data, "samples": history.samples(self.member, state.batch)}
        )

    @extend_schema(request=NoteSerializer, responses={204: None})
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """Leave a note for the batch's annotators."""
        batches.leave_note(batch=self.batch, by=self.user, **self.valid(NoteSerializer))
        return Response(status=204)


class Restart(BatchView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str, number: int) -> Response:
        batches.restart(batch=self.batch, by=self.user)
        return Response(status=204)


class OpenToEveryone(BatchView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Stop keeping the batch's tasks for people who are better placed."""
        batches.open_to_everyone(batch=self.batch, by=self.user)
        return Response(status=204)


class Cancel(BatchView):
    @extend_schema(request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, slug: str, number: int) -> Response:
        batches.cancel(batch=self.batch, by=self.user, **self.valid(ReasonSerializer))
        return Response(status=204)


class SpotChecks(ProjectView):
    @extend_schema(responses=dict[str, Any])
    def get(self, request: Request, slug: str) -> Response:
        """What the sample size can detect, and the accuracy pooled over the accepted batches' checks."""
        return Response(overview.quality(self.project))


class LeaseSerializer(serializers.ModelSerializer[Task]):
    user_id = serializers.IntegerField(source="assignee_id")
    username = serializers.CharField(source="assignee.username")
    batch = serializers.IntegerField(source="batch.number")

    class Meta:
        model = Task
        fields = ["user_id", "username", "queue", "batch", "held_until"]


class Leases(ProjectView, ListAPIView[Task]):
    """Who holds a task. Not which one: a lead may yet arbitrate it."""

    serializer_class = LeaseSerializer

    def get_queryset(self) -> QuerySet[Task]:
        return overview.held(self.project)


class LeasesOfUser(ProjectView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, user_id: int) -> Response:
        """Free a person's leases."""
        for task in overview.held(self.project).filter(assignee__pk=user_id):
            leases.free(task=task, by=self.user)
        return Response(status=204)
