from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.projects.api.base import Form, View
from annotation.workflow import hooks, todo
from annotation.workflow.models import Queue


class ItemSerializer(Form):
    what = serializers.ChoiceField(list(todo.PAGES))
    count = serializers.IntegerField()
    more = serializers.BooleanField(help_text="Counting stopped there.")
    url = serializers.CharField(help_text="The page on which to do it.")


class BarrierSerializer(Form):
    title = serializers.CharField()
    detail = serializers.CharField()
    url = serializers.CharField()


class WaitingSerializer(Form):
    project = serializers.CharField(help_text="Its slug.")
    waiting = ItemSerializer(many=True)
    barrier = BarrierSerializer(allow_null=True, help_text="What you must do before you get any labelling.")


class Waiting(View):
    @extend_schema(responses=WaitingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """What waits for you in each of your projects, most urgent first."""
        rows = [
            {"project": m.project.slug, "waiting": todo.items(m), "barrier": hooks.barrier(m, Queue.LABELING)}
            for m in self.paginate_queryset(todo.memberships(self.user)) or []
        ]
        return self.get_paginated_response(WaitingSerializer(rows, many=True).data)
