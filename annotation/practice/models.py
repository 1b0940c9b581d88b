"""Practice has tables of its own, so that it can reach neither the gold set nor any statistic."""

from django.db import models
from django.db.models import Q

from annotation.corpus.models import Comment
from annotation.projects.models import Membership
from annotation.workflow.rules import share_of


class Attempt(models.Model):
    """One person's round. It keeps the size and pass mark with which it began."""

    member = models.ForeignKey(Membership, models.CASCADE, related_name="attempts")
    size = models.PositiveIntegerField()
    pass_percent = models.PositiveIntegerField()
    answered = models.PositiveIntegerField(default=0)
    matches = models.PositiveIntegerField(default=0)
    passed = models.BooleanField(null=True)  # null: under way

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["member"], condition=Q(passed=None), name="one_attempt_at_a_time")
        ]

    @property
    def needed(self) -> int:
        return share_of(self.size, self.pass_percent)


class Exercise(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="exercises")
    comment = models.ForeignKey(Comment, models.CASCADE, related_name="exercises")
    label = models.CharField(max_length=1, null=True)
    gold_label = models.CharField(max_length=1, null=True)  # as it was shown

    class Meta:
        ordering = ["id"]


class Waiver(models.Model):
    member = models.OneToOneField(Membership, models.CASCADE, related_name="waiver")
