from contextlib import AbstractContextManager
from datetime import timedelta

from django.db import models
from django.utils import timezone

from annotation.language import current as current_language
from annotation.projects.db.locks import process_lock

from .people import User
from .project import Project

PATIENCE = timedelta(seconds=10)


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    UNFINISHED = (State.QUEUED, State.RUNNING)

    project = models.ForeignKey(Project, models.PROTECT, related_name="jobs")
    name = models.CharField(max_length=40)  # of the Celery task that does it
    params = models.JSONField(default=dict)
    created_by = models.ForeignKey(User, models.PROTECT, null=True)
    language = models.CharField(max_length=8, default=current_language)  # of its messages
    created_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=8, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    progress = models.CharField(max_length=200, blank=True)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)

    @property
    def finished(self) -> bool:
        return self.state not in self.UNFINISHED

    @property
    def waiting_for_worker(self) -> bool:
        """Nobody has taken it for a while, or its worker has died."""
        return not self.finished and timezone.now() - self.created_at >= PATIENCE and self.is_unattended()

    def is_unattended(self) -> bool:
        with self.lock() as nobody_is_working:
            return nobody_is_working

    def lock(self) -> AbstractContextManager[bool]:
        """Held by the worker that does this project's jobs of this name."""
        return process_lock(f"{self.name}-{self.project_id}")


class JobFile(models.Model):
    """An upload on its way to a worker, which may be on another machine. It goes when its job ends."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="files")
    field = models.CharField(max_length=20)
    name = models.TextField()
    sealed = models.BinaryField()
