"""All of this is derived from judged rounds, and stored so that no page has to read their tasks."""

from django.db import models

from annotation.corpus.models import Comment
from annotation.projects.models import Project, User
from annotation.workflow.models import Task, Verdict

ALL = 0


class Tally(models.Model):
    """What a batch's answers under one guideline version add up to. Rows with `ALL` are running totals."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    # Gold labels are sent again for being hard, so mixed in they would make each new rule look harmful.
    again = models.BooleanField(default=False)
    batch = models.PositiveIntegerField()
    version = models.PositiveIntegerField()

    # The `statistics.Sums` of `counts`, so that the database can add up a trend.
    comments = models.BigIntegerField(default=0)
    pairs = models.BigIntegerField(default=0)
    agreed = models.BigIntegerField(default=0)
    coincident = models.BigIntegerField(default=0)
    p = models.BigIntegerField(default=0)
    h = models.BigIntegerField(default=0)
    s = models.BigIntegerField(default=0)
    d = models.BigIntegerField(default=0)
    f = models.BigIntegerField(default=0)

    counts = models.JSONField(default=dict)  # see `counts.py`

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "again", "batch", "version"], name="one_tally")
        ]


class Case(models.Model):
    """A comment of an accepted batch on which people differed."""

    class Settled(models.TextChoices):
        RULING = "ruling"
        CONCESSION = "concession"
        MAJORITY = "majority"
        SPOT_CHECK = "spot_check"

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    again = models.BooleanField(default=False)
    batch = models.PositiveIntegerField()
    version = models.PositiveIntegerField()
    comment = models.ForeignKey(Comment, models.CASCADE, related_name="+")
    letters = models.CharField(max_length=3)  # the first labels, in the order of `LABELS`
    final = models.CharField(max_length=1)
    settled_by = models.CharField(max_length=10, choices=Settled)
    decision = models.ForeignKey(Task, models.CASCADE, null=True, related_name="+", db_index=False)

    class Meta:
        indexes = [
            models.Index(fields=["project", "batch"], name="cases_by_batch"),
            models.Index(fields=["project", "id"], name="latest_cases"),
        ]


class Overruled(models.Model):
    """A first answer that did not stand."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="overruled")
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    task = models.ForeignKey(Task, models.CASCADE, related_name="+", db_index=False)
    label = models.CharField(max_length=1)

    class Meta:
        indexes = [models.Index(fields=["user", "case"], name="overruled_by_person")]


class Mistakes(models.Model):
    """What the annotators of a rejected round may be told about it."""

    verdict = models.OneToOneField(Verdict, models.CASCADE, related_name="+")
    kinds = models.JSONField()
