from django.db import models
from django.utils import timezone

from annotation.projects.models import Membership, Project, User
from annotation.workflow.models import Task


class Version(models.Model):
    """The project holds the current text. The first version is stored only when a second replaces it."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="guideline_versions", db_index=False)
    number = models.PositiveIntegerField()
    text = models.TextField()
    note = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, null=True, db_index=False)
    at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_version_a_number")]


class Reading(models.Model):
    """The latest version whose changes a person has been shown."""

    member = models.OneToOneField(Membership, models.CASCADE)
    number = models.PositiveIntegerField()


class Precedent(models.Model):
    """A ruling that others may look up, as far as `rulings` allows."""

    ruling = models.OneToOneField(Task, models.CASCADE, related_name="precedent")
    project = models.ForeignKey(Project, models.PROTECT, related_name="precedents")
    rule = models.TextField(blank=True)  # what it teaches, in a sentence
