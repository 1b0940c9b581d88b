from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.guideline import precedents, rulings
from annotation.projects.api.base import Form, ProjectView
from annotation.projects.models import Role
from annotation.workflow.models import Task


class NamelessCommentSerializer(Form):
    text = serializers.CharField()
    file_path = serializers.CharField(allow_null=True)
    line_range = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    side = serializers.CharField()


class StandingRulingSerializer(Form):
    id = serializers.IntegerField(help_text="That of the arbitration task.")
    pr_id = serializers.CharField()
    comment = NamelessCommentSerializer()
    label = serializers.CharField()  # type: ignore[assignment]
    severity = serializers.CharField(allow_null=True)
    fix_size = serializers.CharField(allow_null=True)
    vague = serializers.BooleanField()
    first_labels = serializers.ListField(child=serializers.CharField())
    reason = serializers.CharField()
    guideline_version = serializers.IntegerField(allow_null=True)
    is_precedent = serializers.BooleanField()
    rule = serializers.CharField()


class PrecedentSearch(Form):
    q = serializers.CharField(required=False, allow_blank=True, max_length=300)


class PrecedentRuleSerializer(Form):
    rule = serializers.CharField(
        required=False, allow_blank=True, max_length=300, help_text="What it teaches, in a sentence."
    )


@extend_schema(parameters=[PrecedentSearch])
class Precedents(ProjectView, ListAPIView[Task]):
    """The precedents that give away no answer, best match first."""

    role = None
    serializer_class = StandingRulingSerializer

    def get_queryset(self) -> Any:
        query = self.valid(PrecedentSearch, data=self.request.query_params)
        return precedents.search(self.member, query.get("q", ""))


class Rulings(ProjectView, ListAPIView[Task]):
    """The rulings of accepted batches, newest first. A page leaves out any that would give away an answer."""

    role = Role.ARBITRATOR
    serializer_class = StandingRulingSerializer

    def get_queryset(self) -> Any:
        return rulings.standing(self.member)

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        ids = super().paginate_queryset(queryset.values_list("pk", flat=True))
        return rulings.shown(self.member, queryset.filter(pk__in=ids or ()))


class OnePrecedent(ProjectView):
    role = Role.ARBITRATOR
    serializer_class = PrecedentRuleSerializer

    @extend_schema(responses={204: None})
    def put(self, request: Request, slug: str, pk: int) -> Response:
        """Make the ruling of this arbitration task a precedent."""
        precedents.make_precedent(member=self.member, task_id=pk, **self.valid())
        return Response(status=204)

    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Withdraw the precedent. The ruling stands."""
        precedents.withdraw_precedent(member=self.member, task_id=pk)
        return Response(status=204)
