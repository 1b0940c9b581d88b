from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.practice import attempts, presenting, standing
from annotation.practice.models import Attempt
from annotation.projects.api.base import Form, ProjectView
from annotation.projects.models import Role
from annotation.vocabulary import LABELS
from annotation.workflow.api import shapes


class AttemptSerializer(serializers.ModelSerializer[Attempt]):
    class Meta:
        model = Attempt
        fields = ["size", "needed", "answered", "matches", "passed"]


class StandingSerializer(Form):
    status = serializers.ChoiceField(
        standing.Status.values, help_text="Only `required` keeps you from labelling."
    )
    attempts = AttemptSerializer(many=True)


class AnnotatorStandingSerializer(StandingSerializer):
    user_id = serializers.IntegerField()
    username = serializers.CharField()


class ExerciseSerializer(shapes.SubjectSerializer):
    seen_before = serializers.BooleanField(help_text="In an earlier attempt.")
    progress = serializers.DictField(child=serializers.IntegerField(), help_text="`done` and `total`.")


class GuessSerializer(Form):
    label = shapes.AnyCase(LABELS)  # type: ignore[assignment]


class FeedbackSerializer(GuessSerializer):
    correct = serializers.BooleanField()
    gold = shapes.AnswerSerializer(help_text="With the reason of its ruling, if it had one.")


class Practising(ProjectView):
    role = Role.ANNOTATOR


class Practice(Practising):
    serializer_class = StandingSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Whether you have to practise, and your attempts."""
        return Response(StandingSerializer(standing.results(self.member)).data)

    @extend_schema(request=None, responses=AttemptSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Start an attempt, unless one is under way."""
        return Response(AttemptSerializer(attempts.start(member=self.member)).data)


class Next(Practising):
    @extend_schema(request=None, responses={200: ExerciseSerializer, 204: None})
    def post(self, request: Request, slug: str) -> Response:
        """The same exercise until you answer it. 204 when no attempt is under way."""
        exercise = attempts.next_exercise(member=self.member)
        return Response(presenting.question(exercise)) if exercise else Response(status=204)


class Answer(Practising):
    serializer_class = GuessSerializer

    @extend_schema(responses=FeedbackSerializer)
    def put(self, request: Request, slug: str, pk: int) -> Response:
        """Answer once, and learn the gold label. Only letters are compared."""
        exercise = attempts.answer(member=self.member, exercise_id=pk, **self.valid())
        return Response(presenting.feedback(self.member, exercise))


class Results(ProjectView):
    pagination_class = None

    @extend_schema(responses=AnnotatorStandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(AnnotatorStandingSerializer(standing.of_annotators(self.project), many=True).data)


class Waiver(ProjectView):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, slug: str, user_id: int) -> Response:
        """Let this person label without passing."""
        return self._set(user_id, waived=True)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, user_id: int) -> Response:
        return self._set(user_id, waived=False)

    def _set(self, user_id: int, *, waived: bool) -> Response:
        member = get_object_or_404(self.project.members, user=user_id)
        standing.set_waiver(member=member, waived=waived, by=self.user)
        return Response(status=204)
