"""What waits for one person and, when nothing does, why."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from annotation.projects.models import Membership
from annotation.workflow import batches, deferrals
from annotation.workflow.models import OPEN, Batch, Deferral, Queue, Task
from annotation.workflow.team import Team

MOST_COUNTED = 1000


def _open(member: Membership, queue: Queue) -> QuerySet[Task]:
    return Task.objects.filter(OPEN, project=member.project_id, queue=queue)


def _eligible(member: Membership, queue: Queue, team: Team) -> QuerySet[Task]:
    me = member.user_id
    if me not in team.able(queue, set()):
        return Task.objects.none()
    barred = {me} | {
        other for other in team.having[Queue.ARBITRATION.role] if me not in team.able(queue, {other})
    }
    return _open(member, queue).exclude(labeller_a__in=barred).exclude(labeller_b=me)


def count(member: Membership, queue: Queue, team: Team) -> int:
    """The comments that the person could take now, up to `MOST_COUNTED`."""
    now, me = timezone.now(), member.user_id
    kept = Deferral.objects.filter(user=me, until__gt=now).values("task")
    free = Q(held_until=None) | Q(held_until__lte=now) | Q(assignee=me, asked_at=None)
    comments = (
        _eligible(member, queue, team).filter(free).exclude(pk__in=kept).values_list("comment", flat=True)
    )
    returning = (task.comment_id for task in deferrals.returning(member, queue, now))
    return min(len({*comments[: 2 * MOST_COUNTED], *returning}), MOST_COUNTED)


def why_nothing(member: Membership, queue: Queue) -> tuple[str, str]:
    """A heading and a sentence for someone who was given no task."""
    team, now = Team.of(member.project_id), timezone.now()
    left = list(_open(member, queue).values_list("labeller_a", "labeller_b").distinct())
    if not left:
        if member.project.batches.exclude(stage__in=Batch.ENDED).exists():
            return "Nothing waits at this stage", "Batches are under way in other stages, so more may come."
        if batches.unqueued(member.project).exists():
            return "No batch is under way", "There are unlabelled comments. A lead can queue them."
        return "No batch is under way", "There are no unlabelled comments. A lead can import more."

    mine = _eligible(member, queue, team)
    if mine.filter(held_until__gt=now, asked_at=None).exists():
        return (
            "The rest is held by others",
            f"A task comes back after {member.project.lease_minutes} idle minutes.",
        )
    if mine.filter(held_until__gt=now).exists():
        return (
            "Waiting for the annotators",
            "A dispute comes back when both have replied, or the wait is over.",
        )
    if mine.filter(deferrals__user=member.user_id, deferrals__until__gt=now).exists():
        return "The rest is kept for others", (
            "You skipped it or judged it before, so others come first. It returns after "
            f"{member.project.wait_hours} hours, or when a lead opens the batch to everyone."
        )
    if not all(team.can_finish(queue, set(labellers) - {0}) for labellers in left):
        return "Nobody is eligible for the remaining work", nobody_for(queue)
    if queue == Queue.LABELING and not team.may_label(member.user_id):
        return (
            "You are needed later",
            "As the only lead you cannot label: nobody checks their own work.",
        )
    if queue == Queue.LABELING:
        return "The rest needs another annotator", "You have labelled every comment that you may."
    return "The rest needs somebody else", "You labelled the remaining comments, so you cannot judge them."


def nobody_for(queue: str) -> str:
    return {
        Queue.LABELING: "Each comment needs two annotators, and a lead who is neither. Add one.",
        Queue.ARBITRATION: "Every arbitrator labelled one of the disputed comments. Add one.",
        Queue.SPOT_CHECK: "Every lead labelled one of the sampled comments. Add a lead.",
    }[Queue(queue)]
