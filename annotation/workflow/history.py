"""The history, as far as blindness lets a lead see it."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.corpus.models import Comment
from annotation.corpus.redaction.policy import masker_of
from annotation.language import tr
from annotation.projects.models import Event, Membership, Project, Role
from annotation.workflow import presenting, rounds
from annotation.workflow.exclusion import EMPTIED
from annotation.workflow.models import Batch, Queue, Stage, Verdict


def readable_verdicts(member: Membership) -> QuerySet[Verdict]:
    """The rounds whose answers a lead may read: those that ended, unless the lead may yet label again."""
    ended = Verdict.objects.filter(batch__project=member.project_id)
    return ended.filter(batch__stage=Stage.ACCEPTED) if member.can(Role.ANNOTATOR) else ended


def events(member: Membership, batch: int | None = None) -> QuerySet[Event]:
    readable = Exists(
        readable_verdicts(member).filter(batch__number=OuterRef("batch"), round=OuterRef("round"))
    )
    # Outside a round, an event tells of a label that people are about to replace.
    settled = Q(comment_id=None) | Q(
        Exists(Comment.objects.filter(pk=OuterRef("comment_id"), label__isnull=False))
    )
    if member.can(Role.ANNOTATOR):
        unsealed = (
            Q(readable) | Q(batch=None)
        ) & settled  # an excluded comment may be restored and queued again
    else:
        cancelled = member.project.batches.filter(stage=Stage.CANCELLED).values("number")
        unsealed = Q(readable) | Q(batch__in=cancelled) | Q(batch=None) & settled
    visible = Q(sealed=False) | unsealed
    found = Event.objects.filter(visible, project=member.project_id).select_related("actor").order_by("-id")
    return found if batch is None else found.filter(batch=batch)


def masked(project: Project, page: list[Event]) -> list[Event]:
    """The history cannot be rewritten, so redaction applies as it is shown."""
    masker = masker_of(project)
    for event in page:
        event.detail = {name: masker.value(value) for name, value in event.detail.items()}
        event.reason = tr(EMPTIED) if event.reason == EMPTIED else masker.value(event.reason)
    return page


def samples(member: Membership, batch: Batch) -> list[dict[str, Any]]:
    """For each readable round, the sampled comments with the batch's label beside the checker's."""
    names = presenting.reviewer_names(batch.project_id)
    found = []
    for verdict in readable_verdicts(member).filter(batch=batch):
        settled = rounds.settled(batch, verdict.round)
        for check in rounds.tasks(batch, Queue.SPOT_CHECK, verdict.round).select_related("comment", "pull"):
            found.append(
                {
                    "round": verdict.round,
                    "pr_id": check.pull.pr_id,
                    "comment": presenting.anonymous(check.comment, names),
                    "batch_label": settled[check.comment_id].label,
                    "checker_label": check.label,
                    "reason": check.reason,
                }
            )
    return sorted(found, key=lambda row: (-row["round"], row["batch_label"] == row["checker_label"]))
