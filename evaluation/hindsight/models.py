from django.db import models

from annotation.corpus.models import Comment, PullRequest


class Fix(models.Model):
    """A later commit that says it is a fix, and touched lines that this PR wrote."""

    class State(models.TextChoices):
        OFFERED = "offered"
        ACCEPTED = "accepted"
        DISMISSED = "dismissed"

    pull = models.ForeignKey(PullRequest, models.PROTECT, related_name="fixes", db_index=False)
    pinned = models.TextField()  # the PR's `head_sha` when it was found, whose lines its places are
    commit = models.TextField()
    committed_at = models.DateTimeField()
    message = models.TextField()
    patch = models.TextField()  # only the files that led to this PR
    state = models.CharField(max_length=9, choices=State, default=State.OFFERED)
    defect_id = models.TextField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pull", "pinned", "commit"], name="one_fix_a_commit")]

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()


class FixedLines(models.Model):
    """On the new side of the pinned diff. A fix's first place is its likeliest."""

    fix = models.ForeignKey(Fix, models.CASCADE, related_name="places")
    file_path = models.TextField()
    line_start = models.PositiveIntegerField()
    line_end = models.PositiveIntegerField()
    changed = models.BooleanField()  # otherwise the fix only added code there

    side = "new"

    class Meta:
        ordering = ["id"]

    @property
    def line_range(self) -> tuple[int, int]:
        return self.line_start, self.line_end


class SecondLook(models.Model):
    """A lead has looked at this comment again, knowing of this fix."""

    fix = models.ForeignKey(Fix, models.CASCADE, related_name="looks", db_index=False)
    comment = models.ForeignKey(Comment, models.CASCADE, related_name="second_looks")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fix", "comment"], name="one_look_a_fix")]
