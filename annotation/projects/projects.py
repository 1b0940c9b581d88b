"""Creating a project and changing its settings."""

from typing import Any

from django.db import transaction
from django.db.models import F

from annotation.language import mark
from annotation.projects import members
from annotation.projects.jobs.queue import enqueue
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, Role, User

SCORE = "reports.score"


@transaction.atomic
def create_project(*, slug: str, name: str = "", lead: User | None = None, **settings: Any) -> Project:
    project = Project(slug=slug, name=name or slug, **settings)
    project.full_clean(exclude=["categories", "high_risk"])
    project.save()
    Event.objects.create(project=project, actor=lead, action=mark("created the project"))
    if lead:
        members.add_member(project=project, username=lead.username, roles=[Role.LEAD], by=lead)
    return project


@transaction.atomic
def change_settings(*, project: Project, by: User | None, **settings: Any) -> None:
    lock(project)
    changed = {name: value for name, value in settings.items() if getattr(project, name) != value}
    if not changed:
        return
    for name, value in changed.items():
        setattr(project, name, value)
    project.save(update_fields=list(changed))
    Event.objects.create(project=project, actor=by, action=mark("changed settings"), detail=changed)
    if changed.keys() & set(Project.SCORING_SETTINGS):
        figures_changed(project)


def figures_changed(project: Project) -> None:
    """Call in the transaction that changes the gold set or a scoring setting."""
    Project.objects.filter(pk=project.pk).update(revision=F("revision") + 1)
    enqueue(project=project, name=SCORE)
