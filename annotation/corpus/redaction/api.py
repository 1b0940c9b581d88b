from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.corpus.redaction import changes
from annotation.corpus.redaction.masking import built_in, rules
from annotation.corpus.redaction.policy import policy_of
from annotation.corpus.redaction.preview import preview
from annotation.projects.api.base import Form, ProjectView
from annotation.projects.api.jobs import JobSerializer

PREVIEW_SECONDS = 2


class RedactionRuleSerializer(Form):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    value = serializers.CharField()
    applied = serializers.BooleanField(help_text="Otherwise it is a draft.")


class RedactionSerializer(Form):
    kinds = serializers.ListField(
        child=serializers.ChoiceField(list(built_in.KINDS)), help_text="The built-in kinds that are on."
    )
    reason = serializers.CharField(
        default="", allow_blank=True, max_length=1000, write_only=True, help_text="Needed to turn one off."
    )
    rules = RedactionRuleSerializer(many=True, read_only=True)
    pending = serializers.BooleanField(read_only=True, help_text="Stored data is being masked.")


class Settings(ProjectView):
    serializer_class = RedactionSerializer

    def get(self, request: Request, slug: str) -> Response:
        policy = policy_of(self.project)
        kinds = [kind for kind in built_in.KINDS if kind not in policy.kinds_off]
        return Response({"kinds": kinds, "rules": policy.rules, "pending": policy.pending})

    def put(self, request: Request, slug: str) -> Response:
        changes.set_kinds(project=self.project, by=self.user, **self.valid())
        return self.get(request, slug)


class NewRedactionRulesSerializer(Form):
    kind = serializers.CharField(help_text=f"One of {', '.join(rules.KINDS)}.")
    values = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=changes.MOST_RULES)


class Rules(ProjectView):
    serializer_class = NewRedactionRulesSerializer
    pagination_class = None

    @extend_schema(responses={201: RedactionRuleSerializer(many=True)})
    def post(self, request: Request, slug: str) -> Response:
        """Add drafts. They mask nothing until they are applied."""
        return Response(changes.add_rules(project=self.project, **self.valid()), status=201)


class OneRule(ProjectView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """What it has masked stays masked."""
        changes.remove_rule(project=self.project, rule=pk, by=self.user)
        return Response(status=204)


class MaskedValueSerializer(Form):
    value = serializers.CharField()
    placeholder = serializers.CharField()
    count = serializers.IntegerField()
    pr_id = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class RedactionPreviewSerializer(Form):
    prs = serializers.IntegerField()
    prs_read = serializers.IntegerField(help_text="Fewer than `prs` in a large project.")
    records = serializers.IntegerField()
    values = serializers.IntegerField()
    paths = serializers.IntegerField()
    found = MaskedValueSerializer(many=True)
    names_kept = serializers.ListField(child=serializers.CharField(), help_text="Matched, but never masked.")


class Preview(ProjectView):
    serializer_class = RedactionPreviewSerializer

    def get(self, request: Request, slug: str) -> Response:
        """What applying the drafts would mask."""
        return Response(RedactionPreviewSerializer(preview(self.project, seconds=PREVIEW_SECONDS)).data)


class Apply(ProjectView):
    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Apply the drafts, for good. Exports, report files and releases get 409 until the job is done."""
        return Response(
            JobSerializer(changes.apply_rules(project=self.project, by=self.user)).data, status=202
        )
