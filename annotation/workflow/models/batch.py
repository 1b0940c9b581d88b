from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy, pgettext_lazy

from annotation.projects.db.prepared import prepared
from annotation.projects.models import Event, Project, User


class Stage(models.TextChoices):
    LABELING = "labeling", gettext_lazy("Labelling")
    ARBITRATION = "arbitration", gettext_lazy("Arbitration")
    SPOT_CHECK = "spot_check", gettext_lazy("Spot check")
    ACCEPTED = "accepted", pgettext_lazy("batch", "Accepted")
    REJECTED = "rejected", pgettext_lazy("batch", "Rejected")  # too often to start again by itself
    CANCELLED = "cancelled", pgettext_lazy("batch", "Cancelled")


class Batch(models.Model):
    ENDED = (Stage.ACCEPTED, Stage.CANCELLED)

    project = models.ForeignKey(Project, models.PROTECT, related_name="batches", db_index=False)
    number = models.PositiveIntegerField()
    round = models.PositiveIntegerField(default=1)
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.LABELING)
    size = models.PositiveIntegerField()
    slots = models.PositiveSmallIntegerField(default=2)  # labels a comment
    again = models.BooleanField(default=False)  # its comments had gold labels when it was made
    note = models.TextField(blank=True)  # from a lead to its annotators

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_batch_a_number")]

    @staticmethod
    def locked(pk: int) -> Batch:
        """Every change to a batch's work holds its row, or two last answers would each wait for the other."""
        return _for_update(pk)[0]

    def record(self, action: str, *, by: User | None = None, **fields: Any) -> None:
        Event.objects.create(
            project_id=self.project_id, actor=by, action=action, batch=self.number, round=self.round, **fields
        )


@prepared
def _for_update(pk: int) -> models.QuerySet[Batch]:
    return Batch.objects.select_for_update(no_key=True).filter(pk=pk)


class Verdict(models.Model):
    """The result of one round's spot check."""

    batch = models.ForeignKey(Batch, models.PROTECT, related_name="verdicts", db_index=False)
    round = models.PositiveIntegerField()
    checked = models.PositiveIntegerField()
    matches = models.PositiveIntegerField()
    accepted = models.BooleanField()
    checker_arbitrated = models.BooleanField()

    class Meta:
        ordering = ["round"]
        constraints = [
            models.UniqueConstraint(fields=["batch", "round"], name="one_verdict_a_round"),
            models.UniqueConstraint(
                fields=["batch"], condition=models.Q(accepted=True), name="accepted_once"
            ),
        ]
