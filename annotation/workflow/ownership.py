"""A person sees and changes only the tasks that were leased to them."""

from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404

from annotation.language import tr
from annotation.projects.access import require
from annotation.projects.db.prepared import prepared
from annotation.projects.errors import Conflict
from annotation.projects.models import Membership, User
from annotation.workflow.models import Batch, LostLease, Queue, Stage, Task

RECENT = 200  # without a bound, each card could read every answer that its person ever gave


@prepared
def _task(task_id: int) -> QuerySet[Task]:
    return Task.objects.filter(pk=task_id)


@prepared
def _membership(user_id: int, project_id: int) -> QuerySet[Membership]:
    return Membership.objects.select_related("project").filter(user=user_id, project=project_id, active=True)


def own_task(user: User, task_id: int) -> tuple[Membership, Task]:
    if not ((tasks := _task(task_id)) and (members := _membership(user.pk, tasks[0].project_id))):
        raise Http404
    [task], [member] = tasks, members
    if task.assignee_id != user.pk:
        lost = LostLease.objects.filter(task=task, user=user).last()
        raise Conflict(lost.get_why_display()) if lost else Http404
    member.user, task.project = user, member.project
    require(member, Queue(task.queue).role)
    return member, task


def why_closed(task: Task, batch: Batch) -> str | None:
    """Why the task can no longer be answered, nor its answer changed."""
    if batch.stage == Stage.CANCELLED:
        return tr("A lead cancelled this batch.")
    if task.dropped:
        return tr("A lead excluded this comment, so it needs no answer.")
    if task.queue == Queue.ARBITRATION and task.closed_at:
        return (
            tr("An annotator conceded, which settled this dispute.")
            if task.conceded
            else tr("The first ruling stands.")
        )
    if (batch.round, batch.stage) != (task.round, Queue(task.queue).stage):
        return tr("This batch has left the stage, so its answers can no longer be changed.")
    return None


def require_open(task: Task, batch: Batch) -> None:
    if why := why_closed(task, batch):
        raise Conflict(why)


def open_task(user: User, task_id: int) -> tuple[Membership, Task]:
    """Once its stage is over a task is not shown again: it could spoil a later round."""
    member, task = own_task(user, task_id)
    require_open(task, task.batch)
    return member, task


def changeable(member: Membership, queue: str) -> QuerySet[Task]:
    """Of the person's last `RECENT` tasks, those whose answer they may still change, latest first."""
    if queue == Queue.ARBITRATION:
        return Task.objects.none()
    return _changeable(member.user_id, member.project_id, queue, Queue(queue).stage)


def changeable_before(task: Task) -> int | None:
    """The id of the latest of those that its assignee leased before this one."""
    if task.queue == Queue.ARBITRATION:
        return None
    stage = Queue(task.queue).stage.value
    return next(iter(_before(task.leased_at, task.assignee_id, task.project_id, task.queue, stage)), None)


@prepared
def _before(leased_at: datetime, *whose: Any) -> QuerySet[Task, int]:
    return _changeable(*whose).filter(leased_at__lt=leased_at).values_list("id", flat=True)[:1]


def _changeable(user_id: int, project_id: int, queue: str, stage: str) -> QuerySet[Task]:
    mine = Task.objects.filter(assignee=user_id, project=project_id, queue=queue)
    recent = Task.objects.filter(
        pk__in=mine.order_by("-leased_at")[:RECENT], dropped=False, label__isnull=False
    )
    # Not a join, which PostgreSQL begins with the batches for as long as it takes their table for empty.
    in_stage = Batch.objects.filter(pk=OuterRef("batch"), stage=stage)
    return recent.filter(round=Subquery(in_stage.values("round")[:1])).order_by("-leased_at")
