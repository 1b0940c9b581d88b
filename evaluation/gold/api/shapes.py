"""What the API says of a PR of the gold set."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as fields

from annotation.corpus.models import PullRequest
from annotation.projects.api.base import Form
from evaluation.gold.completeness import lacks
from evaluation.gold.index import State, state_of
from evaluation.gold.sheet import Sheet
from evaluation.scoring import ScoredDefect


def _text(**options: Any) -> fields.CharField:
    return fields.CharField(allow_null=True, **options)


class GoldPullSerializer(Form):
    id = fields.IntegerField()
    pr_id = fields.CharField()
    title = _text()
    retired = _text(help_text="Why new releases leave it out.")
    lacks = fields.SerializerMethodField(help_text="Nothing, when it is complete.")

    def get_lacks(self, pull: PullRequest) -> list[str]:
        return lacks(pull)


class ListedPullSerializer(GoldPullSerializer):
    defects = fields.IntegerField(
        source="defect_count", allow_null=True, help_text="Null until it is scored."
    )
    unconfirmed_links = fields.IntegerField(allow_null=True)


class PlacedSerializer(Form):
    file_path = _text()
    line_range = fields.ListField(child=fields.IntegerField(), allow_null=True)
    side = fields.CharField()
    severity = _text()
    fix_size = _text()
    category = _text()


class GoldCommentSerializer(PlacedSerializer):
    id = fields.IntegerField()
    reviewer = fields.CharField()
    text = fields.CharField(source="original_comment")
    label = fields.CharField()  # type: ignore[assignment]
    counts_as = fields.CharField(help_text="H for a P on a withdrawn defect.")
    defect_id = _text()
    link = _text(help_text="`given` by people, or `proposed`.")
    hit = fields.BooleanField()


class GoldDefectSerializer(PlacedSerializer):
    defect_id = fields.CharField()
    description = fields.CharField()
    source = fields.CharField()  # type: ignore[assignment]
    listed = fields.BooleanField(help_text="Otherwise it is known through its P comments.")
    state = fields.SerializerMethodField()
    why_not = _text(help_text="Why it does not count.")
    reproduction = _text()
    method = _text()
    withdrawn = _text()

    @extend_schema_field(fields.ChoiceField(State.values))
    def get_state(self, defect: ScoredDefect) -> str:
        return state_of(defect).value


class SheetSerializer(Form):
    pr = GoldPullSerializer(source="pull")
    version = fields.CharField(help_text="Send it with an edit.")
    defects = GoldDefectSerializer(source="linked.defects", many=True)
    comments = fields.SerializerMethodField()

    @extend_schema_field(GoldCommentSerializer(many=True))
    def get_comments(self, sheet: Sheet) -> Any:
        return GoldCommentSerializer(sheet.rows(), many=True).data


class EditedSerializer(SheetSerializer):
    defect_id = _text(read_only=True, help_text="Of the defect that the edit made or left.")
