"""Messages that are no finding at all leave their batch and count nowhere."""

from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation.corpus import admission
from annotation.corpus.importing.merge import RESTORED
from annotation.corpus.redaction.policy import masker_of
from annotation.corpus.staleness import STALE
from annotation.language import mark, tr
from annotation.projects.db import bulk
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from annotation.workflow import batches, hooks, presenting, rounds, stages
from annotation.workflow.models import Batch, Flag, Queue, Stage, Task

EMPTIED = mark("All its comments are excluded.")


def matching(project: Project, pattern: str) -> list[int]:
    """The comments whose whole text fits `pattern`, in any letter case, where * stands for anything."""
    comments = project.comments.filter(excluded=None)
    if (longest := max(pattern.split("*"), key=len)).isascii():  # SQLite folds the case of ASCII alone
        comments = comments.filter(original_comment__icontains=longest)
    glob = pattern.casefold().replace("[", "[[]").replace("?", "[?]")
    texts = comments.order_by("pull", "file_path", "line_start").values_list("id", "original_comment")
    return [pk for pk, text in texts.iterator() if fnmatchcase(text.strip().casefold(), glob)]


def flags(project: Project) -> QuerySet[Flag]:
    # With a join, SQLite would start from all of the project's comments.
    return Flag.objects.filter(Exists(project.comments.filter(pk=OuterRef("comment"))))


def flagged(project: Project) -> list[int]:
    return list(flags(project).order_by("id").values_list("comment", flat=True))


def excluded(project: Project) -> list[int]:
    return list(
        project.comments.filter(excluded__isnull=False)
        .order_by("pull", "excluded")
        .values_list("id", flat=True)
    )


def described(project: Project, comment_ids: Sequence[int]) -> list[dict[str, Any]]:
    """Without their reviewers, since the lead may yet judge these comments."""
    names = presenting.reviewer_names(project.pk)
    found = project.comments.select_related("pull", "flag").in_bulk(comment_ids)
    return [
        {
            "id": comment.pk,
            "pr_id": comment.pull.pr_id,
            **presenting.anonymous(comment, names),
            "reason": comment.flag.reason if hasattr(comment, "flag") else _worded(comment.excluded),
        }
        for comment in (found[pk] for pk in comment_ids)
    ]


def _worded(reason: str | None) -> str | None:
    return tr(STALE) if reason == STALE else reason


@transaction.atomic
def exclude(*, project: Project, comment_ids: Collection[int], reason: str, by: User) -> int:
    lock(project)
    reason = masker_of(project).value(reason)  # exports hold it
    found: list[int] = []
    for ids in bulk.chunks(comment_ids):
        found += project.comments.filter(pk__in=ids, excluded=None).values_list("id", flat=True)
    affected: dict[int, list[int]] = {}
    for ids in bulk.chunks(found):
        project.comments.filter(pk__in=ids).update(excluded=reason, queued=False)
        Flag.objects.filter(comment__in=ids).delete()
        queued = Task.objects.filter(comment__in=ids, dropped=False).exclude(batch__stage__in=Batch.ENDED)
        for batch_id, comment_id in queued.values_list("batch", "comment").distinct():
            affected.setdefault(batch_id, []).append(comment_id)
    _record(project, mark("excluded"), found, by, reason)
    for batch_id in sorted(affected):
        _take_out(Batch.locked(batch_id), affected[batch_id])
    if found:
        hooks.exclusions_changed.send(Project, project=project, comment_ids=found)
        admission.gold_changed(project)
    return len(found)


def _take_out(batch: Batch, comment_ids: list[int]) -> None:
    sampled = rounds.tasks(batch, Queue.SPOT_CHECK).filter(comment__in=comment_ids).count()
    batches.drop(batch.tasks.filter(comment__in=comment_ids, round=batch.round))
    batch.size = rounds.tasks(batch, Queue.LABELING).filter(slot=0).count()
    batch.save(update_fields=["size"])
    if not batch.size:
        stages.enter(batch, Stage.CANCELLED)
        batch.record(mark("cancelled the batch"), reason=EMPTIED)
        return
    if batch.stage == Stage.SPOT_CHECK:
        stages.draw(batch, sampled)  # excluding must not be a way to shrink the sample
    stages.advance(batch)


@transaction.atomic
def restore(*, project: Project, comment_id: int, by: User) -> None:
    lock(project)
    if project.comments.filter(pk=comment_id).exclude(excluded=None).update(excluded=None):
        _record(project, RESTORED, [comment_id], by, "")
        hooks.exclusions_changed.send(Project, project=project, comment_ids=[comment_id])
        admission.gold_changed(project)


@transaction.atomic
def dismiss_flag(*, project: Project, comment_id: int, by: User) -> None:
    if Flag.objects.filter(comment__project=project, comment=comment_id).delete()[0]:
        _record(project, mark("dismissed a flag"), [comment_id], by, "")


def _record(project: Project, action: str, comment_ids: list[int], by: User, reason: str) -> None:
    Event.objects.bulk_create(
        Event(project=project, actor=by, action=action, comment_id=pk, reason=reason) for pk in comment_ids
    )
