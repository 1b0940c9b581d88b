"""Giving a task back, or having it taken back."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.language import mark, tr
from annotation.projects.errors import Conflict
from annotation.projects.models import Membership, Project, User
from annotation.workflow.models import OPEN, Batch, Deferral, Flag, LostLease, Queue, Task
from annotation.workflow.ownership import own_task, require_open
from annotation.workflow.redacting import masked


def leased(project: Project) -> QuerySet[Task]:
    """Unanswered tasks that have an assignee, whether or not the lease has run out."""
    return Task.objects.filter(OPEN, project=project, assignee__isnull=False)


@transaction.atomic
def skip(*, user: User, task_id: int, reason: str, no_finding: bool = False) -> None:
    """With `no_finding`, also ask the leads to exclude the comment."""
    member, task = own_task(user, task_id)
    require_open(task, Batch.locked(task.batch_id))
    if not _release(task, LostLease.Why.SKIPPED):
        raise Conflict(tr("Only a task that you hold and have not answered can be skipped."))
    kept = {"project": member.project, "queue": task.queue, "until": timezone.now() + member.project.wait}
    for slot in task.on_same_comment(task.queue).filter(OPEN):
        Deferral.objects.update_or_create(task=slot, user=user, defaults=kept)
    reason = masked(member.project, reason)
    if no_finding:
        Flag.objects.get_or_create(comment_id=task.comment_id, defaults={"reason": reason})
    task.record(mark("flagged") if no_finding else mark("skipped"), by=user, reason=reason)


@transaction.atomic
def free(*, task: Task, by: User | None) -> None:
    if _release(task, LostLease.Why.FREED):
        task.record(mark("freed a lease"), by=by)


def free_after_change(*, member: Membership, by: User | None, **_: Any) -> None:
    """Someone who leaves, or loses a role, gives back the tasks that they can no longer answer."""
    for task in leased(member.project).filter(assignee=member.user_id):
        if not member.can(Queue(task.queue).role):
            free(task=task, by=by)


def _release(task: Task, why: LostLease.Why) -> bool:
    held = Task.objects.filter(OPEN, pk=task.pk, assignee=task.assignee_id)
    if task.assignee_id is None or not held.update(
        assignee=None, leased_at=None, held_until=None, asked_at=None
    ):
        return False
    LostLease.objects.create(task=task, user_id=task.assignee_id, why=why)
    return True
