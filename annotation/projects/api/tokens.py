from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import DestroyAPIView, ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects import accounts
from annotation.projects.api.base import View
from annotation.projects.models import ApiToken


class TokenSerializer(serializers.ModelSerializer[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class TokenView(View):
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return self.user.tokens.order_by("id")


class Tokens(TokenView, ListAPIView[ApiToken]):
    """Your API tokens."""

    @extend_schema(responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        token, secret = accounts.create_token(user=self.user, **self.valid())
        return Response({**TokenSerializer(token).data, "token": secret}, status=201)


class Token(TokenView, DestroyAPIView[ApiToken]):
    """Revoke one of your tokens."""
