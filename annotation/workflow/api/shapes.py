"""The bodies of the task endpoints."""

from typing import Any

from rest_framework import serializers as fields

from annotation.projects.api.base import Form, ReasonSerializer
from annotation.vocabulary import FIX_SIZES, LABELS, SEVERITIES, SEVERITY_ALIASES
from annotation.workflow.models import Queue

SIDES = ["A", "B", "C"]
OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True, "allow_blank": True}


class AnyCase(fields.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        word = str(data).strip().lower()
        known = {choice.lower(): choice for choice in self.choice_strings_to_values}
        return super().to_internal_value(known.get(SEVERITY_ALIASES.get(word, word), data))


class AnswerSerializer(Form):
    label = AnyCase(LABELS)  # type: ignore[assignment]
    severity = AnyCase(SEVERITIES, help_text="Required for a P.", **OPTIONAL)
    fix_size = AnyCase(FIX_SIZES, help_text="Required for a P.", **OPTIONAL)
    category = fields.CharField(max_length=100, help_text="For a P.", **OPTIONAL)
    vague = fields.BooleanField(required=False, help_text="For an S.")
    duplicate_of = fields.CharField(
        max_length=12, help_text="For a D: an earlier comment's `ref`.", **OPTIONAL
    )
    reason = fields.CharField(max_length=10_000, help_text="A note. Required for a ruling.", **OPTIONAL)


class SkipSerializer(ReasonSerializer):
    no_finding = fields.BooleanField(default=False, help_text="Also ask the leads to exclude the comment.")


class TextSerializer(Form):
    text = fields.CharField(max_length=10_000)


# The rest describe responses for the schema. `presenting` builds them.


class AnonymousCommentSerializer(TextSerializer):
    file_path = fields.CharField(allow_null=True)
    line_range = fields.ListField(child=fields.IntegerField(), allow_null=True)
    side = fields.CharField()


class EarlierSerializer(AnonymousCommentSerializer):
    ref = fields.CharField()
    same_reviewer = fields.BooleanField(help_text="Otherwise a human's, which a live run could see.")


class PullSerializer(Form):
    pr_id = fields.CharField()
    title = fields.CharField(allow_null=True)
    description = fields.CharField(allow_null=True)


class DisputedAnswerSerializer(AnswerSerializer):
    by = fields.ChoiceField(SIDES)


class ReplySerializer(TextSerializer):
    by = fields.ChoiceField([*SIDES, "Arbitrator"])


class SubjectSerializer(Form):
    id = fields.IntegerField()
    comment = AnonymousCommentSerializer()
    pr = PullSerializer()
    diff = fields.CharField(allow_null=True, help_text="Of the commented file.")
    earlier = EarlierSerializer(many=True)
    answers = DisputedAnswerSerializer(many=True, required=False)
    thread = ReplySerializer(many=True, required=False)


class TaskSerializer(SubjectSerializer):
    queue = fields.ChoiceField(Queue.values)
    batch = fields.IntegerField()
    round = fields.IntegerField()
    note = fields.CharField(help_text="From a lead to the batch's annotators.")
    seen_in_practice = fields.BooleanField(help_text="You were shown its earlier gold label.")
    held_until = fields.DateTimeField()
    answer = AnswerSerializer(allow_null=True, help_text="Your own.")
    progress = fields.DictField(child=fields.IntegerField(), help_text="The stage's `done` and `total`.")


class DisputeSerializer(SubjectSerializer):
    you = fields.ChoiceField(SIDES)
    asked = fields.BooleanField(help_text="The arbitrator has asked for replies.")
