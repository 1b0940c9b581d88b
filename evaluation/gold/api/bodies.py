"""The bodies of a lead's edits."""

from typing import Any, get_args

from rest_framework import serializers as fields

from annotation.corpus.formats import values
from annotation.corpus.formats.limits import MAX_PATH
from annotation.language import tr
from annotation.projects.api.base import Form
from annotation.vocabulary import FIX_SIZES, LABELS, SEVERITIES, Method, Side, Source
from annotation.workflow.api.shapes import OPTIONAL, AnyCase


class Exportable(fields.CharField):
    """Read as in a file, so that an export imports again as the same value."""

    def __init__(self, convert: values.Converter, **options: Any) -> None:
        super().__init__(**options)
        self.convert = convert

    def to_internal_value(self, data: Any) -> str:
        try:
            value = self.convert(super().to_internal_value(data))
        except values.Invalid as error:
            raise fields.ValidationError(str(error)) from None
        if not value:
            raise fields.ValidationError(tr("This says nothing."))
        return str(value)


def _reason() -> Exportable:
    return Exportable(values.reason, max_length=10_000)


def _line() -> fields.IntegerField:
    return fields.IntegerField(required=False, allow_null=True, min_value=1, max_value=2**31 - 1)


class EditSerializer(Form):
    version = fields.CharField(
        help_text="The PR's, as you last read it. If it has changed, the answer is 409."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """An empty form field means null."""
        return {
            name: None if value == "" and self.fields[name].allow_null else value
            for name, value in attrs.items()
        }


class OnDefectSerializer(EditSerializer):
    defect_id = fields.CharField()


class ConfirmationSerializer(EditSerializer):
    defect_id = fields.CharField(help_text="Without it, all of the PR's links.", **OPTIONAL)


class MergeSerializer(OnDefectSerializer):
    into = fields.CharField()


class SplitSerializer(EditSerializer):
    comments = fields.ListField(child=fields.IntegerField(), help_text="Those that make the new defect.")


class MoveSerializer(EditSerializer):
    comment = fields.IntegerField()
    defect_id = fields.CharField(allow_null=True, allow_blank=True, help_text="Null unties a hint.")


class GradedSerializer(EditSerializer):
    severity = AnyCase(SEVERITIES, **OPTIONAL)
    fix_size = AnyCase(FIX_SIZES, **OPTIONAL)
    category = Exportable(values.category, **OPTIONAL)


class NewDefectSerializer(GradedSerializer):
    description = fields.CharField(max_length=100_000)
    source = fields.ChoiceField(get_args(Source), required=False)  # type: ignore[assignment]
    file_path = Exportable(values.path, max_length=MAX_PATH, **OPTIONAL)
    line_start = _line()
    line_end = _line()
    side = fields.ChoiceField(get_args(Side), required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """A place is replaced as a whole."""
        attrs = super().validate(attrs)
        if attrs.keys() & {"file_path", "line_start", "line_end"}:
            lines = [line for name in ("line_start", "line_end") if (line := attrs.get(name))]
            if lines and not attrs.get("file_path"):
                raise fields.ValidationError({"file_path": tr("Lines need their file.")})
            attrs |= {"line_start": min(lines, default=None), "line_end": max(lines, default=None)}
        return attrs


class DefectChangeSerializer(NewDefectSerializer, OnDefectSerializer):
    description = fields.CharField(max_length=100_000, required=False, allow_blank=True)


class VerificationSerializer(OnDefectSerializer):
    reproduction = fields.CharField(max_length=100_000, help_text="The least that shows the failure.")
    method = fields.ChoiceField(get_args(Method))


class DefectReasonSerializer(OnDefectSerializer):
    reason = _reason()


class CorrectionSerializer(GradedSerializer):
    comment = fields.IntegerField()
    label = AnyCase(LABELS)  # type: ignore[assignment]
    vague = fields.BooleanField(default=False, help_text="For an S.")
    reason = _reason()


class RetirementSerializer(EditSerializer):
    reason = _reason()
