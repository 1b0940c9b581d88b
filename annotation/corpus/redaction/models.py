import secrets

from django.db import models

from annotation.projects.models import Project


def new_key() -> str:
    return secrets.token_hex(32)


class Redaction(models.Model):
    """Kept apart from the project's settings, which every member may read."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64, default=new_key)
    kinds_off = models.JSONField(default=list)
    rules = models.JSONField(default=list)  # each a `policy.Entry`
    last_rule = models.PositiveIntegerField(default=0)
    pending = models.BooleanField(default=False)  # stored text has yet to be masked
    masked_at = models.PositiveIntegerField(default=0)  # the project's revision once it last was
    # How each masked high-risk pattern was written before, since files arrive unmasked.
    spellings = models.JSONField(default=dict)


class KnownValues(models.Model):
    """The placeholders of a PR's participants and secrets, by which later text is checked for them."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    pr_id = models.TextField()
    placeholders = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "pr_id"], name="one_list_a_pr")]
