from typing import Any

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy

from annotation.corpus.models import Comment, PullRequest
from annotation.projects.models import Event, Project, Role, User
from annotation.workflow.rules import Answer

from .batch import Batch, Stage

OPEN = Q(closed_at=None)
LABELLERS = ("labeller_a", "labeller_b", "labeller_c")


def labelled_by(user: int | F) -> Q:
    """The tasks on a comment that the user has labelled in the same round."""
    return Q(labeller_a=user) | Q(labeller_b=user) | Q(labeller_c=user)


class Queue(models.TextChoices):
    LABELING = "labeling", gettext_lazy("Labelling")
    ARBITRATION = "arbitration", gettext_lazy("Arbitration")
    SPOT_CHECK = "spot-check", gettext_lazy("Spot check")

    @property
    def role(self) -> Role:
        return {"labeling": Role.ANNOTATOR, "arbitration": Role.ARBITRATOR, "spot-check": Role.LEAD}[
            self.value
        ]

    @property
    def stage(self) -> Stage:
        return Stage[self.name]


class Task(models.Model):
    """One person's judgement of one comment in one round. All three stages use it."""

    batch = models.ForeignKey(Batch, models.PROTECT, related_name="tasks", db_index=False)
    round = models.PositiveIntegerField()
    queue = models.CharField(max_length=12, choices=Queue)
    comment = models.ForeignKey(Comment, models.PROTECT, related_name="tasks", db_index=False)
    slot = models.PositiveSmallIntegerField()

    # Copies that let a claim be answered from one index.
    project = models.ForeignKey(Project, models.DO_NOTHING, db_constraint=False, db_index=False)
    pull = models.ForeignKey(PullRequest, models.DO_NOTHING, db_constraint=False, db_index=False)
    rank = models.BigIntegerField()  # by batch, then by place in it
    slots = models.PositiveSmallIntegerField(db_default=2)  # the batch's
    # The users who labelled this comment in this round, or 0. In a dispute they are A, B and C.
    labeller_a = models.BigIntegerField(db_default=0)
    labeller_b = models.BigIntegerField(db_default=0)
    labeller_c = models.BigIntegerField(db_default=0)

    # The lease. It stays with its assignee after `held_until`, until somebody else takes it.
    assignee = models.ForeignKey(User, models.DO_NOTHING, null=True, db_constraint=False, db_index=False)
    leased_at = models.DateTimeField(null=True)
    held_until = models.DateTimeField(null=True)
    asked_at = models.DateTimeField(null=True)  # a dispute is parked for the annotators' replies

    closed_at = models.DateTimeField(null=True)
    dropped = models.BooleanField(db_default=False)  # its comment was excluded, or its batch cancelled
    conceded = models.BooleanField(db_default=False)

    label = models.TextField(null=True)
    severity = models.TextField(null=True)
    fix_size = models.TextField(null=True)
    category = models.TextField(null=True)
    vague = models.BooleanField(db_default=False)
    duplicate_of = models.ForeignKey(
        Comment, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    reason = models.TextField(db_default="")
    guideline_version = models.PositiveIntegerField(null=True)  # in force when it was answered

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["comment", "batch", "round", "queue", "slot"], name="one_task_a_slot"
            ),
            models.UniqueConstraint(
                fields=["comment", "batch", "round", "queue", "assignee"],
                condition=Q(assignee__isnull=False),
                name="one_slot_a_person",
            ),
            models.CheckConstraint(
                condition=Q(slots__in=(2, 3)) & (Q(slot=0) | Q(slot__lt=F("slots"), queue="labeling")),
                name="two_or_three_slots",
            ),
            models.CheckConstraint(
                condition=~labelled_by(F("assignee")) | Q(assignee=None),
                name="nobody_judges_their_own_label",
            ),
        ]
        indexes = [
            models.Index(
                fields=["project", "queue", *LABELLERS, "slots", "rank"], condition=OPEN, name="open_by_kind"
            ),
            models.Index(fields=["pull", "queue", "rank"], condition=OPEN, name="open_by_pull"),
            models.Index(fields=["batch", "round", "queue", "closed_at"], name="tasks_by_batch"),
            models.Index(
                fields=["assignee", "project", "queue", "leased_at"],
                condition=Q(assignee__isnull=False),
                name="tasks_by_person",
            ),
            models.Index(fields=["project"], condition=OPEN & Q(assignee__isnull=False), name="leases"),
            models.Index(fields=["project", "id"], condition=Q(queue="arbitration"), name="disputes"),
        ]

    @property
    def answer(self) -> Answer | None:
        return Answer(*(getattr(self, name) for name in Answer.__annotations__)) if self.label else None

    @property
    def sides(self) -> dict[int, str]:
        """What a dispute calls each labeller, by user id."""
        return {user: name[-1].upper() for name in LABELLERS if (user := getattr(self, name))}

    @property
    def labellers(self) -> set[int]:
        return set(self.sides)

    def on_same_comment(self, queue: str) -> models.QuerySet[Task]:
        return Task.objects.filter(
            comment=self.comment_id, batch=self.batch_id, round=self.round, queue=queue
        )

    def record(self, action: str, *, by: User | None, **fields: Any) -> None:
        place = {"batch": self.batch.number, "round": self.round, "comment_id": self.comment_id}
        Event.objects.create(
            project_id=self.project_id, actor=by, action=action, sealed=True, **place, **fields
        )


class Deferral(models.Model):
    """Others come first for this task: the user skipped it, or has judged its comment or batch before."""

    task = models.ForeignKey(Task, models.CASCADE, related_name="deferrals", db_index=False)
    user = models.ForeignKey(User, models.PROTECT)
    until = models.DateTimeField()
    # Copies of the task's, so that the few deferrals are found without reading the many tasks.
    project = models.ForeignKey(Project, models.DO_NOTHING, db_constraint=False, db_index=False)
    queue = models.CharField(max_length=12, choices=Queue)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["task", "user"], name="one_deferral_a_person")]
        indexes = [models.Index(fields=["project", "queue", "until"], name="current_deferrals")]


class LostLease(models.Model):
    """Kept so that a late answer can be told why it is refused."""

    class Why(models.TextChoices):
        SKIPPED = "skipped", gettext_lazy("You skipped this task.")
        FREED = "freed", gettext_lazy("A lead freed your lease, so your answer was not stored.")
        TAKEN = (
            "taken",
            gettext_lazy(
                "Your lease ran out and somebody else took this task, so your answer was not stored."
            ),
        )

    task = models.ForeignKey(Task, models.CASCADE)
    user = models.ForeignKey(User, models.PROTECT, db_index=False)
    why = models.TextField(choices=Why)
