from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request

from annotation.projects.api.base import Form, ProjectView
from annotation.projects.api.pagination import PublicLinks
from annotation.projects.models import Event
from annotation.workflow import history


class EventSerializer(serializers.ModelSerializer[Event]):
    actor = serializers.CharField(source="actor.username", allow_null=True)

    class Meta:
        model = Event
        fields = ["at", "actor", "action", "batch", "round", "comment_id", "detail", "reason"]


class NewestFirst(PublicLinks, CursorPagination):
    ordering = "-id"
    page_size = 100

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and cursor.position is not None and not str(cursor.position).isdecimal():
            raise NotFound(self.invalid_cursor_message)
        return cursor


class HistoryFilter(Form):
    batch = serializers.IntegerField(required=False)


@extend_schema(parameters=[HistoryFilter])
class History(ProjectView, ListAPIView[Event]):
    """Who did what, when and why. A round's answers appear when it has ended."""

    serializer_class = EventSerializer
    pagination_class = NewestFirst

    def get_queryset(self) -> QuerySet[Event]:
        return history.events(self.member, **self.valid(HistoryFilter, data=self.request.query_params))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return history.masked(self.project, list(super().paginate_queryset(queryset) or ()))
