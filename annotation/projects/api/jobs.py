from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView, RetrieveAPIView

from annotation.projects.api.base import ProjectView
from annotation.projects.models import Job


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "name", "created_at", "state", "waiting_for_worker", "progress", "result", "error"]


class JobView(ProjectView):
    serializer_class = JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return self.project.jobs.order_by("-id")


class Jobs(JobView, ListAPIView[Job]):
    """The project's background jobs, newest first."""


class OneJob(JobView, RetrieveAPIView[Job]):
    """Poll this until `state` is `done` or `failed`."""
