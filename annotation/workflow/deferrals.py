from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from annotation.projects.models import Membership
from annotation.workflow.models import OPEN, Deferral, Queue, Task
from annotation.workflow.team import Team


def returning(member: Membership, queue: Queue, now: datetime) -> Iterator[Task]:
    """The tasks for which others come first, where there are too few of them. Longest deferred first."""
    current = Deferral.objects.filter(
        task__project=member.project_id, task__queue=queue, task__closed_at=None, until__gt=now
    )
    mine = list(current.filter(user=member.user_id).select_related("task").order_by("until", "task__rank"))
    if not mine:
        return
    comments = current.filter(user=member.user_id).values("task__comment")
    deferred, slots = defaultdict(set), defaultdict(list)
    for comment_id, user_id in current.filter(task__comment__in=comments).values_list(
        "task__comment", "user"
    ):
        deferred[comment_id].add(user_id)
    for task in Task.objects.filter(OPEN, comment__in=comments):
        slots[task.comment_id].append(task)

    team = Team.of(member.project_id)
    for task in (deferral.task for deferral in mine):
        free = [slot for slot in slots[task.comment_id] if not slot.held_until or slot.held_until <= now]
        holders = {slot.assignee_id for slot in slots[task.comment_id] if slot != task and slot.assignee_id}
        able = team.able(queue, task.labellers | holders)
        if task in free and member.user_id in able and len(able - deferred[task.comment_id]) < len(free):
            yield task
