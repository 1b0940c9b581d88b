from django.db import models

from annotation.projects.models import Project


class Pulled(models.Model):
    """How a PR stood when it was last pulled, so that the next pull can pass over it."""

    project = models.ForeignKey(Project, models.PROTECT, db_index=False)
    pr_id = models.TextField()
    state = models.CharField(max_length=64)  # a hash of its last update and of the pull's choices

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "pr_id"], name="one_state_a_pr")]
