"""The stored form of `records`. A field that a record has too bears its name and meaning."""

from django.db import models
from django.db.models import Q

from annotation.corpus.redaction import models as _  # noqa: F401 (Django looks for them only here)
from annotation.projects.models import Project
from annotation.vocabulary import LABELS

# A comment that still needs people's judgement.
UNLABELLED = Q(label=None, excluded=None)


class PullRequest(models.Model):
    project = models.ForeignKey(Project, models.PROTECT, related_name="pulls", db_index=False)
    pr_id = models.TextField()
    title = models.TextField(null=True)
    description = models.TextField(null=True)
    repository = models.TextField(null=True)
    url = models.TextField(null=True)
    outcome = models.TextField(null=True)
    base_sha = models.TextField(null=True)
    head_sha = models.TextField(null=True)
    commit_messages = models.JSONField(null=True)
    risk_tolerance = models.TextField(null=True)
    diff_digest = models.TextField(null=True)  # null: it has no diff
    introduced_by = models.TextField(null=True)
    retired = models.TextField(null=True)
    drift = models.JSONField(null=True)
    extra = models.JSONField(null=True)
    revised = models.BooleanField(db_default=False)  # a lead decided on `retired`, so imports leave that
    released = models.BooleanField(db_default=False)  # a release rests on its diff

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "pr_id"], name="one_pr_an_id")]


class DiffFile(models.Model):
    """One file's slice of a PR's diff, so that a page loads no more than it shows."""

    pull = models.ForeignKey(PullRequest, models.CASCADE, related_name="files", db_index=False)
    position = models.PositiveIntegerField()
    path = models.TextField()
    old_path = models.TextField()
    added = models.PositiveIntegerField()
    removed = models.PositiveIntegerField()
    hunks = models.JSONField()
    patch = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pull", "position"], name="one_file_a_position")]


class Run(models.Model):
    project = models.ForeignKey(Project, models.PROTECT, related_name="runs", db_index=False)
    reviewer = models.TextField()
    kind = models.TextField(default="replay")
    pr_ids = models.JSONField(null=True)
    commits = models.JSONField(null=True)
    admitted = models.BooleanField(default=False)
    extra = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "reviewer"], name="one_run_a_reviewer")]


class Placed(models.Model):
    file_path = models.TextField(null=True)
    line_start = models.PositiveIntegerField(null=True)
    line_end = models.PositiveIntegerField(null=True)
    side = models.TextField(db_default="new")

    class Meta:
        abstract = True

    @property
    def line_range(self) -> tuple[int, int] | None:
        return None if self.line_start is None or self.line_end is None else (self.line_start, self.line_end)


class Comment(Placed):
    class LabelSource(models.TextChoices):
        IMPORTED = "imported"
        WORKFLOW = "workflow"
        CORRECTED = "corrected"

    # The run's project again, for the indexes. A copy needs no foreign-key check of its own.
    project = models.ForeignKey(Project, models.DO_NOTHING, related_name="comments", db_constraint=False)
    pull = models.ForeignKey(PullRequest, models.PROTECT, related_name="comments", db_index=False)
    run = models.ForeignKey(Run, models.PROTECT, related_name="comments", db_index=False)
    key = models.TextField()
    local_id = models.JSONField(null=True)
    original_comment = models.TextField()
    followed_from = models.JSONField(null=True)
    created_at = models.DateTimeField(null=True)
    reviewer_severity = models.TextField(null=True)
    reviewer_category = models.TextField(null=True)
    extra = models.JSONField(null=True)

    # The gold label. Answers stay in the workflow until their batch is accepted.
    label = models.TextField(null=True)
    severity = models.TextField(null=True)
    fix_size = models.TextField(null=True)
    category = models.TextField(null=True)
    defect_id = models.TextField(null=True)  # without one or a `link_state`, scoring proposes a link
    link_state = models.TextField(null=True)
    vague = models.BooleanField(db_default=False)
    duplicate_of = models.JSONField(null=True)
    label_source = models.TextField(null=True, choices=LabelSource)
    revised = models.BooleanField(db_default=False)  # a lead decided on label or link, so imports leave both

    excluded = models.TextField(null=True)
    queued = models.BooleanField(db_default=False)  # it is in a batch that is under way

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pull", "run", "key"], name="one_comment_an_identity"),
            models.CheckConstraint(condition=Q(label=None) | Q(label__in=LABELS), name="a_known_label"),
            models.CheckConstraint(
                condition=Q(queued=False) | Q(excluded=None), name="excluded_are_not_queued"
            ),
        ]
        indexes = [
            models.Index(fields=["project", "run", "pull"], condition=UNLABELLED, name="unlabelled"),
            models.Index(fields=["project"], condition=UNLABELLED & Q(queued=False), name="unqueued"),
            models.Index(
                fields=["run", "label_source", "project", "queued", "excluded"],
                condition=~Q(label=None),
                name="labelled",
            ),
            models.Index(fields=["run"], condition=Q(queued=True), name="queued"),
            models.Index(fields=["project", "pull"], condition=Q(excluded__isnull=False), name="excluded"),
        ]


class Defect(Placed):
    pull = models.ForeignKey(PullRequest, models.PROTECT, related_name="defects", db_index=False)
    defect_id = models.TextField()
    description = models.TextField()
    severity = models.TextField(null=True)
    fix_size = models.TextField(null=True)
    category = models.TextField(null=True)
    source = models.TextField(db_default="human_review")
    created_at = models.DateTimeField(null=True)
    reproduction = models.TextField(null=True)
    method = models.TextField(null=True)
    withdrawn = models.TextField(null=True)
    from_comments = models.BooleanField(db_default=False)
    merged_into = models.TextField(null=True)
    extra = models.JSONField(null=True)
    revised = models.BooleanField(db_default=False)  # a lead changed it, so imports leave it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pull", "defect_id"], name="one_defect_an_id")]
