from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from annotation.language import mark, tr
from annotation.projects.db.prepared import Update, prepared_update
from annotation.projects.locking import lock
from annotation.projects.models import User
from annotation.workflow import earlier, stages
from annotation.workflow.models import LABELLERS, OPEN, Batch, Queue, Task
from annotation.workflow.ownership import own_task, require_open
from annotation.workflow.redacting import masked
from annotation.workflow.rules import Answer

ACTIONS = {
    Queue.LABELING.value: mark("labelled"),
    Queue.ARBITRATION.value: mark("ruled"),
    Queue.SPOT_CHECK.value: mark("checked"),
}


def answer_task(
    *,
    user: User,
    task_id: int,
    label: str,
    severity: str | None = None,
    fix_size: str | None = None,
    category: str | None = None,
    vague: bool = False,
    duplicate_of: str | None = None,
    reason: str | None = None,
) -> Answer:
    """Give or change an answer. The same one again changes nothing. Other labels' details are ignored."""
    while True:
        _, task = own_task(user, task_id)
        answer = Answer(
            label,
            *((severity, fix_size, (category or "").lower() or None) if label == "P" else (None, None, None)),
            vague=vague and label == "S",
            duplicate_of_id=earlier.resolve(task, duplicate_of) if duplicate_of and label == "D" else None,
            reason=masked(task.project, reason),
        )
        _check(answer, task)
        if (answer == task.answer and not task.conceded) or _store(task, answer, user):
            return answer


def _check(answer: Answer, task: Task) -> None:
    errors = {}
    if answer.label == "P" and not answer.severity:
        errors["severity"] = tr("A P needs its severity.")
    if answer.label == "P" and not answer.fix_size:
        errors["fix_size"] = tr("A P needs its fix size.")
    if task.queue == Queue.ARBITRATION and not answer.reason:
        errors["reason"] = tr("A ruling needs its reason.")
    if errors:
        raise ValidationError(errors)


@transaction.atomic
def _store(task: Task, answer: Answer, user: User) -> bool:
    """False if the task changed after it was read."""
    if task.queue == Queue.SPOT_CHECK:
        lock(task.project)  # this answer may change the gold set
    task.batch = batch = Batch.locked(task.batch_id)
    as_read = task.pk, user.pk, task.closed_at, task.dropped
    if not _close(*as_read, timezone.now(), task.project.guideline_version, *vars(answer).values()):
        return False
    require_open(task, batch)

    detail = {name: value for name, value in vars(answer).items() if value and name != "reason"}
    action = mark("changed an answer") if task.label else ACTIONS[task.queue]
    task.record(action, by=user, detail=detail, reason=answer.reason)
    # An answer that leaves a slot of its comment open cannot be its batch's last.
    if not task.label and not (task.queue == Queue.LABELING and _tell_open_slots(task, user)):
        stages.advance(batch)
    return True


def _tell_open_slots(task: Task, user: User) -> bool:
    """Add the person to the labellers of the comment's open slots. False if it has none."""
    unknown = [name for name in LABELLERS[: task.slots - 1] if not getattr(task, name)]
    # More of them may be known by now than when the task was read.
    return any(
        _tell(task.comment_id, task.batch_id, task.round, user.pk, name == LABELLERS[0]) for name in unknown
    )


@prepared_update
def _close(
    pk: int, user_id: int, closed_at: datetime | None, dropped: bool, now: datetime, version: int, *given: Any
) -> Update:
    as_read = Task.objects.filter(pk=pk, assignee=user_id, closed_at=closed_at, dropped=dropped)
    return as_read, {"closed_at": now, "guideline_version": version, **vars(Answer(*given))}


@prepared_update
def _tell(comment_id: int, batch_id: int, round_number: int, user_id: int, first: bool) -> Update:
    labeller = LABELLERS[0 if first else 1]
    slots = Task.objects.filter(comment=comment_id, batch=batch_id, round=round_number, queue=Queue.LABELING)
    return slots.filter(OPEN, **{labeller: 0}), {labeller: user_id}
