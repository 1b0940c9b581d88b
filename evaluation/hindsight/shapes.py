"""The API's request and response bodies."""

from typing import Any

from django.utils.translation import gettext_lazy
from rest_framework import serializers as fields

from annotation.corpus.clones import allowed_clone
from annotation.corpus.formats import values
from annotation.projects.api.base import Form
from annotation.vocabulary import FIX_SIZES, LABELS, SEVERITIES
from annotation.workflow.api.shapes import OPTIONAL, AnonymousCommentSerializer, AnyCase
from evaluation.gold.api.bodies import Exportable
from evaluation.hindsight.models import Fix, FixedLines

CHOOSE: dict[str, Any] = {"invalid_choice": gettext_lazy("Choose one of those listed.")}


class CloneSerializer(Form):
    clone = fields.CharField(help_text="One of those that the operator lists.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        allowed_clone(attrs["clone"])
        return attrs


class CloneReadingSerializer(CloneSerializer):
    head_of = fields.CharField(max_length=200, help_text="A run that reviewed the clone's HEAD.", **OPTIONAL)


class RunDriftSerializer(Form):
    reviewer = fields.CharField()
    prs = fields.IntegerField(help_text="On how many it reviewed another commit than the pinned one.")
    not_compared = fields.ListField(child=fields.CharField(), help_text="Those that no clone has shown yet.")
    comments_moved = fields.IntegerField()
    comments_stale = fields.IntegerField()


class FixedLinesSerializer(fields.ModelSerializer[FixedLines]):
    class Meta:
        model = FixedLines
        exclude = ["fix"]


class FixSerializer(fields.ModelSerializer[Fix]):
    pr_id = fields.CharField(source="pull.pr_id")
    places = FixedLinesSerializer(many=True)

    class Meta:
        model = Fix
        exclude = ["pinned"]


class FixFilterSerializer(Form):
    state = fields.ChoiceField(Fix.State.values, default=Fix.State.OFFERED)


class WithCategory(Form):
    category = Exportable(values.category, **OPTIONAL)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in attrs.items() if value}


class AcceptanceSerializer(WithCategory):
    severity = AnyCase(SEVERITIES, error_messages=CHOOSE)
    fix_size = AnyCase(FIX_SIZES, error_messages=CHOOSE)
    description = fields.CharField(max_length=100_000, help_text="Default: the fix's subject.", **OPTIONAL)
    place = fields.IntegerField(required=False, help_text="The id of one of its places. Default: the first.")


class DismissalSerializer(Form):
    reason = fields.CharField(max_length=10_000, required=False, allow_blank=True)


class SecondLookSerializer(AnonymousCommentSerializer):
    id = fields.IntegerField()
    pull = fields.IntegerField()
    pr_id = fields.CharField()
    label = fields.CharField()  # type: ignore[assignment]
    fixes = FixSerializer(many=True)


class SecondLabelSerializer(WithCategory, DismissalSerializer):
    label = AnyCase(LABELS, help_text="The one that it has lets that stand.")  # type: ignore[assignment]
    severity = AnyCase(SEVERITIES, help_text="Required for a P.", **OPTIONAL)
    fix_size = AnyCase(FIX_SIZES, help_text="Required for a P.", **OPTIONAL)
