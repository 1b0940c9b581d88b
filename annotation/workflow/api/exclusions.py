"""Messages that are no finding."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.language import tr
from annotation.projects.api.base import Form, ProjectView, ReasonSerializer
from annotation.workflow import exclusion
from annotation.workflow.api.shapes import AnonymousCommentSerializer


def _pattern() -> serializers.CharField:
    return serializers.CharField(
        required=False, max_length=300, help_text="The whole text; * stands for anything."
    )


class MessageSerializer(AnonymousCommentSerializer):
    id = serializers.IntegerField()
    pr_id = serializers.CharField()
    reason = serializers.CharField(allow_null=True)


class PreviewSerializer(Form):
    pattern = _pattern()


class ExclusionSerializer(ReasonSerializer):
    comment = serializers.IntegerField(required=False, min_value=1, max_value=2**62)
    pattern = _pattern()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("comment" in attrs) == ("pattern" in attrs):
            raise serializers.ValidationError(tr("Give either `comment` or `pattern`."))
        return attrs


class MessageList(ProjectView):
    def listed(self, comment_ids: list[int]) -> Response:
        return self.get_paginated_response(
            exclusion.described(self.project, self.paginate_queryset(comment_ids) or [])
        )


class Exclusions(MessageList):
    @extend_schema(parameters=[PreviewSerializer], responses=MessageSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The excluded messages or, with `pattern`, those that it would exclude."""
        pattern = self.valid(PreviewSerializer, data=request.query_params).get("pattern")
        return self.listed(
            exclusion.matching(self.project, pattern) if pattern else exclusion.excluded(self.project)
        )

    @extend_schema(request=ExclusionSerializer, responses=dict[str, int])
    def post(self, request: Request, slug: str) -> Response:
        data = self.valid(ExclusionSerializer)
        ids = exclusion.matching(self.project, data["pattern"]) if "pattern" in data else [data["comment"]]
        count = exclusion.exclude(project=self.project, comment_ids=ids, reason=data["reason"], by=self.user)
        return Response({"excluded": count})


class Exclusion(ProjectView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Let the comment count again."""
        exclusion.restore(project=self.project, comment_id=pk, by=self.user)
        return Response(status=204)


class Flags(MessageList):
    @extend_schema(responses=MessageSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The messages that somebody flagged as no finding."""
        return self.listed(exclusion.flagged(self.project))


class OneFlag(ProjectView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Dismiss the flag on a comment."""
        exclusion.dismiss_flag(project=self.project, comment_id=pk, by=self.user)
        return Response(status=204)
