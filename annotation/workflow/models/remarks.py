from django.db import models

from annotation.corpus.models import Comment
from annotation.projects.models import User

from .task import Task


class Reply(models.Model):
    """A message in a dispute's thread."""

    task = models.ForeignKey(Task, models.PROTECT, related_name="replies")
    author = models.ForeignKey(User, models.PROTECT, db_index=False)
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]


class Flag(models.Model):
    """Somebody thinks that this message is no finding at all, and a lead has yet to decide."""

    comment = models.OneToOneField(Comment, models.CASCADE, related_name="flag")
    reason = models.TextField()
