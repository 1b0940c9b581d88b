"""A dispute's thread: the arbitrator asks, and the annotators explain themselves or concede."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone

from annotation.language import mark, tr
from annotation.projects.errors import Conflict
from annotation.projects.models import Membership, User
from annotation.workflow import rounds, stages
from annotation.workflow.models import OPEN, Batch, Queue, Reply, Task, labelled_by
from annotation.workflow.ownership import open_task, own_task, require_open
from annotation.workflow.redacting import masked


def _disputes_over(user_id: int) -> QuerySet[Task]:
    """Every dispute over one of the person's answers. Only the open ones may be shown."""
    return Task.objects.filter(labelled_by(user_id), queue=Queue.ARBITRATION)


def open_disputes(member: Membership) -> QuerySet[Task]:
    """Those in which the arbitrator has asked come first."""
    disputes = (
        _disputes_over(member.user_id)
        .filter(OPEN, project=member.project_id)
        .select_related("comment__run", "pull")
    )
    return disputes.order_by(F("asked_at").asc(nulls_last=True), "rank")


def readable_task(user: User, task_id: int) -> Task:
    """A task whose PR the user may read: their own, or an open dispute over their answer."""
    disputes = _disputes_over(user.pk).filter(OPEN, pk=task_id)
    dispute = disputes.filter(project__members__user=user, project__members__active=True).first()
    return dispute or open_task(user, task_id)[1]


def awaiting_reply(member: Membership) -> list[Task]:
    asked = open_disputes(member).filter(asked_at__isnull=False).prefetch_related("replies")
    return [task for task in asked if member.user_id not in _replied(task)]


def _replied(task: Task) -> set[int]:
    return {reply.author_id for reply in task.replies.all() if task.asked_at and reply.at >= task.asked_at}


@transaction.atomic
def ask(*, user: User, task_id: int, text: str) -> None:
    """Park the dispute until all its annotators reply or the wait is over."""
    member, task = own_task(user, task_id)
    if task.queue != Queue.ARBITRATION:
        raise Conflict(tr("Only a dispute has a thread."))
    require_open(task, Batch.locked(task.batch_id))
    now = timezone.now()
    if not Task.objects.filter(OPEN, pk=task.pk, assignee=user).update(
        asked_at=now, held_until=now + member.project.wait
    ):
        raise Conflict(tr("This dispute has just been settled, or taken by somebody else."))
    text = masked(member.project, text)
    Reply.objects.create(task=task, author=user, text=text)
    task.record(mark("asked the annotators"), by=user, reason=text)


def _locked_dispute(member: Membership, task_id: int) -> Task:
    if not (task := _disputes_over(member.user_id).filter(project=member.project_id, pk=task_id).first()):
        raise Http404
    batch = Batch.locked(task.batch_id)
    task.refresh_from_db()
    task.batch = batch
    if task.closed_at:
        raise Conflict(tr("This dispute is over."))
    return task


@transaction.atomic
def reply(*, member: Membership, task_id: int, text: str) -> None:
    task = _locked_dispute(member, task_id)
    text = masked(member.project, text)
    Reply.objects.create(task=task, author=member.user, text=text)
    task.record(mark("replied"), by=member.user, reason=text)
    if _replied(task) >= task.labellers:
        Task.objects.filter(pk=task.pk, asked_at=task.asked_at).update(held_until=timezone.now())


@transaction.atomic
def concede(*, member: Membership, task_id: int, to: str | None = None) -> None:
    """Another annotator's answer settles the dispute. Of three, `to` names its side."""
    task = _locked_dispute(member, task_id)
    others = {side: user_id for user_id, side in task.sides.items() if user_id != member.user_id}
    if len(chosen := [user_id for side, user_id in others.items() if to in (None, side)]) != 1:
        raise ValidationError({"to": tr("Say whose answer you accept: {sides}.", sides=" / ".join(others))})
    other = rounds.answer_of(task.on_same_comment(Queue.LABELING).get(assignee=chosen[0]))
    Task.objects.filter(pk=task.pk).update(
        closed_at=timezone.now(),
        conceded=True,
        guideline_version=member.project.guideline_version,
        **vars(other),
    )
    task.record(mark("conceded"), by=member.user, detail={"label": other.label})
    stages.advance(task.batch)
