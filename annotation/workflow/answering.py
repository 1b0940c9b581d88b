from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from annotation.language import mark, tr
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
    as_read = Task.objects.filter(pk=task.pk, assignee=user, closed_at=task.closed_at, dropped=task.dropped)
    version = task.project.guideline_version
    if not as_read.update(closed_at=timezone.now(), guideline_version=version, **vars(answer)):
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
        task.on_same_comment(task.queue).filter(OPEN, **{name: 0}).update(**{name: user.pk})
        for name in unknown
    )
