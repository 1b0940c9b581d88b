"""What waits for one person and, when nothing does, why."""

from django.utils import timezone

from annotation.language import tr, trn
from annotation.projects.models import Membership
from annotation.workflow import batches, claiming, deferrals, hooks, kinds, leases
from annotation.workflow.models import LABELLERS, Batch, Queue
from annotation.workflow.team import Team

MOST_COUNTED = 1000


def count(member: Membership, queue: Queue, team: Team) -> int:
    """The comments that the person could take now, up to `MOST_COUNTED`."""
    if hooks.barrier(member, queue):
        return 0
    comments = claiming.free_comments(member, queue, team, most=MOST_COUNTED)
    if len(comments) < MOST_COUNTED:
        comments.update(task.comment_id for task in deferrals.returning(member, queue, timezone.now()))
    return min(len(comments), MOST_COUNTED)


def why_nothing(member: Membership, queue: Queue) -> tuple[str, str]:
    """A heading and a sentence for someone who was given no task."""
    if barrier := hooks.barrier(member, queue):
        return barrier.title, barrier.detail
    if not (left := kinds.left(member.project_id, queue)):
        return _why_empty(member)
    team = Team.of(member.project_id)
    if why := _why_later(member, queue, team):
        return why
    for kind in left:
        if not team.can_finish(queue, kind.labellers, kind.slots):
            return tr("Nobody is eligible for the remaining work"), nobody_for(queue, kind.slots)
    if queue != Queue.LABELING:
        return (
            tr("The rest needs somebody else"),
            tr("You labelled the remaining comments, so you cannot judge them."),
        )
    if not team.may_label(member.user_id):
        return tr("You are needed later"), tr(
            "As the only lead you cannot label: nobody checks their own work."
        )
    return tr("The rest needs another annotator"), tr("You have labelled every comment that you may.")


def _why_empty(member: Membership) -> tuple[str, str]:
    if member.project.batches.exclude(stage__in=Batch.ENDED).exists():
        return tr("Nothing waits at this stage"), tr(
            "Batches are under way in other stages, so more may come."
        )
    if batches.unqueued(member.project).exists():
        return tr("No batch is under way"), tr("There are unlabelled comments. A lead can queue them.")
    return tr("No batch is under way"), tr("There are no unlabelled comments. A lead can import more.")


def _why_later(member: Membership, queue: Queue, team: Team) -> tuple[str, str] | None:
    """If there are tasks that may yet come to the person."""
    project, me, now = member.project, member.user_id, timezone.now()
    held = leases.leased(project).filter(held_until__gt=now).values_list("queue", "asked_at", *LABELLERS)
    parked = [asked for of, asked, *by in held if of == queue and me in team.able(queue, set(by))]
    if not all(parked):
        return tr("The rest is held by others"), trn(
            "A task comes back after {n} idle minute.",
            "A task comes back after {n} idle minutes.",
            project.lease_minutes,
        )
    if parked:
        return (
            tr("Waiting for the annotators"),
            tr("A dispute comes back when its annotators have replied, or the wait is over."),
        )
    kept = deferrals.current(project.pk, queue, now).filter(user=me)
    if any(me in team.able(queue, set(by)) for by in kept.values_list(*deferrals.LABELLED_BY).distinct()):
        return tr("The rest is kept for others"), tr(
            "You skipped it or judged it before, so others come first. It returns after "
            "{hours} hours, or when a lead opens the batch to everyone.",
            hours=project.wait_hours,
        )
    return None


def nobody_for(queue: str, slots: int) -> str:
    if queue == Queue.ARBITRATION:
        return tr("Every arbitrator labelled one of the disputed comments. Add one.")
    if queue == Queue.SPOT_CHECK:
        return tr("Every lead labelled one of the sampled comments. Add a lead.")
    if slots == 2:
        return tr("Each comment needs two annotators, and a lead who is neither. Add one.")
    return tr(
        "Each comment needs three annotators, and a lead who is none of them. Add one, or cancel the batch "
        "and queue it again with two labels a comment."
    )
