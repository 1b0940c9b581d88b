"""The queries and answers of the agreement endpoints."""

from typing import Any

from rest_framework import serializers as fields

from annotation.agreement.models import Case
from annotation.projects.api.base import Form
from annotation.vocabulary import LABELS
from annotation.workflow.api.shapes import AnonymousCommentSerializer, AnswerSerializer, SubjectSerializer

NUMBER: dict[str, Any] = {"required": False, "min_value": 1, "max_value": 2**31 - 1}


class VersionQuery(Form):
    version = fields.IntegerField(help_text="Only comments labelled under this guideline version.", **NUMBER)
    again = fields.BooleanField(default=False, help_text="The batches that labelled gold again, or the rest.")


class PageQuery(Form):
    before = fields.IntegerField(help_text="The `older` of the previous page.", **NUMBER)


class DifferencesQuery(VersionQuery, PageQuery):
    labels = fields.RegexField(r"^[PHSDF]{1,3}$", required=False, help_text="First labels, such as HS.")
    first = fields.IntegerField(help_text="The lowest batch number.", **NUMBER)
    last = fields.IntegerField(help_text="The highest batch number.", **NUMBER)


class OverruledQuery(PageQuery):
    label = fields.ChoiceField(LABELS, required=False, help_text="Yours.")  # type: ignore[assignment]
    final = fields.ChoiceField(LABELS, required=False)


class Share(Form):
    n = fields.IntegerField(help_text="Comments.")
    agreement = fields.FloatField(allow_null=True)


class Measures(Share):
    alpha = fields.FloatField(allow_null=True, help_text="Krippendorff's, for nominal labels.")


class BatchPointSerializer(Measures):
    first = fields.IntegerField()
    last = fields.IntegerField()
    version = fields.IntegerField()


class VersionPointSerializer(Measures):
    version = fields.IntegerField()


class AnnotatorPairSerializer(Share):
    annotators = fields.ListField(child=fields.CharField())
    kappa = fields.FloatField(allow_null=True)


class TeamCellSerializer(Form):
    labels = fields.CharField(help_text="Two letters.")
    n = fields.IntegerField()
    finals = fields.DictField(child=fields.IntegerField(), help_text="How these comments ended.")


class CostliestSerializer(TeamCellSerializer):
    share = fields.FloatField(help_text="Of all disagreement.")
    agreement_without = fields.FloatField()


class OwnCellSerializer(Form):
    label = fields.ChoiceField(LABELS)  # type: ignore[assignment]
    final = fields.ChoiceField(LABELS)
    n = fields.IntegerField()


class Results(Share):
    median_seconds = fields.IntegerField(allow_null=True)
    skips = fields.IntegerField()
    commonest_slip = OwnCellSerializer(allow_null=True)
    matrix = OwnCellSerializer(many=True)


class AnnotatorResultsSerializer(Results):
    name = fields.CharField(help_text="Only a lead gets real names.")


class AgreementSerializer(Measures):
    matrix = TeamCellSerializer(many=True)
    costliest = CostliestSerializer(allow_null=True)
    annotators = AnnotatorResultsSerializer(many=True)
    pairs = AnnotatorPairSerializer(many=True)
    batches = BatchPointSerializer(many=True)
    versions = VersionPointSerializer(many=True)


class MistakeSerializer(Form):
    label = fields.ChoiceField(LABELS)  # type: ignore[assignment]
    lead_label = fields.ChoiceField(LABELS)
    count = fields.IntegerField()


class RejectionSerializer(Form):
    batch = fields.IntegerField()
    round = fields.IntegerField()
    kinds = MistakeSerializer(many=True, help_text="Without those that would point to particular comments.")


class MyResultsSerializer(Results):
    rejections = RejectionSerializer(many=True)


class Settled(Form):
    id = fields.IntegerField()
    batch = fields.IntegerField()
    version = fields.IntegerField()
    pr_id = fields.CharField()
    comment = AnonymousCommentSerializer()
    settled_by = fields.ChoiceField(Case.Settled.values)
    final = AnswerSerializer(help_text="What the batch was accepted with.")
    gold_label = fields.ChoiceField(LABELS, help_text="It may have been corrected since.")


class DifferenceSerializer(Settled):
    labels = fields.CharField(help_text="The first labels.")


class OverruledSerializer(Settled):
    yours = AnswerSerializer()


class CaseSerializer(Settled, SubjectSerializer):
    labels = fields.CharField(required=False, help_text="For an arbitrator: the first labels.")
    yours = AnswerSerializer(required=False, help_text="For an annotator.")


class DifferencesSerializer(Form):
    results = DifferenceSerializer(many=True)
    older = fields.IntegerField(allow_null=True)


class OverruledListSerializer(Form):
    results = OverruledSerializer(many=True)
    older = fields.IntegerField(allow_null=True)
