from django.db import models
from django.utils import timezone

from .people import User
from .project import Project


class Event(models.Model):
    """One line of a project's history. Triggers in the database refuse to change or delete it."""

    project = models.ForeignKey(Project, models.PROTECT, db_index=False)
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(User, models.PROTECT, null=True, db_index=False)  # null: a command, or a rule
    action = models.CharField(max_length=40)
    batch = models.PositiveIntegerField(null=True)
    round = models.PositiveIntegerField(null=True)
    comment_id = models.BigIntegerField(null=True)
    detail = models.JSONField(default=dict)
    reason = models.TextField(blank=True)
    # It tells who said what in a round, so it is shown only once that round can no longer be influenced.
    sealed = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["project", "id"], name="history"),
            models.Index(fields=["project", "batch", "id"], name="batch_history"),
        ]
