"""Tasks for which other people come first."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from annotation.projects.models import Membership
from annotation.workflow.models import LABELLERS, OPEN, Deferral, Queue, Task
from annotation.workflow.team import Team

LABELLED_BY = tuple(f"task__{name}" for name in LABELLERS)


def current(project_id: int, queue: str, now: datetime) -> QuerySet[Deferral]:
    return Deferral.objects.filter(project=project_id, queue=queue, until__gt=now, task__closed_at=None)


def returning(member: Membership, queue: Queue, now: datetime) -> Iterator[Any]:
    """Those with too few others, longest deferred first. Each has `id`, `comment_id` and `assignee_id`."""
    kept = current(member.project_id, queue, now)
    mine = kept.filter(user=member.user_id)
    if not (order := list(mine.order_by("until", "task__rank").values_list("task", "task__comment"))):
        return
    deferred = defaultdict(set)
    slots: dict[int, dict[int, Any]] = defaultdict(dict)
    for comment_id, user_id in kept.values_list("task__comment", "user"):
        deferred[comment_id].add(user_id)
    for task in Task.objects.filter(OPEN, comment__in=mine.values("task__comment")).values_list(
        "id", "comment_id", "assignee_id", "held_until", *LABELLERS, named=True
    ):
        slots[task.comment_id][task.id] = task

    team = Team.of(member.project_id)
    for task_id, comment_id in order:
        own = slots[comment_id]
        free = [slot.id for slot in own.values() if not slot.held_until or slot.held_until <= now]
        if task_id in free:
            holders = {slot.assignee_id for slot in own.values() if slot.id != task_id}
            able = team.able(queue, {*own[task_id][-len(LABELLERS) :], *holders})
            if member.user_id in able and len(able - deferred[comment_id]) < len(free):
                yield own[task_id]
