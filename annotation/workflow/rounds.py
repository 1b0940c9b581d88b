"""A round's tasks: creating them, and reading what they settled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, cast

from django.db.models import Count, QuerySet
from django.utils import timezone

from annotation.projects.db import bulk
from annotation.projects.db.prepared import prepared
from annotation.workflow import rules
from annotation.workflow.models import OPEN, Batch, Deferral, Queue, Task
from annotation.workflow.team import Team

COLUMNS = ("project_id", "batch_id", "round", "queue", "comment_id", "pull_id", "slot", "rank")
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
    """Rows of `COLUMNS`: two for each (comment id, pull id)."""
    common = batch.project_id, batch.pk, batch.round, Queue.LABELING.value
    for place, comment in enumerate(comments):
        for slot in (0, 1):
            yield *common, *comment, slot, batch.number * RANKS_PER_BATCH + 2 * place + slot


def pairs(batch: Batch, round_number: int | None = None) -> list[tuple[Task, Task]]:
    """Each comment's two labelling tasks, in the batch's order."""
    slots = list(tasks(batch, Queue.LABELING, round_number).order_by("rank"))
    return list(zip(slots[::2], slots[1::2], strict=True))


def answer_of(task: Task) -> rules.Answer:
    return cast(rules.Answer, task.answer)


def settled(batch: Batch, round_number: int | None = None) -> dict[int, rules.Answer]:
    """By comment id, what labelling and arbitration decided."""
    rulings = {task.comment_id: task.answer for task in tasks(batch, Queue.ARBITRATION, round_number)}
    return {
        a.comment_id: rulings.get(a.comment_id) or rules.merged(answer_of(a), answer_of(b))
        for a, b in pairs(batch, round_number)
    }


def arbitrators(batch: Batch) -> set[int]:
    return set(tasks(batch, Queue.ARBITRATION).filter(conceded=False).values_list("assignee", flat=True))


def add_tasks(queue: Queue, labelled: Iterable[tuple[Task, Task]]) -> None:
    """A task in a later stage for each comment of `labelled`."""
    rows = (
        (
            a.project_id,
            a.batch_id,
            a.round,
            queue.value,
            a.comment_id,
            a.pull_id,
            0,
            a.rank,
            a.assignee_id,
            b.assignee_id,
        )
        for a, b in labelled
    )
    bulk.insert(Task, (*COLUMNS, "labeller_a", "labeller_b"), rows)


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
        deferrals += [(task.pk, user, until) for task in own[: len(others)] for user in last]
    bulk.insert(Deferral, ("task_id", "user_id", "until"), deferrals)
