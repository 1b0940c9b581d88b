from django.db import models

from annotation.projects.models import Project


class Leaderboard(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField()  # of the project, when the gold set was read
    computed_at = models.DateTimeField(auto_now=True)
    report = models.TextField()  # JSON as text, since PostgreSQL's own type would reorder the keys
