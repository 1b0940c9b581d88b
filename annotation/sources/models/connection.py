from django.db import models

from annotation.projects.models import Project


class Connection(models.Model):
    """Where a project reaches one kind of service. `services.connections` alone touches the secret."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="connections", db_index=False)
    kind = models.CharField(max_length=20)
    base_url = models.TextField()
    sealed_secret = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "kind"], name="one_connection_a_kind")]

    @property
    def has_secret(self) -> bool:
        return bool(self.sealed_secret)
