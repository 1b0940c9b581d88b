from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.corpus.models import Comment
from annotation.guideline import choosing
from annotation.guideline.api.precedents import NamelessCommentSerializer
from annotation.language import tr
from annotation.projects.api.base import Form, ProjectView, ReasonSerializer
from annotation.vocabulary import LABELS
from annotation.workflow.api.batches import BatchSerializer, queued

_PAIRS = [order for pair in choosing.PAIRS for order in (pair, pair[::-1])]
_OPTIONAL: dict[str, Any] = {"required": False, "allow_blank": True}
_NUMBER: dict[str, Any] = {"required": False, "min_value": 1, "max_value": 10**9}


class LabelCriteria(Form):
    label = serializers.ChoiceField(LABELS, **_OPTIONAL)  # type: ignore[assignment]
    pair = serializers.ChoiceField(_PAIRS, **_OPTIONAL, help_text="Two of the first answers.")
    version = serializers.IntegerField(
        **_NUMBER, help_text="Answered under this guideline or an earlier one."
    )
    text = serializers.CharField(**_OPTIONAL, max_length=300, help_text="Part of the comment.")
    batch = serializers.IntegerField(**_NUMBER)


class MatchingRelabellingSerializer(LabelCriteria, ReasonSerializer):
    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """If a misspelt criterion were ignored, every gold label would be sent."""
        if unknown := sorted(set(self.initial_data) - set(self.fields)):
            raise serializers.ValidationError(dict.fromkeys(unknown, tr("There is no such criterion.")))
        return attrs


class MatchingLabelSerializer(Form):
    id = serializers.IntegerField()
    comment = NamelessCommentSerializer()
    label = serializers.CharField()  # type: ignore[assignment]
    first_labels = serializers.ListField(child=serializers.CharField())
    guideline_version = serializers.IntegerField(allow_null=True)
    batch = serializers.IntegerField(allow_null=True)


class Matching(ProjectView, ListAPIView[Comment]):
    serializer_class = MatchingLabelSerializer

    def get_queryset(self) -> Any:
        return choosing.matching(self.project, **self.valid(LabelCriteria, data=self.request.query_params))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return choosing.described(self.project, super().paginate_queryset(queryset) or ())

    @extend_schema(parameters=[LabelCriteria])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The gold labels that meet all the criteria, and are not being labelled again already."""
        return self.list(request)

    @extend_schema(request=MatchingRelabellingSerializer, responses={201: BatchSerializer(many=True)})
    def post(self, request: Request, slug: str) -> Response:
        """Send the first 5,000 of them to be labelled again."""
        order = self.valid(MatchingRelabellingSerializer)
        return queued(choosing.label_matching_again(project=self.project, by=self.user, **order))
