"""A round's tasks: creating them, and reading what they settled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, cast

from django.db.models import Count, QuerySet
from django.utils import timezone

from annotation.projects.db import bulk
from annotation.projects.db.prepared import prepared
from annotation.projects.models import Role
from annotation.workflow import hooks, rules
from annotation.workflow.models import LABELLERS, OPEN, Batch, Deferral, Queue, Task
from annotation.workflow.team import Team

COLUMNS = ("project_id", "batch_id", "round", "slots", "queue", "comment_id", "pull_id", "slot", "rank")
RANKS_PER_BATCH = 1 << 20


def tasks(batch: Batch, queue: Queue, round_number: int | None = None) -> QuerySet[Task]:
    return Task.objects.filter(batch=batch, round=round_number or batch.round, queue=queue, dropped=False)


@prepared
def _counts(batch_id: int, round_number: int, queue: str) -> QuerySet[Task, tuple[int, int]]:
    own = Task.objects.filter(batch=batch_id, round=round_number, queue=queue, dropped=False)
    return (
        own.values("batch").annotate(done=Count("closed_at"), total=Count("*")).values_list("done", "total")
    )


def progress(batch: Batch, queue: str) -> dict[str, int]:
    [(done, total)] = _counts(batch.pk, batch.round, str(queue)) or [(0, 0)]
    return {"done": done, "total": total}


@prepared
def _an_open_task(batch_id: int, round_number: int, queue: str) -> QuerySet[Task, int]:
    found = Task.objects.filter(OPEN, batch=batch_id, round=round_number, queue=queue)
    return found.order_by("closed_at").values_list("id", flat=True)[:1]  # the order rules out a table scan


def has_open_tasks(batch: Batch, queue: Queue) -> bool:
    return bool(_an_open_task(batch.pk, batch.round, queue.value))


def labelling_slots(batch: Batch, comments: Iterable[tuple[int, int]]) -> Iterator[tuple[Any, ...]]:
    """Rows of `COLUMNS`: the batch's number of slots for each (comment id, pull id)."""
    common = batch.project_id, batch.pk, batch.round, batch.slots, Queue.LABELING.value
    for place, comment in enumerate(comments):
        for slot in range(batch.slots):
            yield *common, *comment, slot, batch.number * RANKS_PER_BATCH + batch.slots * place + slot


def labelled(batch: Batch, round_number: int | None = None) -> list[list[Task]]:
    """Each comment's two or three labelling tasks, in the batch's order."""
    return list(bulk.chunks(tasks(batch, Queue.LABELING, round_number).order_by("rank"), batch.slots))


def answer_of(task: Task) -> rules.Answer:
    return cast(rules.Answer, task.answer)


def settled(batch: Batch, round_number: int | None = None) -> dict[int, rules.Answer]:
    """By comment id, what labelling and arbitration decided."""
    rulings = {task.comment_id: task.answer for task in tasks(batch, Queue.ARBITRATION, round_number)}
    return {
        slots[0].comment_id: rulings.get(slots[0].comment_id) or rules.merged(*map(answer_of, slots))
        for slots in labelled(batch, round_number)
    }


def arbitrators(batch: Batch) -> set[int]:
    return set(tasks(batch, Queue.ARBITRATION).filter(conceded=False).values_list("assignee", flat=True))


def add_tasks(batch: Batch, queue: Queue, comments: Iterable[Sequence[Task]]) -> None:
    """A task in a later stage for each of `comments`, which are given as by `labelled`."""
    common = batch.project_id, batch.pk, batch.round, batch.slots, queue.value
    nobody = [0] * (len(LABELLERS) - batch.slots)
    rows = (
        (*common, own[0].comment_id, own[0].pull_id, 0, own[0].rank, *(t.assignee_id for t in own), *nobody)
        for own in comments
    )
    bulk.insert(Task, (*COLUMNS, *LABELLERS), rows)


def prefer_fresh_eyes(batch: Batch) -> None:
    """A comment that is labelled once more goes first to people who know nothing of its earlier labels."""
    slots = list(tasks(batch, Queue.LABELING))
    comment_ids = {task.comment_id for task in slots}
    before = Task.objects.filter(
        comment__in=comment_ids, queue=Queue.LABELING, label__isnull=False, dropped=False
    )
    knowing = list(before.values_list("comment", "assignee"))
    readers = Team.of(batch.project_id).having[Role.VIEWER] if batch.again else set()
    for shown in hooks.shown_gold:
        knowing += shown(comment_ids)
    involved = {comment_id: set(readers) for comment_id in comment_ids}
    for comment_id, user_id in knowing:
        involved[comment_id].add(user_id)
    prefer_others(batch, slots, involved)


def prefer_others(batch: Batch, new_tasks: Iterable[Task], involved: Mapping[int, Set[int]]) -> None:
    """Keep as many of a comment's tasks for others as there are others. `involved` is by comment id."""
    team, until = Team.of(batch.project_id), timezone.now() + batch.project.wait
    slots = defaultdict(list)
    for task in sorted(new_tasks, key=lambda task: task.slot):
        slots[task.comment_id].append(task)
    deferrals = []
    for comment_id, own in slots.items():
        able = team.able(own[0].queue, own[0].labellers)
        others, last = able - involved[comment_id], able & involved[comment_id]
        deferrals += [
            (task.pk, task.project_id, task.queue, user, until)
            for task in own[: len(others)]
            for user in last
        ]
    bulk.insert(Deferral, ("task_id", "project_id", "queue", "user_id", "until"), deferrals)
