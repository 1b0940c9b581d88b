"""What jobs have computed, which they compute again if it is deleted, and a lead's choice of matcher."""

from django.db import models

from annotation.projects.models import Job, Project


class Leaderboard(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)  # of its `Selection`
    revision = models.PositiveIntegerField()  # of the project, when the gold set was read
    computed_at = models.DateTimeField()
    choices = models.JSONField()  # the values that its filters can take
    # JSON as text, since PostgreSQL's own type would reorder the keys.
    profiles = models.TextField()
    report = models.TextField()
    # Each a packed `Table`. As rows, they would keep SQLite's other writers waiting after every change.
    prs = models.BinaryField()
    defects = models.BinaryField()
    comments = models.BinaryField()
    estimates = models.BinaryField(default=b"")  # a packed `estimates.record.Record`

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_leaderboard_a_selection")]


class ReportFile(models.Model):
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    compressed = models.BinaryField()


class ModelJudge(models.Model):
    """A lead's choice of a model in place of the text matcher."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    model = models.TextField()
    only_uncertain = models.BooleanField()


class ModelVerdict(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)  # a hash of the model and the question
    verdict = models.TextField(blank=True)  # empty: the answer failed or could not be read

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_verdict_a_question")]
