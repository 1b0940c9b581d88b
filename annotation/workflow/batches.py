"""What a lead does to batches."""

import random
from collections import defaultdict
from collections.abc import Collection, Set
from itertools import chain

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from annotation.corpus import admission
from annotation.corpus.importing.following import Follower
from annotation.corpus.models import UNLABELLED, Comment
from annotation.language import mark, tr
from annotation.projects.db import bulk
from annotation.projects.errors import Conflict
from annotation.projects.locking import lock
from annotation.projects.models import Event, Project, User
from annotation.workflow import rounds, stages
from annotation.workflow.models import OPEN, Batch, Deferral, Queue, Stage, Task
from annotation.workflow.redacting import masked


def unqueued(project: Project) -> QuerySet[Comment]:
    return project.comments.filter(UNLABELLED, queued=False)


@transaction.atomic
def create_batches(
    *, project: Project, by: User | None, reviewers: Collection[str] = (), among: Set[int] | None = None
) -> list[Batch]:
    """Queue the unlabelled comments, of all runs or of those named, and only those whose ids are `among`."""
    lock(project)
    if unknown := set(reviewers) - set(project.runs.values_list("reviewer", flat=True)):
        raise ValidationError({"reviewers": tr("There is no run named {name}.", name=repr(min(unknown)))})
    comments = unqueued(project).filter(run__reviewer__in=reviewers) if reviewers else unqueued(project)
    if not (batches := cut(project, comments, among=among)):
        return []
    Event.objects.create(project=project, actor=by, action=mark("queued batches"), detail=summary(batches))
    return batches


def cut(
    project: Project, comments: QuerySet[Comment], *, among: Set[int] | None = None, again: bool = False
) -> list[Batch]:
    """Call with the project locked."""
    rows = list(comments.values_list("id", "pull", "file_path", "run"))
    if among is not None:
        rows = [row for row in rows if row[0] in among]
    if not rows:
        return []
    if waiting := Follower(project).waiting(comments):
        raise Conflict(
            tr(
                "The run {run} reviewed another commit of {pr}, so its comments would be shown at the wrong"
                " lines. Read a clone first (on the Data page, or with `reviewbench import --repo`), or queue"
                " only other runs.",
                run=repr(waiting[0].reviewer),
                pr=waiting[0].pr_id,
            )
        )
    parts = list(bulk.chunks(_in_working_order(rows), project.batch_size))
    first = (project.batches.aggregate(last=Max("number"))["last"] or 0) + 1
    batches = Batch.objects.bulk_create(
        Batch(project=project, number=first + index, size=len(part), slots=project.slots, again=again)
        for index, part in enumerate(parts)
    )
    if len(rows) >= bulk.WORTH_ANALYSING:
        bulk.analyse(Batch)
    if among is None:
        comments.update(queued=True)
    else:
        bulk.update(Comment, ("queued",), ((True, row[0]) for row in rows))
    bulk.insert(
        Task, rounds.COLUMNS, chain.from_iterable(map(rounds.labelling_slots, batches, parts, strict=True))
    )
    # A part of a run must not found the gold set, or it would be ranked on that part alone.
    if among is None and admission.admit_first(project, {run_id for *_, run_id in rows}):
        admission.gold_changed(project)
    return batches


def summary(batches: list[Batch]) -> dict[str, int]:
    return {"comments": sum(b.size for b in batches), "first": batches[0].number, "last": batches[-1].number}


def _in_working_order(rows: list[tuple[int, int, str | None, int]]) -> list[tuple[int, int]]:
    """By PR and file, so that code is read once. The rest is chance, so that order tells no author."""
    random.shuffle(rows)
    files: dict[tuple[int, str | None], list[int]] = defaultdict(list)
    for comment_id, pull_id, path, _ in rows:
        files[pull_id, path].append(comment_id)
    return [
        (comment_id, file[0])
        for file in sorted(files, key=lambda file: file[0])
        for comment_id in files[file]
    ]


def _under_way(batch: Batch) -> Batch:
    lock(batch.project)
    batch = Batch.locked(batch.pk)
    if batch.stage == Stage.ACCEPTED:
        raise Conflict(tr("This batch is accepted."))
    if batch.stage == Stage.CANCELLED:
        raise Conflict(tr("This batch is cancelled."))
    return batch


@transaction.atomic
def leave_note(*, batch: Batch, by: User, note: str) -> None:
    batch = _under_way(batch)
    batch.note = masked(batch.project, note)
    batch.save(update_fields=["note"])
    batch.record(mark("left a note"), by=by, reason=batch.note)


@transaction.atomic
def restart(*, batch: Batch, by: User) -> None:
    batch = _under_way(batch)
    if batch.stage != Stage.REJECTED:
        raise Conflict(tr("Only a batch that waits after a rejection can be restarted."))
    stages.start_next_round(batch)
    batch.record(mark("restarted the batch"), by=by)


@transaction.atomic
def open_to_everyone(*, batch: Batch, by: User) -> None:
    """Stop keeping tasks for the people who are better placed, when they are away."""
    batch = _under_way(batch)
    Deferral.objects.filter(task__batch=batch).delete()
    batch.record(mark("opened the batch to everyone"), by=by)


@transaction.atomic
def cancel(*, batch: Batch, by: User, reason: str) -> None:
    """Its answers stay in the history and count nowhere. Its comments are as before they were queued."""
    batch = _under_way(batch)
    Comment.objects.filter(pk__in=rounds.tasks(batch, Queue.LABELING).values("comment")).update(queued=False)
    if batch.stage != Stage.REJECTED:  # a round that has its verdict stays as it ended
        drop(batch.tasks.filter(round=batch.round))
    stages.enter(batch, Stage.CANCELLED)
    batch.record(mark("cancelled the batch"), by=by, reason=reason)


def drop(tasks: QuerySet[Task]) -> None:
    tasks.filter(OPEN).update(closed_at=timezone.now())
    tasks.update(dropped=True)
