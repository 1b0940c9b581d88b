"""Gold labels go through the three stages again, and stay in force until their new batch is accepted."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from annotation.corpus.models import Comment
from annotation.language import mark, tr
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from annotation.workflow import batches, rounds
from annotation.workflow.models import Batch

MOST = 5000


def sendable(project: Project) -> QuerySet[Comment]:
    return project.comments.filter(label__isnull=False, excluded=None, queued=False)


@transaction.atomic
def label_again(*, project: Project, comments: Collection[int], reason: str, by: User | None) -> list[Batch]:
    """Those that are under way already are passed over. Annotators are not shown the reason."""
    lock(project)
    if len(wanted := set(comments)) > MOST:
        raise ValidationError({"comments": tr("Send at most {most:,} comments at a time.", most=MOST)})
    gold = project.comments.filter(pk__in=wanted, label__isnull=False, excluded=None)
    if unknown := wanted - set(gold.values_list("id", flat=True)):
        raise ValidationError({"comments": tr("Comment {id} has no gold label.", id=min(unknown))})
    created = batches.cut(project, sendable(project).filter(pk__in=wanted), again=True)
    for batch in created:
        rounds.prefer_fresh_eyes(batch)
    if created:
        action, detail = mark("sent labels to be labelled again"), batches.summary(created)
        Event.objects.create(project=project, actor=by, action=action, detail=detail, reason=reason)
    return created
