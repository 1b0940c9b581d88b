from typing import Any

import msgspec
from django.db import models
from django.utils import timezone

from annotation.corpus.models import PullRequest
from annotation.projects.models import Job, Project, User

QUEUE_ORDER = ("-gravity", "pull", "defect_id")


class Release(models.Model):
    """The gold set at one moment. Nothing changes it afterwards."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="releases", db_index=False)
    name = models.CharField(max_length=100)
    hash = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    complete_only = models.BooleanField()
    provisional = models.BooleanField()
    counts = models.JSONField()  # what it holds and leaves out, so that lists need no report
    guideline = models.TextField()  # empty: the starting one
    guideline_version = models.PositiveIntegerField()
    settings = models.JSONField()
    runs = models.JSONField()
    report = models.TextField()  # JSON as text, since PostgreSQL's own type would reorder the keys

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_release_a_name")]

    @property
    def figures(self) -> dict[str, Any]:
        return msgspec.json.decode(self.report, type=dict[str, Any])


class ReleasedPull(models.Model):
    release = models.ForeignKey(Release, models.CASCADE, related_name="pulls")
    pull = models.ForeignKey(PullRequest, models.PROTECT, related_name="+", db_index=False)
    packed = models.BinaryField()  # a `frozen.FrozenPull`


class PullSummary(models.Model):
    """What linking made of a PR. Like `IndexedDefect` it is derived, and only `index` writes it."""

    pull = models.OneToOneField(PullRequest, models.CASCADE, related_name="summary")
    # Its defects, by their state.
    unverified = models.PositiveIntegerField()
    verified = models.PositiveIntegerField()
    withdrawn = models.PositiveIntegerField()
    unconfirmed = models.PositiveIntegerField()  # links
    edited_at = models.PositiveIntegerField(db_default=0)  # the project's revision after its last edit


class IndexedDefect(models.Model):
    class State(models.TextChoices):
        UNVERIFIED = "unverified"
        VERIFIED = "verified"
        WITHDRAWN = "withdrawn"

    # The PR's project again, for the index.
    project = models.ForeignKey(
        Project, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    pull = models.ForeignKey(PullRequest, models.CASCADE, related_name="+", db_index=False)
    defect_id = models.TextField()
    opening = models.TextField()  # of its description
    file_path = models.TextField(null=True)
    severity = models.TextField(null=True)
    gravity = models.PositiveSmallIntegerField()  # its severity as a number
    category = models.TextField(null=True)
    state = models.TextField(choices=State)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pull", "defect_id"], name="one_entry_a_defect")]
        indexes = [models.Index(fields=["project", *QUEUE_ORDER, "state"], name="verification_queue")]


class SampledDefect(models.Model):
    """A defect in its project's verification sample."""

    pull = models.ForeignKey(PullRequest, models.CASCADE, related_name="+")
    defect_id = models.TextField()
